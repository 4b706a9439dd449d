"""The pytest plugin. A course loads it with `-p pcamath.grading.plugin`.

It takes over the exercises folder, so that pytest never imports a student's file, and a deleted
file is still graded.
"""

import gc
import os
import sys
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Any

import pytest

from pcamath.console import spell_out_missing_symbols
from pcamath.errors import InputError
from pcamath.grading import screen
from pcamath.grading.course import RELEASED, Course
from pcamath.grading.desk import Desk
from pcamath.grading.settings import Entry, answer_path
from pcamath.grading.verdict import FAILING, Verdict, course_fault, results_json

_DESK = pytest.StashKey[Desk]()


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("pcamath", "grading exercises")
    group.addoption("--solutions", action="store_true", help="grade the reference solutions")
    group.addoption("--require-all", action="store_true", help="count 'to do' as a failure")
    group.addoption("--results", metavar="FILE", help="write the verdicts as JSON")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "core: an exercise on the short route through the course")
    config.pluginmanager.register(_Reporter(config))
    paths = [Path(os.path.abspath(config.invocation_params.dir / arg)) for arg in config.args]
    graded = any(path.is_relative_to(config.rootpath / "exercises") for path in paths)
    if graded and (desk := _desk(config)):
        desk.worker.start()  # It loads NumPy while pytest starts up.


@pytest.hookimpl(tryfirst=True)
def pytest_collect_directory(path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if path == parent.config.rootpath / "exercises" and _desk(parent.config):
        return Exercises.from_parent(parent, path=path)
    return None


def _desk(config: pytest.Config) -> Desk | None:
    """Return this run's desk, or None outside a course."""
    root = config.rootpath
    is_course = (root / "solutions").is_dir() or (root / RELEASED).is_dir()
    if _DESK in config.stash or not is_course:
        return config.stash.get(_DESK, None)
    try:
        desk = Desk(Course(root), config.getoption("solutions"), config.getoption("usepdb", False))
        desk.course.files  # noqa: B018 - listing the course may fail
    except InputError as error:
        pytest.exit(str(error), returncode=pytest.ExitCode.USAGE_ERROR)
    config.stash[_DESK] = desk
    config.add_cleanup(desk.worker.close)
    spell_out_missing_symbols()
    return desk


class Exercises(pytest.Directory):
    def collect(self) -> Iterator[pytest.Collector]:
        """List only the chapters asked for, so that one exercise costs little in any course."""
        everything = any(map(self.session.isinitpath, [self.path, *self.path.parents]))
        for chapter in sorted(self.config.stash[_DESK].course.chapters):
            path = self.path / chapter
            if everything or self.session.isinitpath(path, with_parents=True):
                yield Chapter.from_parent(self, path=path)


class Chapter(pytest.Directory):
    def collect(self) -> Iterator[pytest.Collector]:
        for name in self.config.stash[_DESK].course.chapters[self.name]:
            yield AnswerFile.from_parent(self, path=self.path / f"{name}.py")


class AnswerFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        yield ExerciseItem.from_parent(self, name=self.path.stem)


class ExerciseItem(pytest.Item):
    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.desk = self.config.stash[_DESK]
        self.verdict: Verdict | None = None
        chapter = self.path.parent.name
        try:
            self.entry = self.desk.course.entry(self.name)
        except InputError as error:
            self.entry = Entry(
                id=self.name, chapter=chapter, order=float("inf"), title="", hints=()
            )
            self.verdict = course_fault(self.name, answer_path(chapter, self.name), 0, error)
        if self.entry.core:
            self.add_marker("core")

    def runtest(self) -> None:
        self.verdict = self.verdict or self.desk.grade(self.entry)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        """Under --pdb an answer's exception comes here. Show the student's frames alone."""
        own = excinfo.traceback.filter(
            lambda entry: self.path.parents[1] in Path(entry.path).parents
        )
        excinfo.traceback = own or excinfo.traceback
        return excinfo.getrepr(style="short")


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    items.sort(key=lambda item: item.entry.position if isinstance(item, ExerciseItem) else ())


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item,
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    if isinstance(item, ExerciseItem) and report.when == "call" and (verdict := item.verdict):
        # As plain data on the report, a verdict also comes back from pytest-xdist's workers.
        report.verdict = {**vars(verdict), "mistakes": [list(each) for each in verdict.mistakes]}  # type: ignore[attr-defined]
        required = verdict.status == "todo" and item.config.getoption("require_all")
        if verdict.status in FAILING or required:
            report.outcome, report.longrepr = "failed", verdict.message or "to do"
        elif verdict.status == "todo":
            report.outcome, report.longrepr = "skipped", (str(item.path), 0, "to do")
    return report


@pytest.hookimpl(tryfirst=True)
def pytest_runtestloop(session: pytest.Session) -> None:
    config = session.config
    items = [item for item in session.items if isinstance(item, ExerciseItem)]
    if items and items == session.items:
        # pytest inspects each import for asserts to rewrite, which slows the loading of NumPy.
        sys.meta_path = [
            each for each in sys.meta_path if not type(each).__module__.startswith("_pytest.")
        ]
    # Each of pytest-xdist's workers lists every item, and runs only some.
    if items and not config.getoption("collectonly") and not hasattr(config, "workerinput"):
        config.stash[_DESK].look_ahead([item.entry for item in items if not item.verdict])


def pytest_sessionfinish(session: pytest.Session) -> None:
    if _DESK in session.config.stash:
        gc.freeze()  # On its way out pytest collects garbage, which is slow once NumPy is loaded.


class _Reporter:
    """Replaces pytest's listing of failures with the course's own screen."""

    def __init__(self, config: pytest.Config) -> None:
        self.config = config
        self.verdicts: list[Verdict] = []

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        terminal = self.config.pluginmanager.get_plugin("terminalreporter")
        if terminal and all(isinstance(item, ExerciseItem) for item in session.items):
            terminal.showfspath = False

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if fields := getattr(report, "verdict", None):
            self.verdicts.append(Verdict.from_fields(fields))

    @pytest.hookimpl(tryfirst=True)
    def pytest_report_teststatus(self, report: pytest.TestReport) -> tuple[str, str, Any] | None:
        if not (fields := getattr(report, "verdict", None)):
            return None
        # pytest has its own section for what it counts as "error", and ours is not that.
        label = {**screen.LABELS, "error": "broken"}[fields["status"]]
        colour = "red" if report.failed else "green" if report.passed else "yellow"
        return label, screen.SYMBOLS[fields["status"]], (label.upper(), {colour: True})

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if not self.verdicts:
            return
        # Paths that can be opened from where the student stands.
        here, root = self.config.invocation_params.dir, self.config.rootpath
        for line in screen.summary(self.verdicts, terminalreporter._tw.fullwidth):
            for verdict in self.verdicts if here != root else []:
                line = line.replace(verdict.path, os.path.relpath(root / verdict.path, here))
            terminalreporter.write_line(line)

    def pytest_sessionfinish(self) -> None:
        file = self.config.getoption("results")
        if file and not hasattr(self.config, "workerinput"):
            path = self.config.invocation_params.dir / file
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(results_json(self.verdicts), encoding="utf-8")
