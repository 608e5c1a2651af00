"""PACCFG (Clark 2006, Algorithm 1), in the six steps of Luque's slides."""

from collections.abc import Mapping

import attrs

from paccfg_ref.grammar.rules import Word, shortlex
from paccfg_ref.learn.graph import SubstringGraph
from paccfg_ref.learn.hypothesis import Hypothesis, build_hypothesis
from paccfg_ref.learn.parameters import Parameters
from paccfg_ref.learn.tally import Tally
from paccfg_ref.probability.sample import Sample


@attrs.frozen(eq=False)
class Run:
    """The result of every step, with substrings in canonical order."""

    parameters: Parameters
    frequent: Mapping[Word, Tally] = attrs.field(repr=False)
    peaked: Mapping[Word, Tally] = attrs.field(repr=False)
    graph: SubstringGraph = attrs.field(repr=False)
    hypothesis: Hypothesis


def paccfg(sample: Sample, parameters: Parameters) -> Run:
    """Learn Ĝ. An empty string in the sample has no substring, and so no effect."""
    frequent = frequent_substrings(sample, parameters)  # steps 1 and 2: U, and each Ĉ_u
    peaked = peaked_substrings(frequent, parameters)  # step 3: U_c
    graph = substring_graph(sample, frequent, peaked, parameters)  # step 4: SG
    classes = graph.components()  # step 5: V̂
    hypothesis = build_hypothesis(classes, sample)  # step 6: P̂ and Î
    return Run(parameters, frequent, peaked, graph, hypothesis)


def frequent_substrings(sample: Sample, parameters: Parameters) -> dict[Word, Tally]:
    """U: in at least m0 strings (`clark`), or occurring more than m0 times (`slides`)."""
    from paccfg_ref.learn.counting import count_substrings

    clark = parameters.variant == "clark"
    least = parameters.m0 if clark else parameters.m0 + 1
    tallies = count_substrings(sample, least, by_strings=clark, heavy_mass=parameters.heavy_mass)
    return {u: tallies[u] for u in sorted(tallies, key=shortlex)}


def peaked_substrings(frequent: Mapping[Word, Tally], parameters: Parameters) -> dict[Word, Tally]:
    """U_c: the members of U with ‖Ĉ_u‖ > μ2/2."""
    threshold = parameters.mu2 / 2
    return {u: tally for u, tally in frequent.items() if tally.norm > threshold}


def substring_graph(
    sample: Sample,
    frequent: Mapping[Word, Tally],
    peaked: Mapping[Word, Tally],
    parameters: Parameters,
) -> SubstringGraph:
    """The nodes are U (`clark`) or U_c (`slides`). Either way, edges join members of U_c only."""
    nodes = frequent if parameters.variant == "clark" else peaked
    return SubstringGraph(sample, parameters, tuple(nodes), peaked)
