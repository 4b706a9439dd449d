"""Grading the files in a course's own exercises folder, as `pytest` and `watch` do."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

from pcamath.errors import InputError
from pcamath.extras import require_extra
from pcamath.grading.answer import Answer, Source, modules_named, slow_imports
from pcamath.grading.background import Background
from pcamath.grading.course import Course
from pcamath.grading.process import InProcess, tune_for_grading
from pcamath.grading.settings import Entry
from pcamath.grading.stubs import Stubs
from pcamath.grading.verdict import Verdict, course_fault

_BREAKPOINT = re.compile(r"(?m)^[^#\n]*\b(breakpoint|set_trace)\(\)")

Pending = Callable[[], Verdict]


class Desk:
    """A student's place of work. Until a file has been edited, this process loads no NumPy.

    Args:
        course: The course.
        solutions: Grade the reference solutions in place of the student's files.
        post_mortem: Run answers in this process, and let their exceptions through.
    """

    def __init__(self, course: Course, solutions: bool = False, post_mortem: bool = False) -> None:
        tune_for_grading()
        self.course, self.solutions, self.post_mortem = course, solutions, post_mortem
        self.stubs = Stubs(course)
        self.worker = Background()
        self._imports: dict[str, set[str]] = {}
        self._pending: dict[str, Pending] = {}

    def imports(self, entry: Entry) -> set[str]:
        """Return the modules that the answer asked for when it was last graded, found or not."""
        return self._imports.get(entry.id, set())

    def look_ahead(self, entries: Iterable[Entry]) -> None:
        """Begin on what is about to be graded, so that answers run while others compile."""
        for entry in entries:
            with suppress(Exception):  # `grade` meets the error again, and reports it.
                self._pending[entry.id] = self._begin(entry)

    def grade(self, entry: Entry) -> Verdict:
        """Grade one exercise. No verdict is ever reused."""
        try:
            finish = self._pending.pop(entry.id, None) or self._begin(entry)
            return finish()
        except InputError as error:
            return course_fault(entry.id, entry.path, entry.points, error)

    def _begin(self, entry: Entry) -> Pending:
        plain = partial(Verdict, entry.id, entry.path, entry.points)
        if not self.solutions and self.stubs.is_untouched(self.course.root / entry.path):
            return partial(plain, "todo")
        try:
            if entry.needs:
                require_extra(entry.needs)
        except InputError as missing:
            summary = "It needs a package that is not installed."
            return partial(plain, "todo", summary, f"To grade it, {missing}")
        try:
            answer = self._answer(entry)
        except (InputError, OSError) as error:
            return partial(plain, "error", str(error), str(error))
        texts = [source.text for source in (answer.main, *answer.imported.values())]
        self._imports[entry.id] = {name for text in texts for name in modules_named(text)}
        if self.post_mortem or any(map(_BREAKPOINT.search, texts)):
            return partial(self._debug, entry, answer)
        self.worker.start()  # It loads NumPy while we do.
        file = self.course.authored(entry.id)
        if file and (libraries := slow_imports(file.text, entry.needs)):
            return self._delegate(entry, answer, libraries)
        return self._queue(entry, answer)

    def _debug(self, entry: Entry, answer: Answer) -> Verdict:
        from pcamath.grading.grader import grade

        debugger = "post-mortem" if self.post_mortem else "breakpoints"
        return grade(self.course.bundle(entry.id), answer, InProcess(), debugger)

    def _queue(self, entry: Entry, answer: Answer) -> Pending:
        from pcamath.grading.grader import attempt

        bundle = self.course.unchecked_bundle(entry.id)
        attempted = self.worker.submit(partial(attempt, bundle, answer, self.worker))
        list(bundle.expected)  # The solution runs here, while the answer runs in the child.
        return lambda: attempted().verdict()

    def _delegate(self, entry: Entry, answer: Answer, libraries: list[str]) -> Pending:
        from pcamath.grading.delegating import NotCompiled, delegated_bundle
        from pcamath.grading.grader import attempt

        root, sheet, worker = self.course.root, self.course.sheet(entry.id), self.worker
        attempted = worker.submit(
            lambda: attempt(delegated_bundle(root, sheet, libraries, worker), answer, worker)
        )

        def finish() -> Verdict:
            try:
                return attempted().verdict()
            except NotCompiled:
                return self._queue(entry, answer)()

        return finish

    def _answer(self, entry: Entry) -> Answer:
        path = self.course.root / entry.path
        if self.solutions:
            solution = self.course.solution(entry.id)
            if solution is None:
                raise InputError("This copy of the course has no solution for it.")
            return Answer(Source(f"solution of {entry.id}", solution), {})
        if not path.is_file():
            raise InputError(f"The file is missing. `pcamath reset {entry.id}` writes a new one.")
        return Answer.read(path, self.course.root / "exercises")
