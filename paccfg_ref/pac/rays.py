"""The smallest PAC learner, from Luque's slides: the ray r_θ holds the numbers from θ upwards."""

import random
from collections.abc import Iterable
from fractions import Fraction
from functools import partial
from math import ceil

from paccfg_ref.pac.bound import require_chance
from paccfg_ref.pac.intervals import Direction, Interval, ln, power, settled
from paccfg_ref.pac.trials import Outcome, Plan, Trial
from paccfg_ref.probability.exact import Number, exact


def learn_ray(examples: Iterable[tuple[Fraction, bool]]) -> Fraction | None:
    """The least positive example, or None for the empty concept."""
    return min((x for x, positive in examples if positive), default=None)


def ray_bound(epsilon: Number, delta: Number) -> int:
    """m0 = ⌈ln δ / ln(1 − ε)⌉, which is the least m with (1 − ε)^m ≤ δ."""
    require_chance("epsilon", exact(epsilon))
    require_chance("delta", exact(delta))

    def least(direction: Direction, digits: int) -> int:
        def enough(m: int) -> bool:
            return power(1 - exact(epsilon), m, direction, digits) <= exact(delta)

        low, high = 0, ceil(ln(1 / exact(delta), ceil, 2) / exact(epsilon))
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (low, middle) if enough(middle) else (middle, high)
        return high

    return settled(least)


def ray_trial(theta: Fraction, size: int, seed: int) -> Trial:
    """Learn r_θ from numbers that are uniform between 0 and 1."""
    source = random.Random(seed)
    points = (Fraction(source.random()) for _ in range(size))
    found = learn_ray((x, x >= theta) for x in points)
    edge = Fraction(1) if found is None else found
    lost = abs(edge - theta)
    return Trial(seed, Interval(lost, lost), "proved" if edge >= theta else "refuted", "comparison")


def ray_experiment(
    theta: Number, epsilon: Number, delta: Number, plan: Plan, size: int | None = None
) -> Outcome:
    """By default the size is the bound's own."""
    require_chance("theta", exact(theta))
    m0 = ray_bound(epsilon, delta)
    size = m0 if size is None else size
    trials = plan.run(partial(ray_trial, exact(theta)), size)
    return Outcome(size, exact(epsilon), exact(delta), trials)
