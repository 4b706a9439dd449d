"""Compiling an exercise in the answers' child, so that SymPy or matplotlib is loaded only once.

This is for a student's own desk, where the solutions lie open anyway. A class is never graded so.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from pcamath.errors import InputError
from pcamath.grading.bundle import Bundle, Known
from pcamath.grading.cases import Outcome
from pcamath.grading.course import Course
from pcamath.grading.lazy import Lazy
from pcamath.grading.process import Died, Runner, TimedOut
from pcamath.grading.running import load_libraries
from pcamath.grading.settings import Sheet

_SECONDS = 120

_compiled: dict[str, Bundle] = {}


class NotCompiled(Exception):
    """The child could not compile the exercise."""


def delegated_bundle(root: Path, sheet: Sheet, libraries: list[str], child: Runner) -> Bundle:
    """Return an exercise's bundle, whose known mistakes run in the child when they are asked for.

    Raises:
        NotCompiled: The exercise is faulty, or imports something that only this process finds.
    """

    def ask(*question: int) -> Any:
        payload = [str(root), sheet.id, libraries, question]
        with suppress(Died, TimedOut):
            if replies := list(child.run(f"{__name__}:compile_in_child", payload, _SECONDS)):
                return replies[0]
        raise NotCompiled(sheet.id)

    def outcome(mistake: int, case: int) -> Outcome:
        return Outcome.from_data(ask(mistake, case))

    bundle = Bundle.from_data(sheet, ask())
    known = [
        Known(name, Lazy(partial(outcome, index), len(bundle.cases)))
        for index, (name, _) in enumerate(bundle.known())
    ]
    return replace(bundle, known=lambda: known)


def compile_in_child(payload: tuple[str, str, list[str], list[int]]) -> Iterator[Any]:
    """The task: yield a fresh bundle, or the outcome of one known mistake on one case."""
    root, exercise_id, libraries, question = payload
    load_libraries(libraries)
    yield "prepared"
    if not question or exercise_id not in _compiled:
        try:
            _compiled[exercise_id] = Course(Path(root)).bundle(exercise_id)
        except InputError:
            return
    bundle = _compiled[exercise_id]
    if question:
        mistake, case = question
        yield bundle.known()[mistake].outcomes[case].to_data()
    else:
        names = [Known(name, []) for name, _ in bundle.known()]
        yield replace(bundle, known=lambda: names).to_data()
