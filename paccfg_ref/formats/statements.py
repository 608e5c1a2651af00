"""The syntax of the grammar notation: tokens, grouped into rules and declarations."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from lark import Token

from paccfg_ref import limits
from paccfg_ref.errors import InputError
from paccfg_ref.formats.scanning import Source
from paccfg_ref.formats.spelling import QUOTED, QUOTES, exact_number

QUOTE_THEM = "if it is meant as text, put all the terminals in quotes"

_ARROW = "-->|->|→|⟶|::="
_ANGLED = r"< *+(?:\w|\\)[^<>|\n]*+>"
_WEIGHT = r"\[ *+(?:[-+−.,]*+\d[-+.,/%\w ]*+|-?(?i:nan|inf) *+)\]"
_USES_BNF = re.compile(
    rf"(?m)^[^\S\n]*+(?:%[^#\n]*{_ANGLED}|(?:[\d.]\S*+\s++)?{_ANGLED}\s*+(?:{_ARROW}))"
)


def _terminals(bnf: bool) -> dict[str, str]:
    marks = {"ARROW": _ARROW, "WEIGHT": _WEIGHT} | ({"ANGLED": _ANGLED} if bnf else {})
    letter = rf"(?!{'|'.join(marks.values())})[^\s|∣;{QUOTES}\x00-\x1f\u200b\ufeff]"
    return {
        "SKIP": r"[^\S\n]+|\\[^\S\n]*\n",
        "NEWLINE": r"\n",
        "BAR": "[|∣]",
        "SEMICOLON": ";",
        "COMMENT": "#.*",
        "QUOTED": QUOTED,
        **marks,
        "WORD": rf"{letter}(?:{letter}|(?<=[\w'’])['’])*+",
    }


class Alternative(NamedTuple):
    """One right-hand side. `anchor` is the token that a message about it points at."""

    lhs: Token
    rhs: list[Token]
    weight: Fraction | None
    anchor: Token


class Statements:
    """A file's rules and declarations, before anyone knows which words are terminals."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.alternatives: list[Alternative] = []
        self.start: list[tuple[Token, Fraction | None]] | None = None
        self.declared: list[Token] = []
        self.notes: list[str] = []
        tokens = list(source.tokens(_terminals(bool(_USES_BNF.search(source.text)))))
        limits.RULES.check(sum(token.type in ("ARROW", "BAR") for token in tokens))
        self.quoted = any(token.type == "QUOTED" and len(token) > 2 for token in tokens)
        self.uses_bnf_arrow = any(token.type == "ARROW" and token == "::=" for token in tokens)
        for statement in self._split(tokens):
            if statement[0].startswith("%") and all(t.type != "ARROW" for t in statement):
                self._declaration(statement)
            else:
                self._rule(statement)

    def _split(self, tokens: list[Token]) -> list[list[Token]]:
        """A statement ends at a `;` before the next rule, or with a line that none continues."""
        statements: list[list[Token]] = []
        fresh = True
        for index, token in enumerate(tokens):
            kind = token.type
            if kind == "NEWLINE" or (kind == "SEMICOLON" and _opens_rule(tokens, index + 1)):
                fresh = True
            elif kind == "COMMENT":
                if not (fresh or self.quoted):
                    self._doubt_comment(token, tokens[index - 1])
            elif not statements or (fresh and kind not in ("BAR", "SEMICOLON", "ARROW")):
                statements.append([token])
                fresh = False
            else:
                statements[-1].append(token)
                fresh = False
        ended = [tokens for tokens in statements if tokens[1:] and tokens[-1].type == "SEMICOLON"]
        if self.quoted:
            for statement in ended:
                statement.pop()
        elif ended:
            self._note(ended[0][-1], "with no quotes in the file, a final `;` is a terminal")
        return statements

    def _doubt_comment(self, comment: Token, before: Token) -> None:
        if before.type in ("ARROW", "BAR"):
            raise self.source.error(comment, "`#` could be a terminal or a comment", QUOTE_THEM)
        if before.type != "WEIGHT" and not self.notes:
            self._note(comment, "`#` opens a comment, and is not a terminal")

    def _note(self, token: Token, text: str) -> None:
        self.notes.append(f"{self.source.place(token)}: {text}")

    def _declaration(self, tokens: list[Token]) -> None:
        size = 2 if tokens[0] == "%" else 1  # NLTK allows `% start`
        keyword, rest = "".join(tokens[:size]), tokens[size:]
        if keyword not in ("%start", "%nonterminals"):
            hint = "there are %start and %nonterminals; a Yacc file's name must end in .y"
            raise self.source.error(tokens[0], f"unknown declaration {keyword}", hint)
        named: list[tuple[Token, Fraction | None]] = []
        for token in rest:
            if token.type == "WEIGHT" and keyword == "%start" and named and named[-1][1] is None:
                named[-1] = named[-1][0], self._weight(token)
            else:
                named.append((self._name(token), None))
        if keyword == "%start":
            self.start = (self.start or []) + named
        else:
            self.declared += (token for token, _ in named)

    def _rule(self, tokens: list[Token]) -> None:
        arrows = [index for index, token in enumerate(tokens) if token.type == "ARROW"]
        if not arrows or not _opens_rule(tokens, 0):
            hint = "a rule is one name, an arrow and its alternatives, as in S -> a S b | c"
            if any(":" in token for token in tokens[:2]):
                hint += "; the name of a Yacc or Lark file must end in .y or .lark"
            raise self.source.error(tokens[0], "this line is not a rule", hint)
        if len(arrows) > 1:
            hint = f"start a new line or write `;` before the next rule; {QUOTE_THEM}"
            raise self.source.error(tokens[arrows[1]], "a second arrow in one rule", hint)
        lhs = self._name(tokens[arrows[0] - 1])
        weight = self._weight(tokens[0]) if arrows[0] == 2 else None
        for opener, *rhs in _alternatives(tokens[arrows[0] :]):
            anchor = rhs[0] if rhs else opener
            if weight is None and rhs and rhs[-1].type == "WEIGHT":
                weight = self._weight(anchor := rhs.pop())
            if stray := next((token for token in rhs if token.type == "WEIGHT"), None):
                message = "an alternative has one weight, at its end"
                raise self.source.error(stray, message, QUOTE_THEM)
            self.alternatives.append(Alternative(lhs, rhs, weight, anchor))
            weight = None

    def _name(self, token: Token) -> Token:
        if token.type not in ("WORD", "ANGLED"):
            raise self.source.error(token, f"expected a non-terminal, not {token}")
        return token

    def _weight(self, token: Token) -> Fraction:
        if not self.quoted and re.fullmatch(r"\[ +\d+ +\]", token):
            raise self.source.error(token, f"{token} could be a weight or terminals", QUOTE_THEM)
        try:
            return exact_number(token.strip("[]"))
        except InputError as error:
            raise self.source.error(token, error.message, error.hint) from None


def _opens_rule(tokens: list[Token], index: int) -> bool:
    """Whether `NAME ->` or `WEIGHT NAME ->` stands here, on one line."""
    kinds = [token.type for token in tokens[index : index + 3]]
    if kinds[2:] == ["ARROW"] and re.match(r"[-+.\[]?\.?\d", tokens[index]):
        kinds.pop(0)
    return kinds[1:2] == ["ARROW"] and kinds[0] != "NEWLINE"


def _alternatives(tokens: list[Token]) -> Iterator[list[Token]]:
    """The runs of tokens that each open with the arrow or a bar."""
    cuts = [index for index, token in enumerate(tokens) if token.type in ("ARROW", "BAR")]
    return (tokens[begin:end] for begin, end in zip(cuts, [*cuts[1:], len(tokens)], strict=True))
