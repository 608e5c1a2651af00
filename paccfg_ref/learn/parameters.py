"""PACCFG's parameters, and the thresholds that follow from them."""

from fractions import Fraction
from typing import Literal, TypeAlias, get_args

import attrs

from paccfg_ref.errors import InputError
from paccfg_ref.probability.exact import exact

Variant: TypeAlias = Literal["clark", "slides"]
"""`clark` is the paper's Algorithm 1; `slides` is Luque's 2009 reading of the paper's prose."""

INDEXED_NU = Fraction(7, 2)
"""Up to this ν, neighbours are found through a shared context. Above it, all pairs are tried."""


@attrs.frozen
class Parameters:
    m0: int
    nu: Fraction = attrs.field(converter=exact)
    mu2: Fraction = attrs.field(converter=exact)
    variant: Variant = "clark"

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.m0, int) or self.m0 < 1:
            raise InputError(f"m0 must be a whole number, at least 1, not {self.m0}")
        if self.nu <= 0:
            raise InputError(f"nu must be above 0, not {self.nu}")
        if not 0 < self.mu2 <= 1:
            raise InputError(f"mu2 must be above 0 and at most 1, not {self.mu2}")
        if self.variant not in get_args(Variant):
            raise InputError(f"the variant must be clark or slides, not {self.variant!r}")

    @property
    def mu3(self) -> Fraction:
        """Equation 6."""
        return self.nu * self.mu2 / 16

    @property
    def heavy_mass(self) -> Fraction:
        """Lighter contexts can neither break an edge nor help to find one: see `SubstringGraph`."""
        radius = 2 * self.mu3
        return min(radius, self.mu2 / 2 - radius) if self.nu <= INDEXED_NU else radius
