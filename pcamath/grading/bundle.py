"""An exercise compiled for grading: cases and results, but no solution."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from functools import cache, cached_property
from typing import Any, NamedTuple

from pcamath.grading.cases import Case, Outcome
from pcamath.grading.catalogue import CATALOGUE, Mistake
from pcamath.grading.comparisons import BY_NAME, Comparison
from pcamath.grading.lazy import Lazy
from pcamath.grading.settings import Sheet

Outcomes = list[Outcome] | Lazy[Outcome]


class Known(NamedTuple):
    """What an answer that makes one known mistake gives on each case."""

    mistake: str
    outcomes: Outcomes


@dataclass(eq=False)
class Bundle:
    """All that it takes to grade one exercise.

    Attributes:
        sheet: What the student was given.
        cases: The calls to make.
        parameters: The names of each call's positional arguments.
        expected: The solution's outcome on each case.
        returns: How each part of a result is compared, by the part's name.
        support: Source that runs beside the answer: a driver, or implementations to test.
        driver: The driver's name in `support`, if there is one.
        checks: Source of the property checks, which run in the grader.
        check_names: Their names in `checks`.
        mistakes: The mistakes that this exercise explains in its own words.
        known: Returns the outcomes of the known mistakes. Only a wrong answer needs them.
    """

    sheet: Sheet
    cases: list[Case]
    parameters: list[str]
    expected: Outcomes
    returns: dict[str, Comparison]
    support: str
    driver: str
    checks: str
    check_names: list[str]
    mistakes: dict[str, Mistake]
    known: Callable[[], list[Known]]

    def mistake(self, mistake_id: str) -> Mistake:
        """Return a mistake, with this exercise's lesson if it has none of its own."""
        mistake = self.mistakes.get(mistake_id) or CATALOGUE[mistake_id]
        return mistake._replace(lesson=mistake.lesson or self.sheet.lesson)

    @cached_property
    def check_functions(self) -> list[Callable[..., None]]:
        """The property checks, ready to call."""
        namespace: dict[str, Any] = {"__name__": __name__}
        exec(compile(self.checks, "<check>", "exec"), namespace)
        return [namespace[name] for name in self.check_names]

    def to_data(self) -> dict[str, Any]:
        """Return everything but the sheet in a form that JSON can hold."""
        returns: dict[str, Any] = self.returns
        return {
            "cases": [case.to_data() for case in self.cases],
            "expected": list(map(_stored, self.expected)),
            "returns": {
                name: [type(rule).__name__, asdict(rule)] for name, rule in returns.items()
            },
            "mistakes": list(self.mistakes.values()),
            "known": [[name, list(map(_stored, outcomes))] for name, outcomes in self.known()],
            **{name: getattr(self, name) for name in _STORED_AS_THEY_ARE},
        }

    @classmethod
    def from_data(cls, sheet: Sheet, data: dict[str, Any]) -> "Bundle":
        """Undo `to_data`."""

        def outcomes(stored: list[Any]) -> Lazy[Outcome]:
            return Lazy(lambda index: Outcome.from_data(stored[index]), len(stored))

        return cls(
            sheet=sheet,
            cases=list(map(Case.from_data, data["cases"])),
            expected=list(map(Outcome.from_data, data["expected"])),
            returns={name: BY_NAME[kind](**rest) for name, (kind, rest) in data["returns"].items()},
            mistakes={fields[0]: Mistake(*fields) for fields in data["mistakes"]},
            known=cache(lambda: [Known(name, outcomes(each)) for name, each in data["known"]]),
            **{name: data[name] for name in _STORED_AS_THEY_ARE},
        )


def _stored(outcome: Outcome) -> Any:
    # After its first line, a problem quotes the source of the solution or of a mistake.
    return replace(outcome, problem=outcome.problem.partition("\n")[0], printed="").to_data()


_STORED_AS_THEY_ARE = ("parameters", "support", "driver", "checks", "check_names")
