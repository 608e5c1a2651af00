"""One string as a person types it."""

import re

from paccfg_ref.errors import InputError
from paccfg_ref.formats.spelling import (
    CHARS_OR_WORDS,
    EMPTY_WORDS,
    QUOTED,
    Tokens,
    composed,
    unescape,
)
from paccfg_ref.grammar.rules import Grammar, Word


def read_word(text: str, grammar: Grammar, tokens: Tokens = None) -> Word:
    """Tokens apart by white space, with quotes around one that needs them. ε is no token."""
    text = composed(text).strip()
    alphabet = {terminal.name for terminal in grammar.terminals}
    if text in EMPTY_WORDS and text not in alphabet and not alphabet.issuperset(text):
        return ()
    if tokens == "chars":
        return tuple(c for c in text if c in alphabet or not c.isspace())
    if alphabet.issuperset(text.split()):
        return tuple(text.split())
    word = []
    for quoted, bare in re.findall(rf"({QUOTED})(?!\S)|(\S+)", text):
        if bare and tokens is None and bare not in alphabet and alphabet.issuperset(bare):
            raise InputError(f"`{bare[:40]}` could be one token or several", hint=CHARS_OR_WORDS)
        word.append(bare or (quoted if quoted in alphabet else unescape(quoted[1:-1])))
    return tuple(word)
