"""The strings of a language, lazily: shortest first, then by token, each once."""

from collections.abc import Callable, Generator, Iterator
from itertools import count, takewhile
from typing import TypeAlias

from paccfg_ref import limits
from paccfg_ref.grammar import analysis
from paccfg_ref.grammar.graphs import evaluate, reachable
from paccfg_ref.grammar.rules import Form, Grammar, Symbol, Terminal, Word

Request: TypeAlias = tuple[Form, int, bool]
"""A form, a length, and whether two or more of the form's symbols must contribute tokens."""


class Yields:
    """The strings of each length, worked out on demand. `tick` is told of each batch of tokens."""

    def __init__(self, grammar: Grammar, tick: Callable[[int], None] = limits.ENUMERATION.check):
        self.grammar = analysis.useful_part(grammar)
        self._nullable = analysis.nullable_symbols(self.grammar)
        self._units = analysis.unit_graph(self.grammar)
        self._shortest = analysis.shortest_lengths(self.grammar)
        self.shortest = min((self._shortest[symbol] for symbol in self.grammar.start), default=0)
        self._longest = analysis.longest_lengths(self.grammar)
        self._memo: dict[Request, set[Word]] = {}
        self._tick = tick
        self._held = 0

    def of_length(self, length: int, root: Symbol | None = None) -> list[Word]:
        """The sorted yields of one useful symbol, or else of all the start symbols."""
        words: set[Word] = set()
        for symbol in self.grammar.start if root is None else [root]:
            words |= evaluate(((symbol,), length, False), self._define, self._memo)
        return sorted(words)

    def _lengths(self, form: Form, most: int) -> range:
        longest = sum(self._longest.get(symbol, most) for symbol in form)
        return range(sum(self._shortest[symbol] for symbol in form), min(most, longest) + 1)

    def _hold(self, strings: int, length: int) -> None:
        self._held += strings * length + 20  # a set, even an empty one, takes room too
        self._tick(self._held)

    def _define(self, request: Request) -> Generator[Request, set[Word], set[Word]]:
        """Strings that two symbols share come from shorter ones, so no cycle is ever followed."""
        form, length, shared = request
        words: set[Word] = set()
        if length not in self._lengths(form, length):
            self._hold(0, length)
        elif length == 0:
            words.add(())
        elif shared:
            head, tail = form[:1], form[1:]
            heads, tails = self._lengths(head, length - 1), self._lengths(tail, length - 1)
            for cut in range(
                max(heads.start, length - tails.stop + 1), min(heads.stop, length - tails.start + 1)
            ):
                if (rights := (yield tail, length - cut, False)) and (
                    lefts := (yield head, cut, False)
                ):
                    self._hold(len(lefts) * len(rights), length)
                    words.update([left + right for left in lefts for right in rights])
            if head[0] in self._nullable:
                words |= yield tail, length, True
        else:
            lone = analysis.lone_children(form, self._nullable)
            parts = [form]
            for symbol in reachable(lone, self._units.__getitem__):
                parts += (rule.rhs for rule in self.grammar.rules_of[symbol])
                if isinstance(symbol, Terminal) and length == 1:
                    words.add((symbol.name,))
            for part in parts:
                if len(part) > 1:
                    words |= yield part, length, True
        return words


def enumerate_strings(grammar: Grammar, max_length: int | None = None) -> Iterator[Word]:
    """The language in canonical order. It ends at `max_length`, or where the language does."""
    yields = Yields(grammar)
    ends = [end for end in (max_length, analysis.longest_string(yields.grammar)) if end is not None]
    for length in takewhile(lambda n: all(n <= end for end in ends), count(yields.shortest)):
        limits.ENUMERATION.check(length)
        yield from yields.of_length(length)
