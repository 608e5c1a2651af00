"""A program as an implementation: one process for each case, with no shell in between."""

import json
import os
import signal
import subprocess
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from tempfile import TemporaryFile
from threading import Event
from typing import IO

import attrs

from paccfg_ref import limits
from paccfg_ref.errors import InputError
from paccfg_ref.oracle.protocol import AnswerError


@attrs.frozen
class Program:
    """Its streams are files, so nothing that it does or leaves undone can block the caller."""

    command: Sequence[str]
    timeout: float = 10
    stopped: Event = attrs.field(factory=Event, eq=False, repr=False)
    """Once this is set, the processes under way are killed, whichever thread waits for them."""

    def __call__(self, case: Mapping[str, object]) -> object:
        with TemporaryFile() as stdin, TemporaryFile() as stdout, TemporaryFile() as stderr:
            stdin.write(json.dumps(case).encode() + b"\n")
            stdin.seek(0)
            fault = self._run(stdin, stdout, stderr)
            if not fault:
                stdout.seek(0)
                output = stdout.read()
                try:
                    return json.loads(output.decode())
                except (ValueError, RecursionError) as error:
                    shown = f"{output[:80].decode(errors='replace')!r}, which is not one JSON value"
                    fault = f"printed {shown} ({error})" if output.strip() else "printed nothing"
            stderr.seek(max(0, _size(stderr) - 600))
            last = stderr.read(600).decode(errors="replace").splitlines()[-12:]
            raise AnswerError("\n".join([f"the command {fault}", *(f"stderr: {t}" for t in last)]))

    def _run(self, stdin: IO[bytes], stdout: IO[bytes], stderr: IO[bytes]) -> str | None:
        """What went wrong, if anything. The whole process group is dead on return."""
        deadline, most = time.monotonic() + self.timeout, limits.ANSWER_BYTES.value
        try:
            process = subprocess.Popen(
                self.command, stdin=stdin, stdout=stdout, stderr=stderr, start_new_session=True
            )
        except OSError as error:
            hint = "no shell is involved: give the program and each argument as a word of its own"
            raise InputError(f"cannot run {self.command[0]}: {error.strerror}", hint=hint) from None
        try:
            while True:
                code = process.poll()
                if _size(stdout) + _size(stderr) > most:
                    return f"printed more than {most:,} bytes"
                if code is not None:
                    break
                if self.stopped.wait(0.002) or time.monotonic() > deadline:
                    return f"did not finish in {self.timeout:g} s"
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
        if code < 0:
            return f"was ended by signal {-code} ({signal.strsignal(-code)})"
        return f"exited with code {code}" if code else None


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size
