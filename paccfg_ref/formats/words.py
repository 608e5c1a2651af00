"""One string as a person types it."""

import re

from paccfg_ref.errors import InputError
from paccfg_ref.formats.spelling import CHARS_OR_WORDS, QUOTED, Tokens, composed, unescape
from paccfg_ref.grammar.rules import Grammar, Word


def read_word(text: str, grammar: Grammar, tokens: Tokens = None) -> Word:
    """Tokens apart by white space, with quotes around one that needs them. ε alone is no token."""
    text = composed(text)
    alphabet = {terminal.name for terminal in grammar.terminals}
    if text == "ε":
        return ()
    if tokens == "chars":
        return tuple(c for c in text if c in alphabet or not c.isspace())
    pieces = re.findall(rf"({QUOTED})(?!\S)|(\S+)", text)
    word = tuple(bare or unescape(quoted[1:-1]) for quoted, bare in pieces)
    if not alphabet.issuperset(word) and alphabet.issuperset(text.split()):
        return tuple(text.split())  # the quotes are terminals themselves
    for _, bare in pieces:
        if tokens is None and bare[1:] and bare not in alphabet and alphabet.issuperset(bare):
            hint = f"put spaces between the tokens, or {CHARS_OR_WORDS}"
            raise InputError(f"`{bare[:40]}` could be one token or several", hint=hint)
    return word
