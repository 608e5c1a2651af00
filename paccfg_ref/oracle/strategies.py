"""Hypothesis strategies for grammars, samples and parameters."""

from fractions import Fraction

from hypothesis import strategies as st

from paccfg_ref.grammar.analysis import useful_part
from paccfg_ref.grammar.rules import Grammar, Nonterminal, Rule, Symbol, Terminal
from paccfg_ref.learn.parameters import Parameters, Variant
from paccfg_ref.probability.sample import Sample


@st.composite
def grammars(
    draw: st.DrawFn,
    max_nonterminals: int = 3,
    max_rules: int = 5,
    max_length: int = 3,
    alphabet: str = "abc",
    trim: bool = True,
) -> Grammar:
    """Any small grammar, with empty rules, unit rules and several start symbols now and then."""
    names = [Nonterminal(f"N{i}") for i in range(draw(st.integers(1, max_nonterminals)))]
    letters: list[Symbol] = [Terminal(token) for token in alphabet]
    shortest = draw(st.sampled_from([1, 1, 0]))

    def forms(symbols: list[Symbol]) -> st.SearchStrategy[list[Symbol]]:
        return st.lists(st.sampled_from(symbols), min_size=shortest, max_size=max_length)

    rule = st.builds(Rule, st.sampled_from(names), forms([*letters, *names]))
    # Giving each non-terminal a rule over the later ones keeps the language from being empty.
    rules = [Rule(n, draw(forms([*letters, *names[i + 1 :]]))) for i, n in enumerate(names) if trim]
    rules += draw(st.lists(rule, max_size=max(0, max_rules - len(rules))))
    grammar = Grammar([names[0], *draw(st.lists(st.sampled_from(names), max_size=1))], rules)
    return useful_part(grammar) if trim else grammar


def samples(
    alphabet: str = "abc", max_length: int = 5, max_distinct: int = 7, max_count: int = 8
) -> st.SearchStrategy[Sample]:
    """Multisets of short, non-empty strings."""
    words = st.lists(st.sampled_from(alphabet), min_size=1, max_size=max_length).map(tuple)
    counts = st.dictionaries(words, st.integers(1, max_count), min_size=1, max_size=max_distinct)
    return counts.map(Sample)


def parameters(variant: Variant | None = None, max_m0: int = 6) -> st.SearchStrategy[Parameters]:
    """Parameters whose thresholds are simple fractions, so that small samples land on them."""
    simple = st.builds(Fraction, st.integers(1, 6), st.integers(1, 12))
    variants: list[Variant] = [variant] if variant else ["clark", "slides"]
    return st.builds(
        lambda m0, radius, mu2, form: Parameters(m0, 8 * radius / mu2, mu2, form),
        st.integers(1, max_m0),
        simple.map(lambda radius: min(radius, 1 / radius)) | st.just(Fraction(1, 64)),
        simple.map(lambda mu2: min(mu2, 1 / mu2)),
        st.sampled_from(variants),
    )
