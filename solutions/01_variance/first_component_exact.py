"""The first component is the unit eigenvector of the largest eigenvalue."""

import sympy as sp

from pcamath.authoring import Components, Exercise, Values

exercise = Exercise(
    order=60,
    title="A first component, by hand",
    kind="exact",
    lesson="01_variance#first-component",
    hints=[
        "For which numbers λ can S - λI send a vector other than zero to zero?",
        "Solve λ² - (trace S) λ + det S = 0 and take the larger root. Then solve (S - λI) w = 0.",
        "The first row of (S - λI) w = 0 gives w₂ / w₁. Pick whole numbers in that proportion, "
        "and divide both by `sp.sqrt` of the sum of their squares.",
    ],
    returns={"variance": Values(), "direction": Components()},
)


@exercise.solution
def first_component_exact() -> tuple[sp.Expr, list[sp.Expr]]:
    """Work out, on paper, the first principal component of S = [[10, 3], [3, 2]].

    Give exact values, in any form, such as sp.Rational(7, 2) or 1 / sp.sqrt(3).

    Returns:
        variance: The variance along the first component.
        direction: The component, a list of two entries. It has length 1, and either sign.
    """
    return sp.Integer(11), [3 / sp.sqrt(10), 1 / sp.sqrt(10)]


# The answer ends here. What follows is how the grader checks yours.


@exercise.alternative
def as_a_negated_column() -> tuple[int, sp.Matrix]:
    return 11, -sp.Matrix([3, 1]) * sp.sqrt(10) / 10


@exercise.mistake("smallest-first")
def smaller_root() -> tuple[int, list[sp.Expr]]:
    """Your variance or your direction belongs to the smaller eigenvalue. The first component is the
    direction of most variance.
    """
    return 1, [1 / sp.sqrt(10), -3 / sp.sqrt(10)]


@exercise.mistake("not-unit-length")
def not_scaled() -> tuple[int, list[int]]:
    """Your direction does not have length 1. Divide both entries by its length."""
    return 11, [3, 1]


@exercise.mistake("divided-by-squared-length", lesson="primer#dot-product")
def no_root() -> tuple[int, list[sp.Expr]]:
    """You divided by the squared length. The length is the root of the sum of squares."""
    return 11, [sp.Rational(3, 10), sp.Rational(1, 10)]


@exercise.mistake("column-variances")
def largest_diagonal_entry() -> tuple[int, list[int]]:
    return 10, [1, 0]
