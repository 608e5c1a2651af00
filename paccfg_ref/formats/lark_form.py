"""A Lark grammar, as the plain rules over tokens that lark's own loader expands it to."""

import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from re import search

import attrs
from lark.lexer import PatternStr
from lark.load_grammar import GrammarBuilder

from paccfg_ref import limits
from paccfg_ref.errors import InputError
from paccfg_ref.formats.assembly import Entry, GrammarFile, assemble
from paccfg_ref.formats.scanning import Source
from paccfg_ref.grammar.analysis import reachable_symbols
from paccfg_ref.grammar.rules import Grammar, Nonterminal, Rule, Terminal


def read_lark(name: str, text: str) -> GrammarFile:
    """Start at `start`, or else at the rule that reaches the most, and keep what it reaches."""
    with _guarded(source := Source(name, text)):
        builder = GrammarBuilder()
        builder.load_grammar(source.text, name)
        loaded = builder.build()
        written = [str(rule) for rule, parameters, _, _ in loaded.rule_defs if not parameters]
        terminals, expanded, _ = loaded.compile(written, "*")
    if not written:
        raise InputError(f"{name} has no rules")
    # A token that is one fixed word is called by that word, if that tells it from all the others.
    words = {
        str(t.name): t.pattern.value
        for t in terminals
        if isinstance(t.pattern, PatternStr) and not search(r"\s", t.pattern.value)
    }
    uses = Counter(
        [*words.values(), *{s.name for rule in expanded for s in rule.expansion if s.is_term}]
    )
    called = {token: word for token, word in words.items() if uses[word] == 1}
    rules = [
        Rule(
            Nonterminal(str(rule.origin.name)),
            (
                Terminal(called.get(s.name, str(s.name))) if s.is_term else Nonterminal(str(s.name))
                for s in rule.expansion
            ),
        )
        for rule in expanded
    ]
    limits.RULES.check(len(rules))

    def reached_from(root: str) -> list[Rule]:
        reached = reachable_symbols(Grammar([Nonterminal(root)], rules))
        return [rule for rule in rules if rule.lhs in reached]

    inner = {
        s.name
        for rule in rules
        for s in rule.rhs
        if s is not rule.lhs and isinstance(s, Nonterminal)
    }
    roots = [root for root in written if root not in inner][:20] or written[:1]
    start = "start" if "start" in written else max(roots, key=lambda root: len(reached_from(root)))
    file = assemble(name, [Entry(Nonterminal(start))], [*map(Entry, reached_from(start))])
    notes, caveat = [], "about lark's expansion into rules over tokens, not its lexer or priorities"
    if start != "start":
        notes.append(f"{name} has no `start` rule, so {start} is used; add `start: NAME` to choose")
        caveat += f"; from the rule {start}"
    if unused := [root for root in written if Nonterminal(root) not in file.grammar.rules_of]:
        notes.append(f"{name}: rules that {start} does not reach are left out: {', '.join(unused)}")
    return attrs.evolve(file, notes=tuple(notes), caveat=caveat)


@contextmanager
def _guarded(source: Source) -> Iterator[None]:
    """Turn any failure of lark into an InputError, and stop it after a stated number of calls.

    Thirty optional symbols in a rule expand to 2^30 rules, and a template can expand for ever.
    """
    calls, allowed, tracer = count(1), limits.LARK_STEPS.value, sys.gettrace()

    def tick(*_: object) -> None:
        if next(calls) > allowed:
            raise RuntimeError

    try:
        sys.settrace(tick)
        try:
            yield
        finally:
            sys.settrace(tracer)
    except Exception as error:  # lark also rejects a grammar with assertions and built-in errors
        limits.LARK_STEPS.check(next(calls), "use fewer optional parts in one rule")
        cause = " ".join(str(error).split("\n\n")[0].split()) or type(error).__name__
        found = search(r",? at line (\d+),? column (\d+)", cause)
        if not found:
            raise InputError(f"lark cannot load {source.name}: {cause}") from None
        place = source.at(int(found[1]), int(found[2]))
        raise InputError(f"lark cannot load this: {cause[: found.start()]}", place) from None
