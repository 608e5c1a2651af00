"""What all grammar readers share: places, repeated rules, and the checks on weights."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Generic, NamedTuple, TypeVar

import attrs

from paccfg_ref import limits
from paccfg_ref.errors import InputError, Place
from paccfg_ref.formats.writing import rule_text, symbol_text
from paccfg_ref.grammar.rules import Grammar, Nonterminal, Rule
from paccfg_ref.probability.pcfg import PCFG

T = TypeVar("T", Rule, Nonterminal)

TOLERANCE, ROUNDING = Fraction(1, 100), Fraction(1, 10**9)


@attrs.frozen
class GrammarFile:
    """A grammar as read. `notes` are for the user, and any verdict must carry the `caveat`."""

    name: str
    grammar: Grammar
    pcfg: PCFG | None = None
    notes: tuple[str, ...] = ()
    caveat: str | None = None


class Entry(NamedTuple, Generic[T]):
    """One mention of a rule or of a start symbol."""

    item: T
    weight: Fraction | None = None
    place: Place | None = None


def assemble(
    name: str, start: Sequence[Entry[Nonterminal]], rules: Sequence[Entry[Rule]]
) -> GrammarFile:
    """The grammar, and its PCFG if there are weights. Start symbols without any weigh the same."""
    limits.RULES.check(len(rules))
    grammar = Grammar((entry.item for entry in start), (entry.item for entry in rules))
    notes = []
    seen: set[Rule] = set()
    for rule, weight, place in rules:
        if rule in seen:
            effect = "it counts once" if weight is None else "its weights add"
            notes.append(f"{place or name}: the rule {rule_text(rule)} is repeated; {effect}")
        seen.add(rule)
    given: list[Entry[Rule] | Entry[Nonterminal]] = [*rules]
    if any(entry.weight is not None for entry in start):
        given += start
    if all(entry.weight is None for entry in given):
        return GrammarFile(name, grammar, None, tuple(notes))
    notes += _check_weights(name, given)
    pcfg = PCFG.normalised(_totals(rules), _totals(start))
    return GrammarFile(name, grammar, pcfg, tuple(notes))


def _totals(entries: Iterable[Entry[T]]) -> dict[T, Fraction | int]:
    totals: dict[T, Fraction | int] = {}
    for item, weight, _ in entries:
        totals[item] = 1 if weight is None else totals.get(item, 0) + weight
    return totals


def _check_weights(name: str, entries: Iterable[Entry[Rule] | Entry[Nonterminal]]) -> list[str]:
    sums: dict[Nonterminal | None, Fraction] = defaultdict(Fraction)
    places: dict[Nonterminal | None, Place | None] = {}
    for item, weight, place in entries:
        if weight is None or not 0 < weight <= 1 + TOLERANCE:
            shown = rule_text(item) if isinstance(item, Rule) else symbol_text(item)
            if weight is None:
                hint = "give a weight to every rule or to none"
                raise InputError(f"{shown} has no weight, though others have", place, hint)
            raise InputError(f"the weight of {shown} is {weight}, not in (0, 1]", place)
        owner = item.lhs if isinstance(item, Rule) else None
        sums[owner] += weight
        places.setdefault(owner, place)
        limits.DIGITS.check(sums[owner].denominator.bit_length() * 3 // 10, "round the weights")
    notes = []
    for owner, total in sums.items():
        if abs(total - 1) > ROUNDING:
            whose = symbol_text(owner) if owner else "the start symbols"
            fact = f"the weights of {whose} sum to {float(total):.10g}"
            if abs(total - 1) > TOLERANCE:
                raise InputError(f"{fact}, not 1", places[owner])
            notes.append(f"{places[owner] or name}: {fact}, and are rescaled")
    return notes


def nearest(name: str, names: Iterable[str]) -> str:
    """The opening of a hint, if one of the names is close to this one."""
    from difflib import get_close_matches

    folded = {other.lower()[:50]: other for other in names}
    close = get_close_matches(name.lower()[:50], folded, n=1, cutoff=0.5)
    return f"did you mean {folded[close[0]]}? If not, " if close else ""
