"""The main theorem as an experiment: draw, learn, check the subset property, measure the error."""

from collections.abc import Iterable
from functools import partial
from math import log

from paccfg_ref import limits
from paccfg_ref.errors import InputError, LimitError
from paccfg_ref.learn.paccfg import paccfg
from paccfg_ref.learn.parameters import Parameters
from paccfg_ref.pac.bound import Bound
from paccfg_ref.pac.error import error
from paccfg_ref.pac.subset import subset
from paccfg_ref.pac.target import Target
from paccfg_ref.pac.trials import Outcome, Plan, Trial
from paccfg_ref.probability.drawing import LARGEST_SAMPLE, draw
from paccfg_ref.probability.exact import whole
from paccfg_ref.probability.pcfg import PCFG
from paccfg_ref.verify.witnesses import ExtraString

DEFAULT_PLAN = Plan()


def experiment(
    target: Target,
    bound: Bound,
    plan: Plan = DEFAULT_PLAN,
    sizes: Iterable[int] = (),
    parameters: Parameters | None = None,
) -> list[Outcome]:
    """An outcome for each size, smallest first. The defaults are the bound's N and parameters."""
    sizes = sorted(set(map(whole, sizes))) or [bound.N]
    if sizes[0] < 1:
        raise InputError(f"a sample must have at least one string, not {sizes[0]}")
    if (largest := largest_sample(target.pcfg, sizes[-1])) < sizes[-1]:
        raise LimitError(
            f"a sample of {sizes[-1]:,} strings would not fit; about {largest:,} would",
            hint=f"give --sizes {largest}, or raise {limits.DISTINCT_STRINGS.variable} "
            f"and {limits.SAMPLE_TOKENS.variable}",
        )
    one = partial(trial, target, parameters or bound.parameters())
    return [Outcome(size, bound.epsilon, bound.delta, plan.run(one, size)) for size in sizes]


def trial(target: Target, parameters: Parameters, size: int, seed: int) -> Trial:
    hypothesis = paccfg(draw(target.pcfg, size, seed), parameters).hypothesis
    verdict = subset(target, hypothesis)
    extra = verdict.witness.string if isinstance(verdict.witness, ExtraString) else None
    lost = error(target, hypothesis)
    return Trial(seed, lost, verdict.status, verdict.method, verdict.bound, extra)


def largest_sample(pcfg: PCFG, wanted: int) -> int:
    """`wanted` if it should fit the limits on distinct strings, and otherwise a size that should.

    Ever larger pilot samples are drawn until one fills a fiftieth of the room. The room that a
    sample takes grows about as a power of its size, which the last two pilots show.
    """
    size, before, filled, distinct = 1, 0.0, 0.0, 0
    while size < min(wanted, LARGEST_SAMPLE) and (filled < 0.02 or distinct < 1000):
        try:
            words = draw(pcfg, larger := min(8 * size, wanted, LARGEST_SAMPLE), seed=0).counts
        except LimitError:
            if not distinct:  # the strings are too long, however few
                raise
            return size
        growth, size, before, distinct = larger / size, larger, filled, len(words)
        filled = max(
            distinct / limits.DISTINCT_STRINGS.value,
            sum(map(len, words)) / limits.SAMPLE_TOKENS.value,
        )
    if size >= min(wanted, LARGEST_SAMPLE):
        return size
    exponent = min(1, max(0.05, log(filled / before) / log(growth)))
    reach = min(LARGEST_SAMPLE, size * filled ** (-1 / exponent))
    return wanted if wanted <= reach else int(float(f"{reach / 2:.0e}"))
