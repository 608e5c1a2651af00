"""NLTK's grammar text and grammar objects. Only `to_nltk` needs NLTK itself."""

import re
from collections.abc import Iterable
from decimal import Context
from fractions import Fraction
from typing import Protocol, runtime_checkable

from paccfg_ref.errors import InputError
from paccfg_ref.formats.assembly import Entry, assemble
from paccfg_ref.formats.spelling import QUOTED, composed, exact_number, unescape
from paccfg_ref.formats.writing import split_weights, symbol_text
from paccfg_ref.grammar.rules import Grammar, Nonterminal, Rule, Symbol, Terminal
from paccfg_ref.probability.pcfg import PCFG


@runtime_checkable
class _Category(Protocol):
    def symbol(self) -> object: ...


class _Production(Protocol):
    def lhs(self) -> _Category: ...
    def rhs(self) -> Iterable[object]: ...


class NltkGrammar(Protocol):
    def start(self) -> _Category: ...
    def productions(self) -> Iterable[_Production]: ...


def from_nltk(grammar: NltkGrammar) -> Grammar | PCFG:
    """A Grammar for an `nltk.CFG`, and a PCFG for an `nltk.PCFG`."""

    def name(value: object) -> str:
        if not isinstance(value, str):
            raise InputError(f"a symbol's name must be a string, not {value!r}")
        return value

    def category(value: _Category) -> Nonterminal:
        return Nonterminal(name(value.symbol()))

    rules = [
        Entry(
            Rule(
                category(p.lhs()),
                (category(s) if isinstance(s, _Category) else name(s) for s in p.rhs()),
            ),
            exact_number(str(p.prob())) if hasattr(p, "prob") else None,
        )
        for p in grammar.productions()
    ]
    file = assemble("the NLTK grammar", [Entry(category(grammar.start()))], rules)
    return file.pcfg or file.grammar


def to_nltk(source: Grammar | PCFG) -> NltkGrammar:
    """An `nltk.CFG` or `nltk.PCFG`, with the changes to start symbols and rules of `nltk_text`."""
    import nltk

    def value(symbol: Symbol) -> object:
        return symbol.name if isinstance(symbol, Terminal) else nltk.Nonterminal(symbol.name)

    start, weights, _ = _one_start(source)
    weighted = isinstance(source, PCFG)
    productions = [
        nltk.ProbabilisticProduction(value(rule.lhs), [*map(value, rule.rhs)], prob=float(weight))
        if weighted
        else nltk.Production(value(rule.lhs), [*map(value, rule.rhs)])
        for rule, weight in weights.items()
    ]
    result: NltkGrammar = (nltk.PCFG if weighted else nltk.CFG)(value(start), productions)
    return result


def nltk_text(source: Grammar | PCFG) -> tuple[str, list[str]]:
    """Text for NLTK's `fromstring`, which we read too, and a note on each change that it forces."""
    start, weights, notes = _one_start(source)
    symbols = Grammar([start], weights).symbols
    taken = {symbol.name for symbol in symbols if isinstance(symbol, Nonterminal)}
    names: dict[Symbol, str] = {}
    for symbol in symbols:
        name = symbol.name
        if isinstance(symbol, Terminal):
            name = _quoted(symbol)
        elif symbol_text(symbol) != name or not all(
            c.isalpha() or c in "0123456789_-/^" for c in name
        ):
            name = "N_" + re.sub("[^A-Za-z0-9]", "_", name)
            while name in taken:
                name += "_"
            taken.add(name)
            notes.append(f"NLTK does not allow the name {symbol_text(symbol)}, so it is now {name}")
        names[symbol] = name
    decimals = {w: f"{Context(17).divide(w.numerator, w.denominator):f}" for w in weights.values()}
    if any(Fraction(text) != weight for weight, text in decimals.items()):
        notes.append("NLTK reads decimals only, so weights are rounded to 17 digits")
    lines = [f"%start {names[start]}"]
    for rule, weight in weights.items():
        tail = [f"[{decimals[weight]}]"] if isinstance(source, PCFG) else []
        lines.append(" ".join([names[rule.lhs], "->", *(names[s] for s in rule.rhs), *tail]))
    return "\n".join(lines) + "\n", notes


def _one_start(source: Grammar | PCFG) -> tuple[Nonterminal, dict[Rule, Fraction], list[str]]:
    """The same language from one start symbol, with a rule for every non-terminal."""
    grammar, pcfg = split_weights(source)
    weights = {rule: pcfg.weight[rule] if pcfg else Fraction(1) for rule in grammar.rules}
    start = grammar.start[0] if len(grammar.start) == 1 else grammar.fresh("START")
    notes = []
    if start not in grammar.start:
        notes.append(f"NLTK wants one start symbol, so {start.name} is added, with unit rules")
        roots = pcfg.start_weight if pcfg else dict.fromkeys(grammar.start, Fraction(1))
        weights = {Rule(start, [root]): weight for root, weight in roots.items()} | weights
    rooted = Grammar([start], weights)
    for symbol in rooted.nonterminals:
        if not rooted.rules_of[symbol]:
            notes.append(f"{symbol_text(symbol)} has no rule, so it gets one that yields nothing")
            weights[Rule(symbol, [symbol])] = Fraction(1)
    return start, weights, notes


def _quoted(terminal: Terminal) -> str:
    name = terminal.name
    quote = '"' if "'" in name else "'"
    plain = re.fullmatch(rf"[^{quote}\0\r\n\ud800-\udfff]+", name) and unescape(name) == name
    if not (plain and composed(name) == name and re.fullmatch(QUOTED, quote + name + quote)):
        hint = "it has no escapes; use --to text or --to json"
        raise InputError(
            f"NLTK's format cannot hold the terminal {symbol_text(terminal)}", hint=hint
        )
    return quote + name + quote
