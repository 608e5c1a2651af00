"""A claim is a function that returns whether it holds. Its test compares that with the outcome
on record. Assertions inside it pin the counterexample, or show that the check is not vacuous.
"""

from functools import cache, wraps
from itertools import combinations, product

from paccfg_ref.formats.loading import load_grammar
from paccfg_ref.grammar.analysis import useful_part
from paccfg_ref.grammar.rules import Grammar, Rule
from paccfg_ref.pac.bound import bound_of
from paccfg_ref.pac.target import Target
from paccfg_ref.verify.check import check
from paccfg_ref.verify.smt.solver import solve
from tests.support import form

HOLDS, FAILS = "holds", "**fails**"
Z3, DECISION, EXHAUSTIVE = "Z3 proof", "decision procedure", "exhaustive up to a bound"
STATISTICAL, COUNTEREXAMPLE = "statistical", "counterexample"


def claim(source, outcome, evidence):
    """The docstring is the statement. `row` is the claim's line in docs/claims.md."""

    def decorate(holds):
        @wraps(holds)
        def test():
            assert holds() is (outcome == HOLDS), f"the claim must return {outcome == HOLDS}"

        statement = " ".join(holds.__doc__.split()).replace("|", "\\|")
        name = holds.__name__.removeprefix("test_")
        test.row = f"| `{name}` | {source} | {statement} | {outcome} | {evidence} |"
        return test

    return decorate


def follows(reals, premises, conclusion):
    """Whether Z3 proves the conclusion for all real numbers. The premises must be satisfiable."""
    declared = "".join(f"(declare-const {name} Real)" for name in reals.split())
    script = f"(set-logic QF_NRA) {declared} (assert (and {premises}))"
    assert solve(f"{script} (check-sat)") == "sat"
    answer = solve(f"{script} (assert (not {conclusion})) (check-sat)")
    assert answer != "unknown"
    return answer == "unsat"


def has(grammar, name):
    status = check(grammar, [name])[name].status
    assert status != "unknown"
    return status == "proved"


@cache
def example(name):
    """A bundled target, and its bound at ε = δ = 0.05."""
    target = Target(load_grammar(f"@{name}").pcfg)
    return target, bound_of(target)


@cache
def small_nts_grammars():
    """All over S, T and a that are trim, with up to three rules of one or two symbols."""
    names = form("S T")
    bodies = (body for size in (1, 2) for body in product(form("S T a"), repeat=size))
    rules = [Rule(lhs, body) for body in bodies for lhs in names]
    chosen = (some for size in (1, 2, 3) for some in combinations(rules, size))
    grammars = (Grammar(start, some) for some in chosen for start in (names[:1], names))
    return [g for g in grammars if useful_part(g) == g and has(g, "nts")]
