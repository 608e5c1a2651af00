"""Holding the verifier to the literal definitions, and Z3 to both, on one grammar."""

from paccfg_ref.grammar.trees import length_of
from paccfg_ref.verify.check import check
from paccfg_ref.verify.verdict import Search
from specs import properties
from tests.support import spec_grammar

LITERAL = {
    "nts": properties.is_nts,
    "disjoint": properties.is_disjoint,
    "unambiguous": properties.is_unambiguous,
    "unts": properties.is_unts,
}


def witness_length(witness):
    witness = getattr(witness, "cause", witness)
    return len(witness.derived) if hasattr(witness, "derived") else length_of(witness.trees[0])


def agreed_report(grammar, bound, engine="auto"):
    """The verdicts on a trim grammar, once each is shown to fit the definitions up to the bound."""
    report = check(grammar, search=Search(engine, max_length=bound, timeout=60))
    for name, holds in LITERAL.items():
        verdict, literal = report[name], holds(spec_grammar(grammar), bound)
        if verdict.status == "refuted":
            assert not literal or witness_length(verdict.witness) > bound, (name, grammar)
        else:
            assert literal, (name, grammar)
            assert verdict.status == "proved" or verdict.bound == bound, (name, grammar)
    return report


def assert_engines_agree(grammar, bound):
    native, z3 = agreed_report(grammar, bound), agreed_report(grammar, bound, "z3")
    for name in native:
        assert {native[name].status, z3[name].status} != {"proved", "refuted"}, (name, grammar)
    assert native["unts"].status == z3["unts"].status != "unknown"
    assert native["nts"].status != "unknown"
    assert (native["nts"].status == "proved") == (z3["nts"].status == "proved")
    return native
