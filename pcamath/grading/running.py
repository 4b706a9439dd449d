"""Loading an answer and calling it on each case. This runs in the student's process."""

import io
import random
import sys
import warnings
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, nullcontext, redirect_stderr, redirect_stdout
from dataclasses import replace
from difflib import get_close_matches
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import Any

import numpy as np
import numpy.random

from pcamath.grading.answer import Source
from pcamath.grading.cases import Outcome
from pcamath.grading.failures import failure
from pcamath.grading.imports import Borrowed, execute, student_imports
from pcamath.grading.plain import decode, encode

Driver = Callable[..., Any]

_MOST_PRINTED = 1500


def run_answer(job: dict[str, Any]) -> Iterator[Any]:
    """The task: yield the outcome of loading the file and then, if that worked, of each case."""
    load_libraries(job["preload"])
    drive = load_driver(job["support"], job["driver"])
    main = Source(*job["main"])
    imported = {name: Source(*source) for name, source in job["imported"].items()}
    own_files = [source.path for source in (main, *imported.values())]
    debugger = job["debugger"]
    yield "prepared"
    module = ModuleType(f"exercises.{job['id']}")
    module.__package__ = "exercises"
    with student_imports(imported), np.printoptions():
        sys.modules[module.__name__] = module
        loading = _attempt(partial(execute, main, module), own_files, debugger)
        if not loading.raised and not callable(getattr(module, job["name"], None)):
            loading = Outcome(raised=["NameError"], problem=_not_defined(job["name"], module))
        yield loading.to_data()
        for inputs, should_raise in [] if loading.raised else job["cases"]:
            answer = getattr(module, job["name"])
            mode = "breakpoints" if debugger and should_raise else debugger
            yield call(answer, drive, inputs, own_files, mode).to_data()


def load_libraries(modules: list[str]) -> None:
    """Import these, and undo any plot style that an earlier answer set."""
    for module in modules:
        import_module(module)
    if "matplotlib.figure" in modules:
        sys.modules["matplotlib"].rc_file_defaults()


def call(
    answer: Any, drive: Driver, inputs: Any, own_files: Collection[str] = (), debugger: str = ""
) -> Outcome:
    """Call an answer on fresh copies of a case's inputs."""
    args, kwargs = decode(inputs)
    arguments = [*args, *kwargs.values()]
    originals = list(map(_snapshot, arguments))
    # An answer that draws unseeded random numbers gets the same verdict each time.
    random.seed(0)
    np.random.seed(0)
    outcome = _attempt(lambda: decode(encode(drive(answer, *args, **kwargs))), own_files, debugger)
    changed = [i for i, argument in enumerate(arguments) if _snapshot(argument) != originals[i]]
    return replace(outcome, changed=changed)


def _snapshot(argument: Any) -> object:
    """Record an argument that a call must leave alone. As bytes or text, NaN equals NaN."""
    if isinstance(argument, np.ndarray):
        return argument.shape, argument.dtype, argument.tobytes()
    return repr(encode(argument)) if isinstance(argument, list | dict) else None


def load_driver(support: str, name: str) -> Driver:
    """Return the function that puts an answer through one case.

    Args:
        support: The exercise's driver or, in a write-a-test exercise, the implementations.
        name: The driver's name, if the exercise has one.
    """
    namespace: dict[str, Any] = {"__name__": __name__}
    exec(compile(support, "<exercise>", "exec"), namespace)
    if name:
        return namespace[name]  # type: ignore[no-any-return]
    if support.strip():
        return lambda test, implementation: test(namespace[implementation])
    return lambda answer, /, *args, **kwargs: answer(*args, **kwargs)


def _attempt(action: Callable[[], Any], own_files: Collection[str], debugger: str) -> Outcome:
    output = _Beginning()
    with nullcontext() if debugger else _quiet(output):
        try:
            outcome = Outcome(action())
        except BaseException as error:
            unplanned = not isinstance(error, NotImplementedError | Borrowed | SystemExit)
            stopped = isinstance(error, KeyboardInterrupt) or type(error).__name__ == "Exit"
            if (debugger and stopped) or (debugger == "post-mortem" and unplanned):
                raise
            outcome = failure(error, own_files)
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")
    return replace(outcome, printed=output.kept.decode(errors="replace"))


@contextmanager
def _quiet(output: "_Beginning") -> Iterator[None]:
    text = io.TextIOWrapper(output, encoding="utf-8", errors="replace", write_through=True)
    keyboard, sys.stdin = sys.stdin, io.StringIO()
    try:
        with redirect_stdout(text), redirect_stderr(text), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            with np.errstate(all="ignore"):
                yield
    finally:
        sys.stdin = keyboard


class _Beginning(io.BytesIO):
    """Keeps the start of what is written, so that endless output costs no memory."""

    kept = b""

    def write(self, data: Any) -> int:
        if len(self.kept) < _MOST_PRINTED:
            self.kept += bytes(data[: _MOST_PRINTED - len(self.kept)])
        return len(data)


def _not_defined(name: str, module: ModuleType) -> str:
    if hasattr(module, name):
        return f"In your file, {name} is no longer a function or class: something reuses the name."
    own = [
        key
        for key, value in vars(module).items()
        if getattr(value, "__module__", "") == module.__name__
    ]
    near = get_close_matches(name, own, n=1, cutoff=0)
    advice = f"If {near[0]} is your answer, rename it." if near else "Keep the name from the stub."
    return f"Your file does not define {name}. {advice}"
