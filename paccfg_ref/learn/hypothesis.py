"""Ĝ: the grammar that a partition of substrings defines. Every learner here ends with it."""

from collections.abc import Iterable
from functools import cached_property

import attrs

from paccfg_ref.grammar.analysis import useful_part
from paccfg_ref.grammar.rules import Grammar, Nonterminal, Rule, Word, shortlex
from paccfg_ref.probability.sample import Sample


@attrs.frozen
class Hypothesis:
    """All of Ĝ, untrimmed and in canonical order. Each number is an index into `classes`."""

    classes: tuple[tuple[Word, ...], ...]
    start: tuple[int, ...]
    lexical: tuple[tuple[int, str], ...]
    binary: tuple[tuple[int, int, int], ...]

    @cached_property
    def grammar(self) -> Grammar:
        """The useful part of Ĝ. Class i is the non-terminal Ni."""
        names = [Nonterminal(f"N{index}") for index in range(len(self.classes))]
        rules = [Rule(names[i], [token]) for i, token in self.lexical]
        rules += (Rule(names[i], [names[j], names[k]]) for i, j, k in self.binary)
        return useful_part(Grammar((names[i] for i in self.start), rules))


def build_hypothesis(components: Iterable[Iterable[Word]], sample: Sample) -> Hypothesis:
    """The last lines of Algorithm 1: [a] -> a, [uv] -> [u][v], and the classes of whole strings."""
    classes = sorted(
        (tuple(sorted(members, key=shortlex)) for members in components),
        key=lambda members: shortlex(members[0]),
    )
    class_of = {word: index for index, members in enumerate(classes) for word in members}
    start = {index for word, index in class_of.items() if word in sample.counts}
    lexical = {(index, word[0]) for word, index in class_of.items() if len(word) == 1}
    binary = {
        (index, left, right)
        for word, index in class_of.items()
        for cut in range(1, len(word))
        if (left := class_of.get(word[:cut])) is not None
        and (right := class_of.get(word[cut:])) is not None
    }
    return Hypothesis(
        tuple(classes), tuple(sorted(start)), tuple(sorted(lexical)), tuple(sorted(binary))
    )
