"""A reconstruction is the mean, plus the score times the component."""

import sympy as sp

from pcamath.authoring import Exercise, Values

exercise = Exercise(
    order=50,
    title="A reconstruction, by hand",
    kind="exact",
    lesson="02_approximation#error",
    hints=[
        "What is the mean? Sketch the centred points: about which line are they symmetric?",
        "Find S and its first eigenvector w, of length 1. A point x is rebuilt as μ + zw, with the "
        "score z = (x - μ)·w. The error is (n - 1)λ₂.",
        "The centred points are ±(4, 1) and ±(1, 4), and w = (1, 1)/√2. All four lie equally far "
        "from that line, which gives you a check on the error.",
    ],
    returns={"rebuilt": Values(), "error": Values()},
)


@exercise.solution
def error_exact() -> tuple[list[sp.Expr], sp.Expr]:
    """On paper, rebuild the points (9, 5), (6, 8), (1, 3) and (4, 0) from their first component.

    Give exact values, in any form, such as sp.Rational(7, 3).

    Returns:
        rebuilt: The reconstruction of the point (9, 5), a list of two coordinates.
        error: The squared distance from each point to its reconstruction, summed over all four.
    """
    return [sp.Rational(15, 2), sp.Rational(13, 2)], sp.Integer(18)


# The answer ends here. What follows is how the grader checks yours.


Result = tuple[list[sp.Expr], sp.Expr]


@exercise.alternative
def unsimplified() -> Result:
    w = sp.Matrix([1, 1]) / sp.sqrt(2)
    return list(sp.Matrix([5, 4]) + 5 / sp.sqrt(2) * w), 4 * (3 / sp.sqrt(2)) ** 2


@exercise.mistake("mean-not-restored")
def leaves_it_centred() -> Result:
    """You did not add the mean back. That is the projection of the centred point."""
    return [sp.Rational(5, 2), sp.Rational(5, 2)], 18


@exercise.mistake("not-unit-length")
def along_one_one() -> Result:
    """You projected with a vector that does not have length 1. Divide it by its length first."""
    return [10, 9], 18


@exercise.mistake("not-centred")
def through_the_origin() -> Result:
    return [7, 7], 18


@exercise.mistake("variance-for-error")
def discarded_variance() -> Result:
    """You gave the variance discarded. The error is a sum of squares, n - 1 times as large."""
    return error_exact()[0], 6


@exercise.mistake("mean-for-sum")
def one_point() -> Result:
    """You gave the squared distance of one point, or the average. Add up all four."""
    return error_exact()[0], sp.Rational(9, 2)


@exercise.mistake("kept-for-discarded")
def what_is_kept() -> Result:
    """You gave the sum of squares that is kept. The error is the part that is discarded."""
    return error_exact()[0], 50
