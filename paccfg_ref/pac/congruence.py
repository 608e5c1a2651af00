"""Syntactic congruence in a UNTS language: a proof for all contexts, or one that separates.

Let l u r be a sentential form, with l, u and r irreducible. Unless it is a start symbol, it holds
a right-hand side that sticks out of u, by some x and y. So every context of u is one of v if that
is so for the normal forms of each x u y and x v y. These pairs have smaller trees: by induction,
a closed set of pairs in which u is a start symbol only where v is one is a proof.
"""

from collections import deque
from collections.abc import Iterator
from typing import TypeAlias

from paccfg_ref.grammar.rules import Form
from paccfg_ref.pac.target import Target
from paccfg_ref.probability.contexts import Text

Pair: TypeAlias = tuple[Form, Form]

EFFORT = 200_000
"""The symbols to reduce before one question is left open."""


class Congruence:
    """It remembers the pairs that it has proved."""

    def __init__(self, target: Target) -> None:
        self.target = target
        self._proved: set[Pair] = set()

    def holds(self, u: Text, v: Text) -> bool | None:
        """Whether u ≡ v, or None if the search gave out."""
        found = self.search(u, v)
        return False if isinstance(found, tuple) else found

    def search(self, u: Text, v: Text) -> Pair | bool | None:
        """A context, as two forms, of just one of u and v; or True if u ≡ v; or else None."""
        normal_form, generates = self.target.normal_form, self.target.generates
        one, other = normal_form(u), normal_form(v)
        if one == other or (one, other) in self._proved:
            return True
        contexts: dict[Pair, Pair] = {(one, other): ((), ()), (other, one): ((), ())}
        pending, spent = deque(contexts), 0
        while pending:
            one, other = pair = pending.popleft()
            left, right = contexts[pair]
            if generates(one) != generates(other):
                return left, right
            for x, y in self._overhangs(one):
                if (spent := spent + len(x) + len(one) + len(other) + len(y)) > EFFORT:
                    return None
                wider = normal_form(x + one + y), normal_form(x + other + y)
                if wider[0] != wider[1] and wider not in contexts and wider not in self._proved:
                    contexts[wider] = x + left, right + y
                    pending.append(wider)
        self._proved.update(contexts)
        return True

    def _overhangs(self, form: Form) -> Iterator[Pair]:
        """Each way to lay a right-hand side over the first or last symbol of the form."""
        for end in (0, len(form) - 1):
            for rule, position in self.target.pcfg.grammar.uses_of.get(form[end], ()):
                before, skipped = max(0, position - end), max(0, end - position)
                shared = min(len(rule.rhs) - before, len(form) - skipped)
                if rule.rhs[before : before + shared] == form[skipped : skipped + shared]:
                    yield rule.rhs[:before], rule.rhs[before + shared :]
