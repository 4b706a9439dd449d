"""From an exercise file and a seed to a bundle."""

import inspect
import traceback
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from pcamath.errors import InputError
from pcamath.grading.bundle import Bundle, Known
from pcamath.grading.cases import Case, Outcome
from pcamath.grading.catalogue import CATALOGUE
from pcamath.grading.comparisons import Comparison
from pcamath.grading.excerpts import ExerciseFile
from pcamath.grading.exercise import Exercise
from pcamath.grading.header import read_text
from pcamath.grading.lazy import Lazy
from pcamath.grading.running import call, load_driver
from pcamath.grading.settings import Sheet

_REQUIRED = {
    "function": ["cases"],
    "class": ["cases", "driver"],
    "repair": ["cases", "starter"],
    "test": ["correct", "flawed"],
}


def load_exercise(path: Path) -> Exercise:
    """Run an exercise file, and return the object that it builds."""
    namespace: dict[str, Any] = {"__name__": __name__, "__file__": str(path)}
    with _blamed_on(path):
        exec(compile(read_text(path), str(path), "exec", dont_inherit=True), namespace)
    exercise: Exercise = namespace["exercise"]
    return exercise


def compile_bundle(sheet: Sheet, file: ExerciseFile, seed: int) -> Bundle:
    """Make the cases for this seed. The solution runs on each when its outcome is read.

    Raises:
        InputError: Naming the file and what to fix.
    """
    exercise = load_exercise(file.path)
    roles = exercise._roles
    support = file.for_students("driver", "correct", "flawed")
    checks = file.for_students("check")
    with _blamed_on(file.path):
        for role in _REQUIRED.get(sheet.kind, []):
            if role not in roles:
                raise InputError(f'kind="{sheet.kind}" needs a definition marked @exercise.{role}')
        cases = _cases(roles, np.random.default_rng([seed, zlib.crc32(sheet.id.encode())]))
        driver = roles["driver"][0].__name__ if "driver" in roles else ""
        drive = load_driver(support, driver)

        def outcome(answer: Any, index: int) -> Outcome:
            return call(answer, drive, cases[index].inputs, [str(file.path)])

        def expected(index: int) -> Outcome:
            with _blamed_on(file.path):
                return _checked(cases[index], outcome(roles["solution"][0], index))

        for case in cases:
            if case.exposes and case.exposes not in CATALOGUE | exercise._mistakes:
                raise InputError(f"the case {case.name!r} exposes no known mistake")
        known = [
            Known(name, Lazy(partial(outcome, each), len(cases))) for name, each in exercise._known
        ]
        called = roles.get("driver", roles["solution"])[0]
        return Bundle(
            sheet=sheet,
            cases=cases,
            parameters=list(inspect.signature(called).parameters)[bool(driver) :],
            expected=Lazy(expected, len(cases)),
            returns=_parts(exercise.returns),
            support=support,
            driver=driver,
            checks=checks,
            check_names=[check.__name__ for check in roles.get("check", [])],
            mistakes=exercise._mistakes,
            known=lambda: known,
        )


def _cases(roles: dict[str, list[Any]], rng: np.random.Generator) -> list[Case]:
    if "flawed" in roles:
        cases = [
            Case(" ".join(each.__doc__.split()), each.__name__, raises=raises)
            for role, raises in (("correct", ""), ("flawed", "BaseException"))
            for each in roles[role]
        ]
        # In a fixed order, a test could pass by counting its calls.
        return [cases[index] for index in rng.permutation(len(cases))]
    cases = list(roles["cases"][0](rng)) if "cases" in roles else [Case("")]
    if not cases or not all(isinstance(case, Case) for case in cases):
        raise InputError("the function marked @exercise.cases must yield Case(name, *arguments)")
    for case in cases:
        if "{'opaque':" in repr(case.inputs):
            raise InputError(f"the arguments of the case {case.name!r} are not all plain data")
    return cases


def _checked(case: Case, outcome: Outcome) -> Outcome:
    where = f"on the case {case.name!r}, the solution"
    if case.raises and case.raises not in outcome.raised:
        raise InputError(f"{where} does not raise {case.raises}")
    if outcome.raised and not case.raises:
        raise InputError(f"{where} fails. {outcome.problem}")
    if outcome.changed:
        raise InputError(f"{where} changes its input")
    return outcome


def _parts(returns: Comparison | Mapping[str, Comparison]) -> dict[str, Comparison]:
    parts = dict(returns) if isinstance(returns, Mapping) else {"": returns}
    if not parts or not all(isinstance(part, Comparison) for part in parts.values()):
        raise InputError("returns= takes a comparison, such as Values(), or a dict of them")
    return parts


@contextmanager
def _blamed_on(path: Path) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == str(path)]
        cause = error if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
        raise InputError(f"{path}{''.join(lines[-1:])}: {cause}") from error
