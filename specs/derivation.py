"""Grammars and derivation (section 2.1), on forms of bounded length."""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from math import prod
from typing import NamedTuple

Symbol = tuple[str, str]
Form = tuple[Symbol, ...]
Word = tuple[str, ...]
Rule = tuple[Symbol, Form]


class Grammar(NamedTuple):
    start: frozenset[Symbol]
    rules: frozenset[Rule]


def nonterminals(grammar: Grammar) -> set[Symbol]:
    mentioned = {symbol for lhs, rhs in grammar.rules for symbol in (lhs, *rhs)}
    return {symbol for symbol in mentioned | grammar.start if symbol[0] == "n"}


def concatenations(choices: list[set[Form]], bound: int) -> set[Form]:
    """Every way to pick one form from each set and join them, within the bound."""
    joined: set[Form] = {()}
    for options in choices:
        joined = {a + b for a in joined for b in options if len(a) + len(b) <= bound}
    return joined


def forms(grammar: Grammar, bound: int, strings_only: bool = False) -> dict[Symbol, set[Form]]:
    """For each non-terminal N, every α of at most `bound` symbols with N =>* α.

    This is the least relation in which N =>* N, and N =>* α1...αk whenever N -> X1...Xk is a
    rule and each Xi =>* αi.
    """
    derived: dict[Symbol, set[Form]] = {
        n: set() if strings_only or not bound else {(n,)} for n in nonterminals(grammar)
    }
    while True:
        before = sum(map(len, derived.values()))
        for lhs, rhs in grammar.rules:
            derived[lhs] |= concatenations([derived.get(x, {(x,)}) for x in rhs], bound)
        if sum(map(len, derived.values())) == before:
            return derived


def language(grammar: Grammar, bound: int) -> set[Word]:
    """The strings of L(G) of at most `bound` tokens."""
    derived = forms(grammar, bound, strings_only=True)
    return {tuple(name for _, name in form) for s in grammar.start for form in derived[s]}


def tree_counts(grammar: Grammar, bound: int, cap: int = 2) -> dict[Symbol, Counter[Form]]:
    """For each non-terminal, how many trees each short string has. Counting stops at `cap`."""
    counts: dict[Symbol, Counter[Form]] = {n: Counter() for n in nonterminals(grammar)}

    def trees_by(rhs: Form) -> Iterator[tuple[Form, int]]:
        for children in product(*(counts.get(x, {(x,): 1}).items() for x in rhs)):
            if sum(len(string) for string, _ in children) <= bound:
                yield sum((string for string, _ in children), ()), prod(n for _, n in children)

    while True:
        taller: dict[Symbol, Counter[Form]] = {n: Counter() for n in counts}
        for lhs, rhs in grammar.rules:
            for string, ways in trees_by(rhs):
                taller[lhs][string] = min(cap, taller[lhs][string] + ways)
        if taller == counts:
            return counts
        counts = taller
