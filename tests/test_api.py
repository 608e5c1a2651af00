"""Values as callers write them."""

from fractions import Fraction

import pytest

from paccfg_ref import PCFG, InputError, Sample, Search, check, compare, draw, parse_grammar
from paccfg_ref.pac.bound import bound_of
from paccfg_ref.pac.experiment import experiment
from paccfg_ref.pac.target import Target
from paccfg_ref.pac.trials import Plan
from paccfg_ref.verify.smt.solver import solve

GRAMMAR = parse_grammar("S -> a S b | c")
WEIGHTED = PCFG(GRAMMAR, [0.1, 0.9])


def test_a_str_is_a_string_of_characters():
    assert Sample({"ab": 2, ("a", "b"): 1.0}).counts == {("a", "b"): 3}


def test_floats_are_read_as_written():
    assert WEIGHTED.rule_weights == (Fraction(1, 10), Fraction(9, 10))
    assert draw(WEIGHTED, 1e18, seed=0) == draw(WEIGHTED, 10**18, seed=0)
    target = Target(WEIGHTED)
    assert repr(experiment(target, bound_of(target), Plan(trials=1), [1e4])[0].size) == "10000"


def test_one_property_needs_no_list():
    assert list(check(GRAMMAR, "unts")) == ["unts"]
    assert list(compare(GRAMMAR, GRAMMAR, "equal")) == ["equal"]


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda: Sample({"a": 0.5}), "not a whole number"),
        (lambda: draw(WEIGHTED, 2.5, seed=0), "not a whole number"),
        (lambda: PCFG(GRAMMAR, ["1/0", 1]), "not a number"),
        (lambda: check(GRAMMAR, ["UNTS"]), "given UNTS"),
        (lambda: Search(engine="Z3"), "given Z3"),
        (lambda: solve("(declare-const x Real)"), "check-sat"),
    ],
)
def test_a_bad_value_is_an_input_error(call, said):
    with pytest.raises(InputError, match=said):
        call()
