"""Clark's bound on the sample size (2006, equations 5 to 12), with natural logarithms."""

from fractions import Fraction
from functools import cached_property
from math import ceil, floor

import attrs

from paccfg_ref import limits
from paccfg_ref.errors import InputError
from paccfg_ref.learn.parameters import Parameters, Variant
from paccfg_ref.pac.intervals import Direction, ln, power, settled
from paccfg_ref.pac.separation import Separation, estimate_nu
from paccfg_ref.pac.target import Target
from paccfg_ref.probability.exact import Number, exact


def require_chance(name: str, value: Fraction) -> None:
    if not 0 < value < 1:
        raise InputError(f"{name} must lie strictly between 0 and 1, not {value}")


@attrs.frozen(kw_only=True)
class Bound:
    """The paper's quantities, under its names. `separation` is there if ν is an estimate."""

    epsilon: Fraction = attrs.field(converter=exact)
    delta: Fraction = attrs.field(converter=exact)
    mu1: Fraction = attrs.field(converter=exact)
    mu2: Fraction = attrs.field(converter=exact)
    nu: Fraction = attrs.field(converter=exact)
    L: Fraction = attrs.field(converter=exact)
    n: int
    p: int
    l: int
    separation: Separation | None = None

    def __attrs_post_init__(self) -> None:
        for name in ("epsilon", "delta", "mu1", "mu2"):
            require_chance(name, getattr(self, name))
        for name in ("L", "n", "p", "l"):
            if (value := getattr(self, name)) < 1:
                raise InputError(f"{name} must be at least 1, not {value}")
        if not 0 < self.nu <= 4:
            raise InputError(f"nu must be above 0, and for Proposition 6 at most 4, not {self.nu}")
        digits = self.l * ln(1 / self.mu1, floor, 20 + self.l.bit_length()) / Fraction("2.31")
        limits.DIGITS.check(floor(digits), "give a mu1 closer to 1, since M grows as 1/mu1^l")

    @property
    def epsilon2(self) -> Fraction:
        return self.epsilon / (self.p + self.n)

    @property
    def mu3(self) -> Fraction:
        return Parameters(1, self.nu, self.mu2).mu3

    @property
    def delta1(self) -> Fraction:
        return self.delta / 4

    def M(self, direction: Direction = ceil, digits: int = 40) -> Fraction:
        """Equation 7. Where μ1^l is too long to hold, it is rounded in the given direction."""
        return 2 * power(1 / self.mu1, self.l, direction, digits) / self.epsilon2

    @cached_property
    def m0(self) -> int:
        """Equation 11, rounded up."""

        def threshold(direction: Direction, digits: int) -> int:
            mu3, delta2 = self.mu3, self.delta1**2 / (self.L * self.M(direction, digits))
            terms = (
                ln(8 / (mu3 * delta2), direction, digits) / (2 * mu3**2),
                ln(128 / (delta2 * mu3), direction, digits) / mu3,
                4 * ln(self.p / self.delta1, direction, digits),
            )
            return ceil(max(terms))

        return settled(threshold)

    @cached_property
    def N(self) -> int:
        """Equation 12, rounded up."""
        return settled(lambda direction, digits: ceil(self.m0 * self.M(direction, digits)))

    def parameters(self, variant: Variant = "clark") -> Parameters:
        return Parameters(self.m0, self.nu, self.mu2, variant)


def bound_of(
    target: Target, epsilon: Number = "0.05", delta: Number = "0.05", **given: Number
) -> Bound:
    """Any of mu1, mu2, nu, L, n, p and l may be given. The rest are worked out from the target.

    μ1 and μ2 must be strictly below their suprema. They are the nearest such short decimals.
    """
    values = {name: exact(value) for name, value in given.items()}
    n, p, l = (int(values.pop(name, size)) for name, size in _sizes(target).items())
    separation = None if "nu" in values else estimate_nu(target)
    if separation:
        values["nu"] = separation.nu
    if "mu1" not in values:
        values["mu1"] = _just_below(target.mu1_supremum, 2 + len(str(l)))
    if "mu2" not in values:
        values["mu2"] = _just_below(target.mu2_supremum, 3)
    if "L" not in values:
        values["L"] = target.least_L
    return Bound(epsilon=epsilon, delta=delta, n=n, p=p, l=l, separation=separation, **values)


def unmet_premises(target: Target, bound: Bound) -> list[str]:
    """The given parameters that the target is known not to have."""
    suprema = {"mu1": target.mu1_supremum, "mu2": target.mu2_supremum}
    least = {"L": target.least_L, **_sizes(target)}
    return [
        *(f"{name} is not below {x}" for name, x in suprema.items() if getattr(bound, name) >= x),
        *(f"{name} is less than {x}" for name, x in least.items() if getattr(bound, name) < x),
    ]


def _sizes(target: Target) -> dict[str, int]:
    grammar = target.pcfg.grammar
    longest = max(len(rule.rhs) for rule in grammar.rules)
    return {"n": len(grammar.nonterminals), "p": len(grammar.rules), "l": longest}


def _just_below(supremum: Fraction, digits: int) -> Fraction:
    """The greatest decimal of so many significant digits that is less than the supremum."""
    scale = 10**digits
    while supremum * scale <= 10 ** (digits - 1):
        scale *= 10
    return Fraction(ceil(supremum * scale) - 1, scale)
