"""The arithmetic of the proofs, over the real numbers.

A norm is a maximum over contexts, so a lemma about norms speaks of the few contexts that attain
them. `cu` and `eu` are the true and the empirical mass of u in one context.
"""

from proofs_checks.claims import COUNTEREXAMPLE, FAILS, HOLDS, Z3, claim, follows

REALS = "nu mu2 mu3 cu cv eu ev norm_u norm_v top_cu top_cv top_eu top_ev"


def near(x, y, limit="mu3"):
    return f"(and (< (- {x} {y}) {limit}) (< (- {y} {x}) {limit}))"


def apart(x, y, limit):
    return f"(or (>= (- {x} {y}) {limit}) (>= (- {y} {x}) {limit}))"


def good_and_peaked(constant, most_nu):
    """Each of u and v is estimated within μ3, here and in its heaviest empirical context."""
    each = (
        f"(<= 0 c{x} norm_{x} 1) (<= 0 e{x} top_e{x} 1) (<= 0 top_c{x} norm_{x})"
        f"{near(f'c{x}', f'e{x}')} {near(f'top_c{x}', f'top_e{x}')} (> (* 2 top_e{x}) mu2)"
        for x in "uv"
    )
    return (
        f"(< 0 nu) (<= nu {most_nu}) (< 0 mu2 1) (= (* {constant} mu3) (* nu mu2)) {''.join(each)}"
    )


def no_edge_when_separated(constant, most_nu):
    """In the context where u and v differ most, they are ν·min(‖C_u‖, ‖C_v‖) apart."""
    separated = f"(<= norm_u norm_v) {apart('cu', 'cv', '(* nu norm_u)')}"
    no_edge = "(or (> (- eu ev) (* 2 mu3)) (> (- ev eu) (* 2 mu3)))"
    return follows(REALS, good_and_peaked(constant, most_nu) + separated, no_edge)


@claim("paper, Prop. 6", HOLDS, Z3)
def test_true_norm_is_large():
    """On a good sample, ‖Ĉ_u‖ > μ2/2 implies ‖C_u‖ > μ2/4, if ν ≤ 4."""
    return follows(REALS, good_and_peaked(16, 4), "(> (* 4 norm_u) mu2)")


@claim("paper, Prop. 6", HOLDS, Z3)
def test_edge_implies_congruence():
    """On a good sample, strings that are not congruent get no edge, if ν ≤ 4."""
    return no_edge_when_separated(16, 4)


@claim("paper, Prop. 6, which sets no limit", FAILS, COUNTEREXAMPLE)
def test_any_nu_will_do():
    """That arithmetic goes through for larger ν too, such as 4.01."""
    return no_edge_when_separated(16, 4.01)


@claim("ours", HOLDS, Z3)
def test_constant_ten():
    """For ν ≤ 1, it goes through with μ3 = νμ2/10 in place of νμ2/16."""
    return no_edge_when_separated(10, 1)


@claim("nobody claims it", FAILS, COUNTEREXAMPLE)
def test_constant_below_ten():
    """For ν ≤ 1, it goes through with μ3 = νμ2/9.9."""
    return no_edge_when_separated(9.9, 1)


@claim("paper, Prop. 6", HOLDS, Z3)
def test_equal_distributions_get_an_edge():
    """On a good sample, members of U_c with C_u = C_v get an edge."""
    return follows(REALS, good_and_peaked(16, 4) + "(= cu cv)", near("eu", "ev", "(* 2 mu3)"))


@claim("paper, section 3", HOLDS, Z3)
def test_substitutable_means_nu_one():
    """A substitutable language is 1-separable: strings that share no context are a norm apart."""
    heaviest_of_u = "(< 0 norm_u) (< 0 norm_v) (= cu norm_u) (<= 0 cv) (= (* cu cv) 0)"
    smaller = "(ite (< norm_u norm_v) norm_u norm_v)"
    return follows(REALS, heaviest_of_u, apart("cu", "cv", smaller))


@claim("slides; paper, 2.3", HOLDS, Z3)
def test_zero_distance():
    """‖F1 − F2‖ = 0 implies F1 = F2. (The slide leaves out the "= 0".)"""
    return follows("f g norm", "(<= (- f g) norm) (<= (- g f) norm) (= norm 0)", "(= f g)")


@claim("paper, Prop. 2", HOLDS, Z3)
def test_markov_step():
    """If a count has a mean of at most NL, it exceeds NL/δ1 with a probability below δ1."""
    mean = "(<= (+ (* risk above) (* (- 1 risk) below)) NL) (> (* above delta1) NL) (<= 0 below)"
    premises = f"(< 0 delta1 1) (< 0 NL) (<= 0 risk 1) {mean}"
    return follows("risk above below NL delta1", premises, "(< risk delta1)")


@claim("paper, Props. 3, 4", HOLDS, Z3)
def test_chernoff_step():
    """A string of probability μ1^l·ε2 is expected 2·m0 times, so that Chernoff's exponent is
    at least ln(p/δ1)."""
    premises = """(< 0 power) (< 0 epsilon2) (= (* M power epsilon2) 2) (>= N (* m0 M))
        (>= chance (* power epsilon2)) (>= m0 (* 4 logarithm)) (> logarithm 0)"""
    conclusion = "(and (>= (* N chance) (* 2 m0)) (>= (* N chance) (* 8 logarithm)))"
    return follows("power epsilon2 M N m0 chance logarithm", premises, conclusion)


@claim("paper, Prop. 5", HOLDS, Z3)
def test_union_over_substrings():
    """If each frequent substring is misjudged with probability δ2, some is with at most δ1."""
    premises = """(< 0 delta1) (< 0 L) (< 0 M) (< 0 m0) (<= 0 frequent) (= N (* m0 M))
        (= (* delta2 L M) (* delta1 delta1)) (<= (* frequent m0 delta1) (* N L))"""
    return follows("delta1 delta2 L M N m0 frequent", premises, "(<= (* frequent delta2) delta1)")


@claim("paper, Props. 3, 4, 7", HOLDS, Z3)
def test_union_over_propositions():
    """δ1 = δ/4 pays for the length, all p rules, all n ≤ p start symbols and the estimates."""
    premises = """(< 0 delta 1) (= (* 4 delta1) delta) (<= 1 n p) (<= 0 each) (<= (* each p) delta1)
        (<= 0 long) (< long delta1) (<= 0 misjudged delta1)"""
    conclusion = "(< (+ long (* p each) (* n each) misjudged) delta)"
    return follows("delta delta1 n p each long misjudged", premises, conclusion)


@claim("paper, Lemma 6", HOLDS, Z3)
def test_error_budget():
    """The rules and start symbols that are not ε2-frequent together weigh less than ε."""
    # Each weighs at most ε2. Either one start symbol is frequent, or the rare ones weigh 1.
    premises = """(< 0 epsilon 1) (<= 1 n) (<= 1 p) (= (* epsilon2 (+ p n)) epsilon)
        (<= 0 rules (* p epsilon2)) (<= 0 rare n) (<= 0 starts (* rare epsilon2))
        (or (<= rare (- n 1)) (= starts 1))"""
    return follows(
        "epsilon epsilon2 n p rules rare starts", premises, "(< (+ rules starts) epsilon)"
    )
