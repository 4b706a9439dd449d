"""What is sent to an answer's process, and what comes back."""

from collections.abc import Generator
from contextlib import closing
from typing import Any, NamedTuple, Protocol, TypedDict

from pcamath.grading.cases import Outcome
from pcamath.grading.course.bundle import Bundle
from pcamath.grading.run.answer import Answer, Source
from pcamath.grading.run.process import Died, TimedOut

_TASK = "pcamath.grading.run.running:run_job"
_UNREADABLE = "got in the way of the grader's own messages"


class Job(TypedDict):
    """All that an answer's process is told.

    Attributes:
        task: What to do with the rest, as "module:function".
        name: The function or class to call.
        cases: The inputs of each case, and whether a right answer raises on them.
        libraries: What to load before the clock starts.
        allowed: The libraries that the exercise lists.
        files: Its data files.
        edits: Changed copies of the file, for the task that tries those.
        work: How much that task may do.
    """

    task: str
    id: str
    name: str
    main: Source
    imported: dict[str, Source]
    support: str
    driver: str
    cases: list[tuple[Any, bool]]
    libraries: list[str]
    allowed: list[str]
    files: dict[str, str]
    seconds: float
    edits: list[Any]
    work: int


def own_files(job: Job) -> list[str]:
    """Return the path of the answer, and then those of the student's files that it imports."""
    return [path for path, _ in (job["main"], *job["imported"].values())]


class Runner(Protocol):
    """Somewhere to run answers, each untouched by those before it."""

    def run(self, job: Job) -> Generator[Any, None, None]:
        """Yield the task's replies, or raise TimedOut or Died."""


class Run(NamedTuple):
    """What an answer did.

    Attributes:
        loading: The outcome of loading the file, unless that was cut short.
        outcomes: That of each case, as far as the answer came.
        stopped: What cut the run short, if anything did.
        interrupted: Where it was and what it had printed, if it could be stopped gently.
    """

    loading: Outcome | None
    outcomes: list[Outcome]
    stopped: TimedOut | Died | None = None
    interrupted: Outcome = Outcome()


def job_for(
    bundle: Bundle, answer: Answer, task: str = _TASK, cases: list[int] | None = None
) -> Job:
    """Return the job of running this answer on the cases with these numbers, or on all."""
    chosen = bundle.cases if cases is None else [bundle.cases[index] for index in cases]
    return {
        "task": task,
        "id": bundle.exercise.id,
        "name": bundle.stub.name,
        "main": answer.main,
        "imported": answer.imported,
        "support": bundle.support,
        "driver": bundle.driver,
        "cases": [(case.inputs, bool(case.raises)) for case in chosen],
        "libraries": answer.libraries(bundle.exercise),
        "allowed": list(bundle.exercise.libraries),
        "files": bundle.files,
        "seconds": bundle.exercise.seconds,
        "edits": [],
        "work": 0,
    }


def run_answer(bundle: Bundle, answer: Answer, runner: Runner) -> Run:
    """Load an answer and call it on each case."""
    outcomes: list[Outcome] = []
    stopped: TimedOut | Died | None = None
    interrupted = Outcome()
    try:
        with closing(runner.run(job_for(bundle, answer))) as replies:
            for reply in replies:
                outcome = _outcome(reply)
                if "OutOfTime" in outcome.raised:
                    interrupted = outcome
                    raise TimedOut
                outcomes.append(outcome)
        if not outcomes or len(outcomes) != (1 if outcomes[0].raised else 1 + len(bundle.cases)):
            raise Died(_UNREADABLE)
    except (TimedOut, Died) as error:
        stopped = error
    return Run(outcomes[0] if outcomes else None, outcomes[1:], stopped, interrupted)


def _outcome(reply: Any) -> Outcome:
    try:
        return Outcome.from_data(reply)
    except Exception as error:
        raise Died(_UNREADABLE) from error
