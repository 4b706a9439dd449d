"""Grading one answer. pytest, `watch`, `grade`, `verify` and the browser all come through here."""

import ast
from contextlib import closing
from typing import NamedTuple

from pcamath.grading.answer import Answer, syntax_tree
from pcamath.grading.bundle import Bundle
from pcamath.grading.cases import Outcome
from pcamath.grading.judging import judge, judge_failure, verdict
from pcamath.grading.process import Died, Runner, TimedOut
from pcamath.grading.verdict import Verdict, course_fault


class Attempt(NamedTuple):
    """What running an answer gave, before any judgement.

    Attributes:
        outcomes: That of loading the file, and then that of each case.
        cut_short: The verdict, if the answer was not run to its end.
    """

    bundle: Bundle
    outcomes: list[Outcome]
    cut_short: Verdict | None = None

    def verdict(self) -> Verdict:
        """Mark the outcomes, and name the mistakes behind wrong ones."""
        if self.cut_short:
            return self.cut_short
        if self.outcomes[0].raised:
            return judge_failure(self.bundle, self.outcomes[0])
        try:
            return judge(self.bundle, self.outcomes[1:])
        except Exception as error:
            sheet = self.bundle.sheet
            return course_fault(sheet.id, sheet.path, sheet.points, error)


def grade(bundle: Bundle, answer: Answer, runner: Runner, debugger: str = "") -> Verdict:
    """Run an answer on the bundle's cases, and judge it."""
    return attempt(bundle, answer, runner, debugger).verdict()


def attempt(bundle: Bundle, answer: Answer, runner: Runner, debugger: str = "") -> Attempt:
    """Run an answer on the bundle's cases.

    Args:
        bundle: The exercise.
        answer: The student's code.
        runner: Where that code runs. It is sent the cases' inputs, and never a result.
        debugger: "breakpoints" leaves the terminal to the student's code, and "post-mortem"
            lets its exceptions through as well. Both need a runner that is in this process.
    """
    outcomes: list[Outcome] = []
    if _same_code(answer.main.text, bundle.sheet.stub):
        return Attempt(bundle, outcomes, verdict(bundle, "todo"))
    try:
        _run(bundle, answer, runner, debugger, outcomes)
    except TimedOut:
        return Attempt(bundle, outcomes, timed_out(bundle, outcomes))
    except Died as death:
        message = f"Your code {death}. That was {_when(bundle, outcomes)}."
        return Attempt(bundle, outcomes, verdict(bundle, "error", [message]))
    return Attempt(bundle, outcomes)


def timed_out(bundle: Bundle, outcomes: list[Outcome]) -> Verdict:
    """Return the verdict on an answer that ran out of time after giving these outcomes."""
    late = f"Your code did not finish within {bundle.sheet.seconds:g} seconds."
    advice = f"It was stopped {_when(bundle, outcomes)}. Look for a loop that never ends."
    return verdict(bundle, "timeout", [f"{late} {advice}"])


def _run(
    bundle: Bundle, answer: Answer, runner: Runner, debugger: str, outcomes: list[Outcome]
) -> None:
    """Append the outcome of loading the file, and then that of each case."""
    sheet = bundle.sheet
    job = {
        "id": sheet.id,
        "name": sheet.name,
        "main": answer.main,
        "imported": answer.imported,
        "support": bundle.support,
        "driver": bundle.driver,
        "cases": [(case.inputs, bool(case.raises)) for case in bundle.cases],
        "preload": answer.slow_imports(sheet.needs),
        "debugger": debugger,
    }
    unreadable = Died("got in the way of the grader's own messages")
    with closing(runner.run("pcamath.grading.running:run_answer", job, sheet.seconds)) as replies:
        for reply in replies:
            try:
                outcomes.append(Outcome.from_data(reply))
            except Exception as error:
                raise unreadable from error
    if not outcomes or len(outcomes) != (1 if outcomes[0].raised else 1 + len(bundle.cases)):
        raise unreadable


def _when(bundle: Bundle, outcomes: list[Outcome]) -> str:
    if not outcomes:
        return "while your file was loading, in code outside any function"
    case = bundle.cases[min(len(outcomes), len(bundle.cases)) - 1]
    return f'on the case "{case.name}"' if case.name else f"in {bundle.sheet.name}"


def _same_code(text: str, stub: str) -> bool:
    """Tell whether only comments and layout set two files apart."""
    begun = "NotImplementedError" in stub and "NotImplementedError" not in text
    tree = None if begun or len(text) > 3 * len(stub) else syntax_tree(text)
    try:
        return tree is not None and ast.dump(tree) == ast.dump(ast.parse(stub))
    except RecursionError:
        return False
