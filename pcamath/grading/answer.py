"""A student's file, with those of their other files that it imports."""

import ast
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from importlib.util import decode_source
from pathlib import Path
from typing import NamedTuple

from pcamath.errors import InputError

LARGEST_FILE = 1_000_000


class Source(NamedTuple):
    """A file's text, and the path under which messages and debuggers show it."""

    path: str
    text: str


@dataclass(frozen=True)
class Answer:
    """The file to grade, and by module name the student's files that it needs."""

    main: Source
    imported: dict[str, Source]

    def slow_imports(self, needs: str) -> list[str]:
        """Return the large libraries that it uses, whose loading should not count as its time."""
        texts = (source.text for source in (self.main, *self.imported.values()))
        return slow_imports("".join(texts), needs)

    @classmethod
    def collect(cls, main: Source, find: Callable[[str], Source | None]) -> "Answer":
        """Follow imports from `main`. `find` gives the student's file with a stem, if any."""
        imported: dict[str, Source] = {}
        waiting = [main]
        while waiting:
            for name in modules_named(waiting.pop().text):
                if name not in imported and (source := find(name)):
                    imported[name] = source
                    waiting.append(source)
        return cls(main, imported)

    @classmethod
    def read(cls, path: Path, exercises: Path) -> "Answer":
        """Read an answer, and what it imports from anywhere in the folder `exercises`."""

        def find(stem: str) -> Source | None:
            places = [path.with_name(f"{stem}.py"), *sorted(exercises.glob(f"**/{stem}.py"))]
            return next((read_source(place) for place in places if place.is_file()), None)

        return cls.collect(read_source(path), find)


def slow_imports(code: str, needs: str) -> list[str]:
    """Return the large libraries that this code uses, in an exercise with these needs."""
    wanted = {"sympy": "sympy" in code, "matplotlib.figure": needs == "plots"}
    return [module for module, needed in wanted.items() if needed]


def read_source(path: Path) -> Source:
    """Read one of a student's files."""
    with path.open("rb") as file:
        return decode(str(path), file.read(LARGEST_FILE + 1))


def decode(path: str, content: bytes) -> Source:
    """Turn a file's bytes into text as Python would, or raise an InputError that says why not."""
    name = Path(path).name
    if len(content) > LARGEST_FILE:
        raise InputError(f"{name} is over the limit of {LARGEST_FILE:,} bytes for an answer.")
    try:
        return Source(path, decode_source(content))
    except (SyntaxError, UnicodeError, LookupError):
        raise InputError(f"{name} is not UTF-8 text. Save it again with that encoding.") from None


@lru_cache(maxsize=4)
def syntax_tree(text: str) -> ast.Module | None:
    """Parse a student's code. What cannot be parsed is explained when it is run."""
    try:
        return ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


@lru_cache(maxsize=4)
def modules_named(text: str) -> tuple[str, ...]:
    """Return each name that the code imports and that could be one of the student's files."""
    found: list[str] = []
    for node in ast.walk(syntax_tree(text) or ast.Module([], [])):
        if isinstance(node, ast.Import):
            dotted = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module not in (None, "exercises"):
            dotted = [str(node.module)]
        elif isinstance(node, ast.ImportFrom):
            dotted = [alias.name for alias in node.names]
        else:
            continue
        names = (name.removeprefix("exercises.") for name in dotted)
        found += [name for name in names if name.isidentifier()]
    return tuple(found)
