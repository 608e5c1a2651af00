"""A caller's numbers, taken as they are written."""

from fractions import Fraction
from typing import TypeAlias

from paccfg_ref.errors import InputError

Number: TypeAlias = Fraction | int | float | str


def exact(number: Number) -> Fraction:
    """0.1 is one tenth, even as a float."""
    try:
        return Fraction(str(number) if isinstance(number, float) else number)
    except (ValueError, ZeroDivisionError):
        raise InputError(f"{number!r} is not a number") from None


def whole(number: Number) -> int:
    """1e4 is the integer 10000."""
    if (value := exact(number)).denominator != 1:
        raise InputError(f"{number!r} is not a whole number")
    return int(value)
