"""Regrading exercises as their files are saved."""

import os
import time
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path

from pcamath.grading import screen
from pcamath.grading.desk import Desk
from pcamath.grading.settings import Entry
from pcamath.grading.stubs import Stubs
from pcamath.grading.verdict import Verdict

_SECONDS_BETWEEN_LOOKS = 0.02

Snapshot = dict[Path, tuple[int, int, int]]


def watch(desk: Desk, entries: list[Entry], width: Callable[[], int]) -> Iterator[list[str]]:
    """Yield the lines of a screen: one at the start, and another after each save, for ever."""
    desk.worker.start()
    import_module("pcamath.grading.grader")  # Now, so that the first save does not wait for it.
    folder = desk.course.root / "exercises"
    seen = _snapshot(folder)
    desk.look_ahead(entries)
    verdicts = {entry.id: desk.grade(entry) for entry in entries}
    current: Verdict | None = None
    while True:
        yield _screen(list(verdicts.values()), current, width())
        saved, seen = _next_change(folder, seen)
        desk.stubs = Stubs(desk.course)  # `reset` or `sync` may have run meanwhile.
        # An answer that imports a saved file is graded again too.
        affected = [entry for entry in entries if entry.id in saved or desk.imports(entry) & saved]
        verdicts.update({entry.id: desk.grade(entry) for entry in affected})
        affected.sort(key=lambda entry: entry.id not in saved)
        current = verdicts[affected[0].id] if affected else current


def _screen(verdicts: list[Verdict], current: Verdict | None, width: int) -> list[str]:
    start = [verdict.id for verdict in verdicts].index(current.id) if current else 0
    unsolved = [each for each in verdicts[start:] + verdicts[:start] if each.status != "solved"]
    lines = [*screen.progress(verdicts), ""]
    if current and current.status == "solved":
        lines += [*screen.in_full(current, width), ""]
    if not unsolved:
        return [*lines, "All solved."]
    if unsolved[0].message:
        lines += [*screen.in_full(unsolved[0], width), ""]
    return [
        *lines,
        f"Edit and save {unsolved[0].path}",
        f"Stuck? Run: pcamath hint {unsolved[0].id}",
    ]


def _next_change(folder: Path, seen: Snapshot) -> tuple[set[str], Snapshot]:
    """Wait until files have changed and hold still: some editors save in several steps."""
    previous = seen
    while True:
        time.sleep(_SECONDS_BETWEEN_LOOKS)
        now = _snapshot(folder)
        if now != seen and now == previous:
            return {
                path.stem for path in now.keys() | seen.keys() if now.get(path) != seen.get(path)
            }, now
        previous = now


def _snapshot(folder: Path) -> Snapshot:
    """Describe each file by its path, so that saving by renaming is noticed like any other."""
    found = {}
    for path in folder.rglob("*.py"):
        try:
            status = os.stat(path)
        except OSError:
            continue
        found[path] = status.st_mtime_ns, status.st_size, status.st_ino
    return found
