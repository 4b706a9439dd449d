"""An exception is shown at the part of the line that raised it, with its operands and its cause."""

import pytest


def covariance(*lines):
    start = "def covariance(X):\n    n = len(X)\n    C = X - X.mean(axis=0)\n"
    return start + "".join(f"    {line}\n" for line in lines)


def marked(message):
    """Return the text that stands above the carets."""
    lines = message.splitlines()
    [at] = [index for index, line in enumerate(lines) if set(line.strip()) == {"^"}]
    return "".join(a for a, b in zip(lines[at - 1], lines[at], strict=False) if b == "^")


@pytest.mark.parametrize(
    ("line", "part", "words"),
    [
        (
            "return C.T * C / (n - 1)",
            "C.T * C",
            "`C.T` has shape (2, 3) and `C` has shape (3, 2). `*`",
        ),
        ("λ = 'é' and C.T * C", "C.T * C", "the matrix product is `@`"),
        ("return 1 + C ^ 2", "1 + C ^ 2", "`^` is not a power"),
        ("return X - X.mean", "X - X.mean", "only when it is called"),
        ("return X - X.mean(axis=1)", "X - X.mean(axis=1)", "is as long as `X` has rows"),
        ("return C @ C", "C @ C", "of length 2, with the first on its right, of length 3"),
        ("if C > 0: pass", "C > 0", "need one truth value"),
        ("u, s = np.linalg.svd(C)", "u, s = np.linalg.svd(C)", "is a tuple of 3 items"),
        ("return 2 * C[n, 0]", "C[n, 0]", "`n` is the integer 3. There is no such entry"),
        ("C[n / 3] = 0", "C[n / 3] = 0", "`n / 3` is the float 1.0. An index must be an integer"),
        ("return c.T @ C", "c", "Did you mean `C`?"),
        ("return math.pi", "math", "it needs `import math`"),
        ("return sqrt(C)", "sqrt", "there is `np.sqrt`"),
        ("return np.linalg.eigvalh(C)", "np.linalg.eigvalh", "Did you mean `eigvalsh`?"),
        ("return C.tolist().T", "C.tolist().T", "Arrays have `.T`, but a list does not"),
        ("return X.shape(0)", "X.shape(0)", "`X.shape` is not a function"),
        ("return np.norm(C)", "np.norm", "There is `np.linalg.norm`"),
        ("return np.sum(C, 1.0)", "np.sum(C, 1.0)", "`1.0` is the float 1.0. An integer is needed"),
        ("return C[1 + 2e-16]", "C[1 + 2e-16]", "is the float 1.0000000000000002."),
        ("return np.zeros(n, n)", "np.zeros(n, n)", "A shape is one argument"),
        ("return C.sort()[0]", "C.sort()[0]", "`C.sort()` is None"),
        ("return [row[5] for row in C]", "row[5]", "`row` has shape (2,)"),
        ("return C[:[0, 1]]", "C[:[0, 1]]", "2 items. The bounds of a slice"),
        ("return C[:, 0] * C", "C[:, 0] * C", "is as long as `C` has rows"),
        ("return C.diag()", "C.diag", "Did you mean `diagonal`?"),
        ("return np.min(n, 2)", "np.min(n, 2)", "takes an axis second"),
        ("return C @ np.linalg.eigh(C.T @ C)", "C @ np.linalg.eigh(C.T @ C)", "different shapes"),
        ("return [n] & [2]", "[n] & [2]", "join sets"),
        ("for a, b in C, X: pass", "C, X", "2 names to fill in one turn of the loop"),
        ("return (C.T\n        * C)", "C.T", "the matrix product"),
    ],
)
def test_a_beginners_exception_is_explained(verdict_on, line, part, words):
    verdict = verdict_on("covariance", covariance(line))
    assert (verdict.status, marked(verdict.message)) == ("error", part)
    assert words in verdict.message
    assert 5 in verdict.lines


def test_the_operands_are_those_that_were_used(verdict_on):
    source = covariance("parts = [C, C.T, n]", "parts.pop()", "return parts.pop() + parts.pop()")
    assert (
        "has shape (2, 3) and `parts.pop()` has shape (3, 2)"
        in verdict_on("covariance", source).message
    )


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("X - self.mean_", "X - mean_", "its methods reach as `self.mean_`"),
        ("self.mean_ = X", "mean_ = X", "sets `mean_` without `self.`"),
        ("self.components_ = Vt", "components_ = Vt", "sets `components_` without `self.`"),
        ("def fit(self, X", "def fit(X", "has no `self` to take it"),
    ],
)
def test_a_missing_self(verdict_on, course, old, new, words):
    source = course.solution("estimator_fit").replace(old, new)
    line = 2 + source[: source.index(new)].count("\n")
    verdict = verdict_on("estimator_fit", source)
    assert words in verdict.message
    assert verdict.lines[0] == line


def test_a_syntax_error_is_marked(verdict_on):
    verdict = verdict_on("covariance", covariance("return (C.T @ C / (n - 1)"))
    assert (marked(verdict.message), verdict.lines) == ("(", (5,))


def test_a_value_error_that_the_student_raises_gets_no_invented_cause(verdict_on):
    verdict = verdict_on("covariance", covariance("raise ValueError('must be square')"))
    assert "needs a square matrix" not in verdict.message
