"""The substring graph: an edge joins two members of U_c whose context distributions are close."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cached_property

import attrs

from paccfg_ref import limits
from paccfg_ref.grammar.graphs import reachable
from paccfg_ref.grammar.rules import Word, shortlex
from paccfg_ref.learn.parameters import INDEXED_NU, Parameters
from paccfg_ref.learn.tally import Context, Tally
from paccfg_ref.probability.sample import Sample


@attrs.frozen(eq=False, repr=False)
class SubstringGraph:
    """The edges are found on demand, since the components need only a few of them."""

    sample: Sample
    parameters: Parameters
    nodes: tuple[Word, ...]
    peaked: Mapping[Word, Tally]

    def joins(self, u: Word, v: Word) -> bool:
        """Whether ‖Ĉ_u − Ĉ_v‖ < 2μ3 (`clark`), or ≤ 2μ3 (`slides`), in integers."""
        return self._nowhere_far_above(u, v) and self._nowhere_far_above(v, u)

    def _nowhere_far_above(self, u: Word, v: Word) -> bool:
        """Ĉ_u can exceed Ĉ_v by 2μ3 only where it is at least 2μ3: in a heavy context."""
        of_u, of_v = self.peaked[u].occurrences, self.peaked[v].occurrences
        numerator, denominator = self._radius.as_integer_ratio()
        allowed = numerator * of_u * of_v - (1 if self.parameters.variant == "clark" else 0)
        for (left, right), count in self.peaked[u].heavy_contexts(len(u), self._radius):
            other = self.sample.counts.get(left + v + right, 0)
            if (count * of_v - other * of_u) * denominator > allowed:
                return False
        return True

    @cached_property
    def _radius(self) -> Fraction:
        return 2 * self.parameters.mu3

    def _candidates(self) -> Mapping[Word, list[Word]]:
        """For each u, a list that holds all its neighbours. Many strings share one list.

        u's commonest context has mass above μ2/2, so a neighbour's mass there is above μ2/2 − 2μ3,
        and heavy. As ν nears 4 that margin vanishes, and past 4 they may share no context at all.
        """
        if self.parameters.nu > INDEXED_NU:
            everyone = list(self.peaked)
            return dict.fromkeys(self.peaked, everyone)
        mass = self.parameters.heavy_mass
        commonest = {u: next(t.heavy_contexts(len(u)))[0] for u, t in self.peaked.items()}
        heavy_in: dict[Context, list[Word]] = {context: [] for context in commonest.values()}
        for v, tally in self.peaked.items():
            for context, _ in tally.heavy_contexts(len(v), mass):
                if context in heavy_in:
                    heavy_in[context].append(v)
        return {u: heavy_in[context] for u, context in commonest.items()}

    def edges(self) -> list[tuple[Word, Word]]:
        """Every edge once, in canonical order."""
        candidates = self._candidates()
        limits.COMPARISONS.check(sum(map(len, candidates.values())) // 2, "raise m0")
        return [
            (u, v)
            for u in self.peaked
            for v in candidates[u]
            if shortlex(u) < shortlex(v) and self.joins(u, v)
        ]

    def components(self) -> list[list[Word]]:
        """The connected components. A string already placed is not compared again."""
        candidates = self._candidates()
        placed: set[Word] = set()
        compared, allowed = 0, limits.COMPARISONS.value

        def new_neighbours(u: Word) -> Iterable[Word]:
            nonlocal compared
            placed.add(u)
            others = candidates.get(u, [])
            others[:] = [v for v in others if v not in placed]
            if (compared := compared + len(others)) > allowed:
                limits.COMPARISONS.check(compared, "raise m0")
            found = [v for v in others if self.joins(u, v)]
            placed.update(found)
            return found

        return [list(reachable([u], new_neighbours)) for u in self.nodes if u not in placed]
