"""A course folder: which exercises it holds, and what each one gives and asks.

An exercise comes from its file in solutions/ or, in a release, from two files in .course/.
"""

from __future__ import annotations

import json
from dataclasses import asdict, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pcamath.errors import InputError
from pcamath.grading.header import read_entry, read_text
from pcamath.grading.settings import Entry, Sheet

if TYPE_CHECKING:
    from pcamath.grading.bundle import Bundle
    from pcamath.grading.excerpts import ExerciseFile

RELEASED = ".course"
FORMAT = 1
PRACTICE_SEED = 0


class Course:
    """The exercises under one folder. An id is the stem of an exercise's file."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._latest: ExerciseFile | None = None  # One exercise is asked about several times over.

    @classmethod
    def find(cls, start: Path | None = None) -> Course:
        """Return the course that holds `start`, which is the current folder unless given."""
        start = (start or Path.cwd()).resolve()
        for folder in (start, *start.parents):
            if (folder / "solutions").is_dir() or (folder / RELEASED).is_dir():
                return cls(folder)
        raise InputError(
            f"there is no course in {start} or above it. "
            "Change to the course's folder, or make one with `pcamath init DIR`."
        )

    @cached_property
    def files(self) -> dict[str, Path]:
        """Map each id to the file that defines the exercise. Its folder is the chapter."""
        released = {path.stem: path for path in (self.root / RELEASED).glob("*/*.sheet")}
        authored: dict[str, Path] = {}
        for path in sorted((self.root / "solutions").glob("*/[!_.]*.py"), key=Path.as_posix):
            if authored.setdefault(path.stem, path) != path:
                raise InputError(f"{authored[path.stem]} and {path} have one id: rename the newer")
        return released | authored

    @cached_property
    def chapters(self) -> dict[str, list[str]]:
        """Map each chapter to the ids in it."""
        chapters: dict[str, list[str]] = {}
        for exercise_id, path in self.files.items():
            chapters.setdefault(path.parts[-2], []).append(exercise_id)
        return chapters

    def entry(self, exercise_id: str) -> Entry:
        """Return an exercise's settings."""
        path = self.files[exercise_id]
        return read_entry(path) if path.suffix == ".py" else self.sheet(exercise_id)

    def entries(self) -> list[Entry]:
        """Return the settings of all exercises, in course order."""
        return sorted(map(self.entry, self.files), key=lambda entry: entry.position)

    def sheet(self, exercise_id: str) -> Sheet:
        """Return an exercise's settings with its task and stub."""
        file = self.authored(exercise_id)
        if file is None:
            return Sheet(**read_versioned(self.files[exercise_id])["sheet"])
        entry = self.entry(exercise_id)
        return Sheet(**vars(entry), name=file.solution.name, task=file.task, stub=file.stub(entry))

    def solution(self, exercise_id: str) -> str | None:
        """Return the reference answer as a file of its own, or None in a release."""
        file = self.authored(exercise_id)
        return file.as_answer(file.solution.name) if file else None

    def authored(self, exercise_id: str) -> ExerciseFile | None:
        """Return the exercise's file in solutions/, if it has one."""
        from pcamath.grading.excerpts import ExerciseFile

        path = self.files[exercise_id]
        if path.suffix != ".py":
            return None
        text = read_text(path)
        if not (self._latest and (self._latest.path, self._latest.text) == (path, text)):
            self._latest = ExerciseFile(path, text)
        return self._latest

    def bundle(self, exercise_id: str, seed: int = PRACTICE_SEED) -> Bundle:
        """Return what grading needs. A released exercise has one fixed set of cases."""
        bundle = self.unchecked_bundle(exercise_id, seed)
        return replace(bundle, expected=list(bundle.expected))

    def unchecked_bundle(self, exercise_id: str, seed: int = PRACTICE_SEED) -> Bundle:
        """Return a bundle whose solution runs, and may prove faulty, when its results are read."""
        from pcamath.grading.bundle import Bundle
        from pcamath.grading.compiling import compile_bundle

        if file := self.authored(exercise_id):
            return compile_bundle(self.sheet(exercise_id), file, seed)
        stored = read_versioned(self.files[exercise_id].with_suffix(".bundle"))
        return Bundle.from_data(self.sheet(exercise_id), stored["bundle"])

    def released_files(self, exercise_id: str, hints: int = 3) -> dict[str, str]:
        """Return, by path from the top of a course, the files that grade without a solution."""
        bundle = self.bundle(exercise_id)
        sheet = replace(bundle.sheet, hints=bundle.sheet.hints[:hints])
        stem = f"{RELEASED}/{sheet.chapter}/{sheet.id}"
        return {
            f"{stem}.sheet": json.dumps({"format": FORMAT, "sheet": asdict(sheet)}),
            f"{stem}.bundle": json.dumps({"format": FORMAT, "bundle": bundle.to_data()}),
        }


def read_versioned(path: Path) -> dict[str, Any]:
    """Read a JSON file that pcamath wrote, unless it is damaged or from a later version."""
    try:
        data: dict[str, Any] = json.loads(path.read_bytes())
        later = data["format"] > FORMAT
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path} is damaged: {error}") from error
    if later:
        raise InputError(
            f"{path} was written by a later pcamath (format {data['format']}): upgrade"
        )
    return data
