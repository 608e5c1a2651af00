"""Splitting a grammar's text into tokens with lark, and pointing at one of them."""

from collections.abc import Iterator
from functools import cache
from itertools import islice

from lark import Lark, Token, UnexpectedCharacters

from paccfg_ref import limits
from paccfg_ref.errors import InputError, Place
from paccfg_ref.formats.spelling import QUOTES, composed, visible


@cache
def _lexer(terminals: tuple[tuple[str, str], ...]) -> Lark:
    lines = [f"start: {' | '.join(kind for kind, _ in terminals)}", "%ignore SKIP"]
    for rank, (kind, pattern) in enumerate(terminals):
        lines.append(f"{kind}.{len(terminals) - rank}: /" + pattern.replace("/", r"\/") + "/")
    return Lark("\n".join(lines), parser=None, lexer="basic")


class Source:
    """A named text."""

    def __init__(self, name: str, text: str) -> None:
        self.name, self.text = name, composed(text.removeprefix("\ufeff"))
        self.lines = self.text.split("\n")

    def tokens(self, terminals: dict[str, str]) -> Iterator[Token]:
        """Each kind of token has a pattern. The first that matches wins; SKIP is left out."""
        tokens = _lexer(tuple(terminals.items())).lex(self.text)
        try:
            yield from islice(tokens, allowed := limits.GRAMMAR_TOKENS.value)
            limits.GRAMMAR_TOKENS.check(allowed + (next(tokens, None) is not None))
        except UnexpectedCharacters as error:
            place = self.at(error.line, error.column)
            if error.char in QUOTES:
                raise InputError("this quote is not closed on its line", place) from None
            raise InputError(f"unexpected character `{visible(error.char)}`", place) from None

    def at(self, line: int, column: int = 1, width: int = 1) -> Place:
        return Place(self.name, line, column, "".join(self.lines[line - 1 : line]), width)

    def place(self, token: Token) -> Place:
        return self.at(token.line or 1, token.column or 1, len(token))

    def error(self, token: Token, message: str, hint: str | None = None) -> InputError:
        return InputError(message, self.place(token), hint)
