"""UNTS targets for the tests of the PAC layer, and their brute-force distributions."""

from functools import cache

from hypothesis import strategies as st

from paccfg_ref.formats.loading import load_grammar, parse_pcfg
from paccfg_ref.grammar.analysis import longest_string, useful_part
from paccfg_ref.grammar.rules import Grammar, Nonterminal, Rule
from paccfg_ref.oracle.strategies import grammars, pcfgs, unts_grammars
from paccfg_ref.pac.target import Target
from paccfg_ref.verify.check import check
from specs import parameters as spec
from tests.support import spec_form


@cache
def target(text):
    return Target(load_grammar(text).pcfg if text.startswith("@") else parse_pcfg(text))


def _is_unts(grammar):
    return check(grammar, ["unts"])["unts"].status == "proved"


def _layered(pairs, words):
    """Finite, with a small alphabet, so that many substrings overlap and share contexts."""
    s, t = Nonterminal("S"), Nonterminal("T")
    rules = [Rule(s, [t if token == "T" else token for token in word]) for word in words]
    return useful_part(Grammar([s], rules + [Rule(t, pair) for pair in pairs]))


_finite = st.builds(
    _layered,
    st.lists(st.sampled_from(["x", "y", "zz"]), min_size=1, max_size=3),
    st.lists(st.text("abT", min_size=3, max_size=3), min_size=2, max_size=6),
)
finite_targets = pcfgs(_finite.filter(_is_unts)).map(Target)
any_targets = finite_targets | pcfgs(unts_grammars() | grammars().filter(_is_unts)).map(Target)


def brute_force(target, bound=None):
    """Each non-terminal's yields, and the strings, with their probabilities."""
    pcfg = target.pcfg
    rules = {(*spec_form([r.lhs]), spec_form(r.rhs)): w for r, w in pcfg.weight.items()}
    start = dict(zip(spec_form(pcfg.grammar.start), pcfg.start_weights, strict=True))
    derived = spec.yields(rules, bound or longest_string(pcfg.grammar))
    return derived, spec.distribution(start, derived)
