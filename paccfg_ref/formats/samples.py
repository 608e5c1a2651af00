"""Sample files, read as a stream, and written."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal, TextIO, TypeAlias, get_args

import attrs

from paccfg_ref import limits
from paccfg_ref.errors import InputError, LimitError, Place
from paccfg_ref.formats.files import name_of, not_text, open_text
from paccfg_ref.formats.spelling import CHARS_OR_WORDS, Tokens, composed
from paccfg_ref.formats.writing import symbol_text
from paccfg_ref.grammar.rules import Terminal, Word, shortlex
from paccfg_ref.probability.drawing import LARGEST_SAMPLE, shuffled
from paccfg_ref.probability.sample import Sample

SampleFormat: TypeAlias = Literal["lines", "counts", "abbadingo", "pautomac"]
SAMPLE_FORMATS: tuple[SampleFormat, ...] = get_args(SampleFormat)

_BLOCK = 1 << 22
_GROUPED = re.compile(r"\s*+(\d{1,3}(?:[^\S\t]\d{3})++)\t")
"""`1 200` before a tab is a count written for people, and not one string that opens with 200."""


@attrs.frozen
class SampleFile:
    sample: Sample
    notes: tuple[str, ...] = ()


def load_sample(
    source: str | Path, format: SampleFormat = "lines", tokens: Tokens = None
) -> SampleFile:
    """Read a path, or `-` for standard input. Empty strings are left out, with a note."""
    if format not in SAMPLE_FORMATS:
        raise InputError(f"the format must be one of {', '.join(SAMPLE_FORMATS)}, not {format!r}")
    reader = _Reader(name_of(source), format, tokens)
    with open_text(source) as file:
        for lines in _blocks(file, reader.name):
            reader.add(lines)
    return reader.finish()


def _blocks(file: TextIO, name: str) -> Iterator[list[str]]:
    """Whole lines, a few megabytes at a time."""
    while block := file.read(_BLOCK):
        block += file.readline(limits.LINE_LENGTH.value + 1)
        if "\0" in block:
            raise not_text(name)
        lines = block.removesuffix("\n").split("\n")
        limits.LINE_LENGTH.check(max(map(len, lines)))
        yield lines


class _Reader:
    """The tally so far. Each distinct line of a block is split once."""

    def __init__(self, name: str, format: SampleFormat, tokens: Tokens) -> None:
        self.name, self.format, self.tokens = name, format, tokens
        self.counts: Counter[Word] = Counter()
        self.alphabet: dict[str, str] = {}  # so that equal tokens are held once
        self.header: list[int] = []
        self.lines = self.rows = self.held = self.unlabelled = 0

    def add(self, lines: list[str]) -> None:
        counts, longest = self.counts, 0
        if self.format in ("abbadingo", "pautomac") and not self.header:
            self._take_header(lines)
        for line, repeats in Counter(lines).items():
            try:
                word, count = self._row(composed(line).replace("\ufeff", ""), repeats)
            except InputError as error:
                raise self._locate(error, lines, line) from None
            if word in counts:
                counts[word] += count
            elif count:
                counts[tuple(map(self.alphabet.setdefault, word, word))] = count
                self.held, longest = self.held + len(word), max(longest, len(word))
        self.lines += len(lines)
        limits.STRING_LENGTH.check(longest)
        limits.DISTINCT_STRINGS.check(len(counts))
        limits.SAMPLE_TOKENS.check(self.held)
        limits.ALPHABET.check(len(self.alphabet))

    def _take_header(self, lines: list[str]) -> None:
        if line := next(filter(str.strip, lines), None):
            if not re.fullmatch(r"\s*[0-9]{1,19}\s+[0-9]{1,19}\s*", line):
                error = InputError("expected the header: the numbers of rows and of symbols")
                raise self._locate(error, lines, line)
            self.header = [*map(int, line.split())]
            lines[lines.index(line)] = ""

    def _locate(self, error: InputError, lines: list[str], line: str) -> InputError:
        place = Place(self.name, self.lines + lines.index(line) + 1, 1, line, len(line))
        return InputError(error.message, place, error.hint)

    def _row(self, line: str, repeats: int) -> tuple[Word, int]:
        """The string on a line that occurs `repeats` times, and how often it counts."""
        if not (fields := line.split()):
            return (), repeats if self.format == "lines" else 0
        if self.format == "lines":
            return self._word(fields), repeats
        if self.format == "counts":
            grouped = _GROUPED.match(line)
            count = _whole(grouped[1] if grouped else fields[0], "a count")
            return self._word(fields[1:]), repeats * count
        self.rows += repeats
        label = fields.pop(0) if self.format == "abbadingo" else "1"
        if label not in ("1", "0", "-1"):
            raise InputError(f"a label is 1, 0 or -1, not `{label[:40]}`")
        length, word = _whole("".join(fields[:1]), "a length"), self._word(fields[1:])
        if length != len(word):
            raise InputError(f"the length is given as {length}, but {len(word)} symbols follow")
        self.unlabelled += repeats * (label != "1")
        return word, repeats * (label == "1")

    def _word(self, fields: list[str]) -> Word:
        return tuple("".join(fields) if self.tokens == "chars" else fields)

    def finish(self) -> SampleFile:
        name, counts, notes = self.name, self.counts, []
        if self.header:
            rows, symbols = self.header
            if rows != self.rows:
                raise InputError(f"{name}: the header promises {rows} rows, but {self.rows} follow")
            if (seen := len(self.alphabet)) > symbols:
                raise InputError(f"{name}: the header allows {symbols} symbols, but {seen} occur")
        if self.unlabelled:
            notes.append(f"{name}: rows left out as their label is not 1: {self.unlabelled:,}")
        if empty := counts.pop((), 0):
            notes.append(f"{name}: empty strings left out, as PACCFG has none: {empty:,}")
        if not counts:
            raise InputError(f"{name} has no strings to learn from", hint="; ".join(notes) or None)
        if max(counts.values()) > LARGEST_SAMPLE:
            raise LimitError(f"{name}: a string's count is more than 10^18")
        unsplit = not (self.tokens or self.header) and all(len(word) == 1 for word in counts)
        if unsplit and any(len(token) > 1 for (token,) in counts):
            raise InputError(f"{name}: no string has a space between tokens", hint=CHARS_OR_WORDS)
        return SampleFile(Sample(counts), tuple(notes))


def _whole(text: str, what: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 19):
        raise InputError(f"expected {what}, a whole number up to 10^18, not `{text[:40]}`")
    return int(text)


def require_writable(tokens: Iterable[str]) -> None:
    """Refuse a token that would not read back from a sample file as itself."""
    for token in tokens:
        if re.search(r"^$|[\s\0\ud800-\udfff\ufeff]", token) or composed(token) != token:
            shown = symbol_text(Terminal(token))
            hint = "tokens are apart by white space there: rename it, or make it several terminals"
            raise InputError(f"a sample file cannot hold the terminal {shown}", hint=hint)


def sample_lines(sample: Sample, seed: int = 0) -> Iterator[str]:
    """The `lines` format, in random order. Each line has its newline."""
    require_writable(sorted({token for word in sample.counts for token in word}))
    return (" ".join(word) + "\n" for word in shuffled(sample, seed))


def sample_counts(sample: Sample) -> Iterator[str]:
    """The `counts` format, shortest string first. Each line has its newline."""
    require_writable(sorted({token for word in sample.counts for token in word}))
    return (f"{sample.counts[w]}\t{' '.join(w)}\n" for w in sorted(sample.counts, key=shortlex))
