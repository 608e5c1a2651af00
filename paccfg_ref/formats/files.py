"""Reading UTF-8 text from a file or standard input, and writing a file whole."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from paccfg_ref.errors import InputError


def name_of(source: str | Path) -> str:
    return "<stdin>" if source == "-" else str(source)


@contextmanager
def open_text(source: str | Path) -> Iterator[TextIO]:
    """A path, or `-` for standard input. A fault while reading becomes an InputError."""
    piped = source == "-"
    try:
        with open(0 if piped else source, encoding="utf-8-sig", closefd=not piped) as file:
            yield file
    except UnicodeDecodeError:
        raise not_text(name_of(source)) from None
    except OSError as error:
        raise InputError(f"cannot read {name_of(source)}: {error.strerror}") from None


def not_text(name: str) -> InputError:
    return InputError(f"{name} is not UTF-8 text", hint="if it is text, save it as UTF-8")


def write_file(path: str | Path, data: str | bytes) -> None:
    """Afterwards the file holds all the data, or is as it was."""
    content = data.encode() if isinstance(data, str) else data
    try:
        if Path(path).exists() and not Path(path).is_file():  # a pipe or device stays what it is
            Path(path).write_bytes(content)
            return
        target = Path(os.path.realpath(path))
        draft = target.with_name(f".paccfg-{os.urandom(8).hex()}")
        try:
            draft.write_bytes(content)
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
