"""How names and numbers are spelt, in both directions."""

import re
import unicodedata
from fractions import Fraction
from typing import Literal, TypeAlias

from paccfg_ref.errors import InputError

Tokens: TypeAlias = Literal["chars", "words"] | None
"""Whether each character is a symbol, or each word. With None, a doubtful input is refused."""

CHARS_OR_WORDS = "give --chars if each character is a symbol, or --words to take words as they are"
EMPTY_WORDS = frozenset(["ε", "ϵ", "𝜀", "𝜖", "λ", "eps", "epsilon", "Epsilon", "%empty"])
QUOTES = "'\"‘’“”"
QUOTED = "|".join(
    rf"{left}\\{right}(?!\S)|{left}(?:\\.|[^{right}\\\n])*+{right}"
    for left, right in ("''", '""', ("[‘’]", "’"), ("[“”]", "”"))
)
"""A terminal in quotes. As in NLTK, a lone backslash may stand in quotes unescaped."""

_ESCAPE = re.compile(r"""\\(['"\\])|\\u\{((?:10|[0-9a-f])?[0-9a-f]{0,4})\}""", re.IGNORECASE)
_NUMBER = re.compile(r"[-+]?(\d++ */ *0*+\d++|(\d++\.?\d*+|\.\d++)([eE][-+]?\d{1,3})?)", re.ASCII)


def composed(text: str) -> str:
    """Text is read in Unicode's form NFC, so that é is one character however it was typed."""
    return unicodedata.normalize("NFC", text)


def escape(name: str, special: str = "") -> str:
    r"""The name with `\u{hex}` for each special or invisible character. No name is `\u{}`."""
    stable = composed(name) == name
    spelt = (
        c if c.isprintable() and c not in special and (stable or c.isascii()) else code_point(c)
        for c in name.replace("\\", "\\\\")
    )
    return "".join(spelt) or r"\u{}"


def code_point(character: str) -> str:
    return rf"\u{{{ord(character):x}}}"


def unescape(text: str) -> str:
    """A backslash that opens no escape is itself."""
    return _ESCAPE.sub(lambda found: found[1] or (found[2] and chr(int(found[2], 16))), text)


def visible(text: str) -> str:
    """The text with nothing in it that a terminal would act on."""
    return "".join(c if c.isprintable() else code_point(c) for c in text)


def exact_number(text: str) -> Fraction:
    """`1/3`, `0.39` or `1e-5`, exactly."""
    text = text.strip()
    if len(text) > 2000 or not _NUMBER.fullmatch(text):
        hint = "write it like 1/3, 0.39 or 1e-5, in 2,000 characters and an exponent below 1,000"
        raise InputError(f"`{text[:40]}` is not a number that can be read", hint=hint)
    return Fraction(text.replace(" ", ""))
