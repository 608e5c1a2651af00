"""What the tests share: a terse way to write grammars, and the bridge to `specs`."""

from paccfg_ref.grammar.rules import Grammar, Nonterminal, Rule, Terminal
from specs import derivation
from specs import paccfg as spec_paccfg


def form(text):
    """`"a S b"`: a word that starts with a capital is a non-terminal."""
    return tuple(Nonterminal(w) if w[0].isupper() else Terminal(w) for w in text.split())


def cfg(text, start=None):
    """`"S -> a S b | c; T -> "`, with the first left side as the start symbol unless given."""
    rules = []
    for line, group in enumerate(text.split(";"), 1):
        lhs, alternatives = group.split("->")
        rules += (Rule(Nonterminal(lhs.strip()), form(a), line) for a in alternatives.split("|"))
    return Grammar(form(start) if start else [rules[0].lhs], rules)


def spec_form(symbols):
    return tuple(("t" if isinstance(s, Terminal) else "n", s.name) for s in symbols)


def spec_grammar(grammar):
    rules = ((("n", rule.lhs.name), spec_form(rule.rhs)) for rule in grammar.rules)
    return derivation.Grammar(frozenset(spec_form(grammar.start)), frozenset(rules))


def spec_hypothesis(hypothesis):
    classes = [frozenset(members) for members in hypothesis.classes]
    return spec_paccfg.Hypothesis(
        set(classes),
        {classes[i] for i in hypothesis.start},
        {(classes[i], token) for i, token in hypothesis.lexical},
        {(classes[i], classes[j], classes[k]) for i, j, k in hypothesis.binary},
    )
