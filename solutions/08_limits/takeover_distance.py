"""One point that lies far enough out takes over the first component."""

import sympy as sp

from pcamath.authoring import Exercise

exercise = Exercise(
    order=10,
    title="One point takes over",
    lesson="08_limits#one-point",
    hints=[
        "Which diagonal entry of the covariance matrix does the new point raise?",
        "The components change places when t² = N(λ₁ - λ₂), where N = (n² - 1) / n and n "
        "counts the old rows.",
        "Here n = 5 and the gap is 7 - 2. Work out t², and return `sp.sqrt` of it.",
    ],
    kind="exact",
)


@exercise.solution
def takeover_distance() -> sp.Expr:
    """Five rows have the covariance matrix [[7, 0], [0, 2]], with divisor n - 1.

    You add a sixth row at an offset of (0, t) from their mean. Work out, on paper, the t > 0 at
    which the two variances become equal. Give an exact value, in any form, such as sp.sqrt(3) / 2.
    """
    return 2 * sp.sqrt(6)


# The answer ends here. What follows is how the grader checks yours.


@exercise.alternative
def by_solving() -> sp.Expr:
    t = sp.Symbol("t", positive=True)
    return sp.solve(4 * 2 + 5 * t**2 / 6 - 4 * 7, t)[0]


@exercise.mistake("not-centred-afresh")
def old_mean() -> sp.Expr:
    """Your t² is n - 1 times the gap, as if the mean stayed put. The new row moves it, so it adds
    only n/(n + 1) of t²."""
    return sp.sqrt(20)


@exercise.mistake("new-row-counted")
def six_rows() -> sp.Expr:
    """You put n = 6. In the formula, n counts the rows before the new one is added."""
    return sp.sqrt(sp.Rational(175, 6))


@exercise.mistake("gap-ignored")
def first_variance_only() -> sp.Expr:
    """You used λ₁ for the gap. The second direction already has λ₂, and needs only λ₁ - λ₂."""
    return sp.sqrt(sp.Rational(168, 5))


@exercise.mistake("row-count-ignored")
def gap_alone() -> sp.Expr:
    """You set t² against the gap alone. One row must outweigh all n: the gap is multiplied by N."""
    return sp.sqrt(5)


@exercise.mistake("approximate-row-count")
def n_for_its_near_equal() -> sp.Expr:
    """Your t² is n times the gap. The exact factor is not n, but N = (n² - 1)/n."""
    return sp.Integer(5)


@exercise.mistake("divisor-n")
def old_rows_times_n() -> sp.Expr:
    """Your t² is n + 1 times the gap, as if the old sums of squares were nS. With divisor n - 1,
    they are (n - 1)S."""
    return sp.sqrt(30)
