"""The subset property, L(Ĝ) ⊆ L(G), by the argument of Lemmas 3 to 5 (Clark 2006)."""

from paccfg_ref.learn.hypothesis import Hypothesis
from paccfg_ref.pac.congruence import Congruence
from paccfg_ref.pac.target import Target
from paccfg_ref.verify.inclusion import normal_form_inclusion
from paccfg_ref.verify.replay import replay
from paccfg_ref.verify.verdict import NEVER, Verdict, proved


def subset(target: Target, hypothesis: Hypothesis) -> Verdict:
    """If each rule respects congruence, all a class's yields are congruent to its first member.

    Failing that, the yields are searched, shortest first. Steps limit both, and no clock does.
    """
    first = [target.normal_form(members[0]) for members in hypothesis.classes]
    congruent = Congruence(target).holds
    if (
        all(target.generates(first[i]) for i in hypothesis.start)
        and all(congruent(first[i], [token]) for i, token in hypothesis.lexical)
        and all(congruent(first[i], first[j] + first[k]) for i, j, k in hypothesis.binary)
    ):
        return proved("each class holds congruent strings")
    verdict = normal_form_inclusion(hypothesis.grammar, target.language, NEVER)
    if verdict.witness:
        replay(verdict.witness, hypothesis.grammar, target.pcfg.grammar)
    return verdict
