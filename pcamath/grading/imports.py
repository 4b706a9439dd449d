"""What a student's code can import: their own earlier answers, but no finished PCA.

This keeps an honest student on the exercise. It is no barrier to a determined one.
"""

import linecache
import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, NoReturn

import pcamath
from pcamath.grading.answer import Source

_OURS = ("numeric", "exact", "plots", "examples", "analysis", "practice", "audit", "_course")
_FINISHED = ("sklearn", "statsmodels", "solutions", *(f"pcamath.{name}" for name in _OURS))
_grading: list["_Importer"] = []


class Borrowed(BaseException):
    """The answer handed its work to something else. `except Exception` does not hide this."""


@contextmanager
def student_imports(files: Mapping[str, Source]) -> Iterator[None]:
    """Serve the student's files, and stand-ins for finished PCAs. Forget both afterwards."""
    _watch_solution_files()
    importer = _Importer(files)
    hidden = importer.withdraw_modules()
    attributes = {name: vars(pcamath).pop(name) for name in _OURS if name in vars(pcamath)}
    # A file of the student's comes last, so that one called "random.py" hides nothing.
    finders: list[Any] = [importer, *sys.meta_path, _Siblings(importer)]
    sys.meta_path, usual = finders, sys.meta_path
    _grading.append(importer)
    try:
        yield
    finally:
        _grading.pop()
        sys.meta_path = usual
        importer.withdraw_modules()
        sys.modules.update(hidden)
        for name in _OURS:
            vars(pcamath).pop(name, None)
        vars(pcamath).update(attributes)


def execute(source: Source, module: ModuleType) -> None:
    """Run a file's text as a module, so that tracebacks quote the text that ran."""
    lines = source.text.splitlines(keepends=True)
    linecache.cache[source.path] = (len(source.text), None, lines, source.path)
    module.__file__ = source.path
    exec(compile(source.text, source.path, "exec", dont_inherit=True), vars(module))


class _Importer:
    def __init__(self, files: Mapping[str, Source]) -> None:
        self.files = files
        self.siblings: set[str] = set()

    def withdraw_modules(self) -> dict[str, ModuleType]:
        names = filter(_is_replaced, list(sys.modules))
        return {
            name: sys.modules.pop(name) for name in {*names, *self.siblings} & sys.modules.keys()
        }

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        own = name.startswith("exercises.") and name.removeprefix("exercises.") in self.files
        if own or name == "exercises" or _within(name, _FINISHED):
            return ModuleSpec(name, self, is_package=not own)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> ModuleType | None:
        return _StandIn(spec.name) if _within(spec.name, _FINISHED) else None

    def exec_module(self, module: ModuleType) -> None:
        if source := self.files.get(module.__name__.removeprefix("exercises.")):
            module.__package__ = "exercises"
            execute(source, module)


class _Siblings:
    """Finds `import centre`, which is how a script would import the file beside it."""

    def __init__(self, importer: _Importer) -> None:
        self.importer = importer

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name not in self.importer.files:
            return None
        self.importer.siblings.add(name)
        return ModuleSpec(name, self.importer)  # type: ignore[arg-type]


class _StandIn(ModuleType):
    """Can be imported and named in an annotation, but not called or inherited from."""

    def __getattr__(self, name: str) -> "_StandIn":
        if name.startswith("__"):
            raise AttributeError(name)
        return _StandIn(f"{self.__name__}.{name}")

    def __or__(self, other: object) -> "_StandIn":
        return self

    def __call__(self, *args: object, **kwargs: object) -> NoReturn:
        raise Borrowed(self.__name__)

    __mro_entries__ = __call__


@cache  # It is asked about every loaded module, twice for each answer.
def _is_replaced(module: str) -> bool:
    packages = (*_FINISHED, "exercises")
    return module.startswith(packages) and _within(module, packages)


def _within(module: str, packages: Sequence[str]) -> bool:
    return any(module == package or module.startswith(f"{package}.") for package in packages)


@cache
def _watch_solution_files() -> None:
    def refuse(event: str, args: tuple[Any, ...]) -> None:
        if _grading and event == "open" and isinstance(args[0], str | os.PathLike):
            parts = os.path.abspath(args[0]).split(os.sep)
            if parts[-3:-2] == ["solutions"] and parts[-1].endswith(".py"):
                raise Borrowed("the solution file")

    sys.addaudithook(refuse)
