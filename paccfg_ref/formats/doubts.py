"""In a file with no quotes, the words that would be terminals but may mean something else.

A verdict on a misread grammar misleads as much as a wrong one, so each of these is refused.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from itertools import chain

from lark import Token

from paccfg_ref.errors import InputError
from paccfg_ref.formats.assembly import nearest
from paccfg_ref.formats.spelling import CHARS_OR_WORDS
from paccfg_ref.formats.statements import Statements

EBNF = "EBNF belongs in a .lark file"
_IF_MEANT = "if it is a terminal, quote the terminals or give --words"
_EMPTY = re.compile(r"[ɛƐєЄℇ∈∊Λ𝛆𝝐]|\\?(?i:lambda|eps|(var)?epsilon)")
_RANGE = re.compile(r"\.{2,}|…|⋯|\w(-|\.{2,}|…)\w|\[(\w-\w)+\]")
_SLIP_PRONE = re.compile(r"[^\W\d]{4,30}")


def refuse_doubts(
    statements: Statements, names: Collection[str], words: Mapping[str, Token]
) -> None:
    """`names` are the bare non-terminals, and `words` has the first use of each other word."""
    for error in chain(
        _mixed(statements, names, words),
        _marks(statements, words),
        _slips(statements, names, words),
    ):
        raise error


def _mixed(
    statements: Statements, names: Collection[str], words: Mapping[str, Token]
) -> Iterator[InputError]:
    """A word that looks like a non-terminal, or holds one, or ends in an operator of EBNF."""
    error, known = statements.source.error, set(names)
    packed = all(len(name.rstrip("'’′0123456789")) == 1 for name in names) and all(
        sum(token.type != "SEMICOLON" for token in a.rhs) <= 1 for a in statements.alternatives
    )
    capitalised = bool(names) and all(name[0].isupper() for name in names)
    lower_case = any(word[0].islower() for word in words)
    for word, token in words.items():
        capitals = set(filter(str.isupper, word))
        ebnf = bool(re.search(r"[])}\w][*+?]$", word))
        if (
            (packed and any(name in word for name in names))
            or (capitals and capitals <= known and not (word.istitle() and word[2:].isalpha()))
            or not known.isdisjoint(re.findall(r"\w+'*", word))
        ):
            hint = CHARS_OR_WORDS + f"; {EBNF}" * (ebnf or word[0] in "([{")
            yield error(token, f"`{word}` could be one terminal or several symbols", hint)
        if ebnf:
            yield error(token, f"`{word}` looks like EBNF", f"{EBNF}; {_IF_MEANT}")
        if capitalised and lower_case and word[0].isupper():
            hint = f"{nearest(word, names)}define it, quote the terminals, or give --words"
            yield error(token, f"{word} looks like a non-terminal, but has no rule", hint)


def _marks(statements: Statements, words: Collection[str]) -> Iterator[InputError]:
    """What other notations write for the empty string, a range, a comment, an option or a group."""
    opened: dict[Token, Token] = {}

    def doubt(token: Token, meaning: str, remedy: str) -> InputError:
        message = f"`{token}` could be a terminal or {meaning}"
        return statements.source.error(token, message, f"{remedy}; {_IF_MEANT}")

    for lhs, rhs, _, _ in statements.alternatives:
        for token in (token for token in rhs if token in words):
            if len(rhs) == 1 and _EMPTY.fullmatch(token):
                yield doubt(token, "the empty string", "the empty string is written ε or eps")
            if len(rhs) == 1 and _RANGE.fullmatch(token):
                yield doubt(token, "a range", "write out each member of a range")
            if token.startswith(("//", "/*")):
                yield doubt(token, "a comment", "a comment opens with #")
            if token[0] in "[{" and rhs[1:] and statements.uses_bnf_arrow:
                yield doubt(token, "EBNF", EBNF)
        text = " ".join(rhs)
        depth = sum(map(text.count, "([{")) - sum(map(text.count, ")]}"))
        if depth < 0 and lhs in opened and text[0] not in ")]}":
            yield doubt(opened[lhs], "a group of alternatives", EBNF)
        if depth > 0 and text[-1] not in "([{":
            opened[lhs] = next(token for token in rhs if set(token) & set("([{"))


def _slips(
    statements: Statements, names: Collection[str], words: Mapping[str, Token]
) -> Iterator[InputError]:
    """A non-terminal's name in another case, or with a letter dropped, added or moved."""
    own: dict[str, set[str]] = defaultdict(set)
    for alternative in statements.alternatives:
        own[alternative.lhs].update(alternative.rhs)
    folded = {name.casefold(): name for name in names if name[1:] and name.isalpha()}
    near = {short: name for name in names for short in _shortened(name)}
    for word, token in words.items():
        meant = [near[short] for short in _shortened(word) if short in near]
        meant = [name for name in meant if name != f"{word}s"]  # as in items -> item items
        if (name := folded.get(word.casefold())) and word not in own[name]:  # as in ID -> id
            meant.append(name)
        for name in meant:
            message = f"`{word}` could be a terminal or a slip for {name}"
            yield statements.source.error(token, message, _IF_MEANT)


def _shortened(word: str) -> list[str]:
    """The word, and the word without each letter but its first."""
    if not _SLIP_PRONE.fullmatch(word):
        return []
    return [word[:at] + word[at + 1 :] for at in range(1, len(word) + 1)]
