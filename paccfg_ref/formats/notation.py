"""The meaning of the grammar notation: which words are terminals."""

import re
from collections.abc import Iterator

import attrs
from lark import Token

from paccfg_ref.errors import InputError
from paccfg_ref.formats.assembly import Entry, GrammarFile, assemble, nearest
from paccfg_ref.formats.doubts import EBNF, refuse_doubts
from paccfg_ref.formats.scanning import Source
from paccfg_ref.formats.spelling import EMPTY_WORDS, Tokens, unescape
from paccfg_ref.formats.statements import QUOTE_THEM, Statements
from paccfg_ref.grammar.rules import Nonterminal, Rule, Symbol, Terminal


def read_notation(name: str, text: str, tokens: Tokens = None) -> GrammarFile:
    source = Source(name, text)
    statements = Statements(source)
    alternatives, start = statements.alternatives, statements.start
    if start is None and not alternatives:
        raise InputError(f"{name} has no rules", hint="the empty grammar is written %start")
    names = _Names(statements, tokens)
    rules = [
        Entry(Rule(_named(lhs), names.form(rhs), anchor.line), weight, source.place(anchor))
        for lhs, rhs, weight, anchor in alternatives
    ]
    if not statements.quoted:
        if tokens is None:
            refuse_doubts(statements, names.bare, names.unquoted)
        weighted = [a.anchor for a in alternatives if a.anchor.type == "WEIGHT"]
        if weighted and any(a.weight is None for a in alternatives):
            message = f"only some rules have a weight, or else {weighted[0]} is text"
            raise source.error(weighted[0], message, f"give every rule a weight or, {QUOTE_THEM}")
    roots = [
        Entry(names.nonterminal(token), weight, source.place(token))
        for token, weight in ([(alternatives[0].lhs, None)] if start is None else start)
    ]
    file = assemble(name, roots, rules)
    return attrs.evolve(file, notes=(*statements.notes, *file.notes))


def _named(token: Token) -> Nonterminal:
    return Nonterminal(unescape(token[1:-1].strip()) if token.type == "ANGLED" else str(token))


class _Names:
    """The non-terminals of a file. `<if>` does not make the bare word `if` one of them."""

    def __init__(self, statements: Statements, tokens: Tokens) -> None:
        self.source, self.quoted = statements.source, statements.quoted
        heads = [
            *(alternative.lhs for alternative in statements.alternatives),
            *statements.declared,
        ]
        self.defined = dict.fromkeys(map(_named, heads))
        self.bare = {str(head): _named(head) for head in heads if head.type == "WORD"}
        self.unquoted: dict[str, Token] = {}
        self.piece = ".+"
        if tokens == "chars":  # a name such as S' or A1 stays whole
            longer = sorted((name for name in self.bare if name[1:]), key=len, reverse=True)
            self.piece = "|".join([*map(re.escape, longer), "."])

    def nonterminal(self, token: Token) -> Nonterminal:
        if (symbol := _named(token)) in self.defined:
            return symbol
        raise self._undefined(token)

    def form(self, rhs: list[Token]) -> Iterator[Symbol]:
        if len(rhs) == 1 and rhs[0] in EMPTY_WORDS and rhs[0] not in self.bare:
            return
        for token in rhs:
            if token == "%empty" or (token.type == "QUOTED" and len(token) == 2):
                continue
            if token.type == "QUOTED":
                yield Terminal(unescape(token[1:-1]))
            elif token.type == "ANGLED" or token in self.bare:
                yield self.nonterminal(token)
            elif self.quoted:
                raise self._undefined(token)
            else:
                for piece in re.findall(self.piece, token):
                    if piece not in self.bare:
                        self.unquoted.setdefault(piece, token)
                    yield self.bare.get(piece) or Terminal(piece)

    def _undefined(self, token: Token) -> InputError:
        if token.type == "WORD" and re.search(r"[][(){}*+?]", token):
            hint = f"{EBNF}; a terminal needs quotes, like the others here"
            return self.source.error(token, f"`{token}` is neither a name nor quoted", hint)
        guess = nearest(_named(token).name, (symbol.name for symbol in self.defined))
        hint = f"{guess}give it a rule, or quote it if it is a terminal"
        if token[-1] in "'’":
            hint += "; or is a quote left open before it?"
        return self.source.error(token, f"{token} has no rule", hint)
