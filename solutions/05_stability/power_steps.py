"""Each step of power iteration shrinks the error by the factor λ₂ / λ₁."""

import sympy as sp

from pcamath.authoring import Equal, Exercise, Values

exercise = Exercise(
    order=40,
    title="Count the steps",
    kind="exact",
    lesson="05_stability#power-iteration",
    hints=[
        "What are the two variances, and what does one step do to each part of the vector?",
        "tan θ is the part along the second component over the part along the first. After m "
        "steps it is qᵐ tan θ₀, with q = λ₂ / λ₁.",
        "The variances go with the squares of 5 and 4, and the start has tangent 3. Work out "
        "ln(tolerance / 3) / ln q, and round up.",
    ],
    returns={"factor": Values(), "steps": Equal()},
)


@exercise.solution
def power_steps() -> tuple[sp.Expr, int]:
    """Predict power iteration on the covariance matrix of the points (±5, 0) and (0, ±4).

    It starts along (1, 3). θ is its angle to the first component. Use a calculator for logarithms.

    Returns:
        factor: What each step multiplies tan θ by, exactly, such as sp.Rational(2, 7).
        steps: The fewest steps after which tan θ is below 1/1000.
    """
    return sp.Rational(16, 25), 18


# The answer ends here. What follows is how the grader checks yours.


@exercise.alternative
def by_counting() -> tuple[float, int]:
    return 16 / 25, next(m for m in range(100) if 3 * (16 / 25) ** m < 1e-3)


@exercise.mistake("factor-of-lengths")
def not_squared() -> tuple[sp.Expr, int]:
    """You took the ratio of the lengths. The factor is a ratio of variances, their squares."""
    return sp.Rational(4, 5), 36


@exercise.mistake("steps-rounded-down")
def one_short() -> tuple[sp.Expr, int]:
    """You counted one step too few. After that many, the tangent is still above the tolerance."""
    return sp.Rational(16, 25), 17


@exercise.mistake("start-ignored")
def from_45_degrees() -> tuple[sp.Expr, int]:
    """Your count is the one for a starting tangent of 1. This start lies further from the first
    component: its tangent is the second entry over the first.
    """
    return sp.Rational(16, 25), 16


@exercise.mistake("tangent-inverted")
def from_the_other_axis() -> tuple[sp.Expr, int]:
    """You began with a tangent of 1/3. The first component is the horizontal axis, so the tangent
    is the second entry over the first."""
    return sp.Rational(16, 25), 14


@exercise.mistake("factor-inverted")
def larger_over_smaller() -> tuple[sp.Expr, int]:
    """Your factor is upside down. The tangent shrinks, so the larger variance goes below."""
    return sp.Rational(25, 16), 18
