"""A variable's unit enters its variance twice, and each of its covariances once."""

from typing import Any

import sympy as sp

from pcamath.authoring import Exercise, Values

exercise = Exercise(
    order=40,
    title="A change of units, by hand",
    kind="exact",
    lesson="04_units#units",
    hints=[
        "Which entries of S involve the length, and how many times does each involve it?",
        "The new matrix is DSD, with D = diag(10, 1). Then solve λ² - (trace) λ + det = 0.",
        "Multiply the top left entry by 10², and both covariances by 10. Then divide the larger "
        "root by the new trace, with `sp.Rational`.",
    ],
    returns={"covariance": Values(), "ratio": Values()},
)


@exercise.solution
def change_of_units() -> tuple[sp.Matrix, sp.Expr]:
    """Work out, on paper, what happens when a length goes from centimetres to millimetres.

    Some seeds' length (in cm) and mass (in mg) have S = [[1/20, 1/5], [1/5, 2]]. The lengths are
    converted to mm, and the masses stay as they are. Give exact values, such as sp.Rational(7, 2).

    Returns:
        covariance: The new covariance matrix, 2 by 2, with the length first.
        ratio: The new first component's fraction of the total variance.
    """
    return sp.Matrix([[5, 2], [2, 2]]), sp.Rational(6, 7)


# The answer ends here. What follows is how the grader checks yours.


def with_ratio(rows: list[list[Any]]) -> tuple[sp.Matrix, sp.Expr]:
    S = sp.Matrix(rows)
    return S, max(S.eigenvals()) / S.trace()


@exercise.alternative
def as_lists() -> tuple[list[list[int]], float]:
    return [[5, 2], [2, 2]], 6 / 7


@exercise.mistake("factor-not-squared")
def variance_times_ten() -> tuple[sp.Matrix, sp.Expr]:
    """You multiplied the variance by the factor once. A variance is in squared units."""
    return sp.Matrix([[sp.S.Half, 2], [2, 2]]), (5 + sp.sqrt(73)) / 10


@exercise.mistake("covariance-not-rescaled")
def diagonal_only() -> tuple[sp.Matrix, sp.Expr]:
    """You rescaled only the variance. Each covariance with the length picks up the factor too."""
    return with_ratio([[5, sp.Rational(1, 5)], [sp.Rational(1, 5), 2]])


@exercise.mistake("column-variances")
def share_of_the_first_column() -> tuple[sp.Matrix, sp.Expr]:
    return sp.Matrix([[5, 2], [2, 2]]), sp.Rational(5, 7)


@exercise.mistake("covariance-factor-squared")
def both_factors() -> tuple[sp.Matrix, sp.Expr]:
    """You multiplied the covariances by the factor twice. Each involves the length only once."""
    return with_ratio([[5, 20], [20, 2]])


@exercise.mistake("variances-for-ratios", lesson="04_units#ratio")
def not_divided() -> tuple[sp.Matrix, sp.Expr]:
    """Your ratio is the first component's variance, alone or over the second's. Divide that
    variance by the new trace.
    """
    return sp.Matrix([[5, 2], [2, 2]]), sp.Integer(6)
