"""Keeping a worker busy from a thread, while the caller compiles and judges."""

import sys
from collections.abc import Callable, Generator
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from threading import Lock
from typing import Any, TypeVar

from pcamath.grading.process import Child, Worker, start_python

Result = TypeVar("Result")


class Background:
    """A worker, and a queue of jobs that use it.

    A job should do little but wait for the worker. Code that redirects output or seeds NumPy, as
    compiling and judging do, affects every thread.
    """

    def __init__(self) -> None:
        self._worker = Worker(self._launch)
        self._queue = ThreadPoolExecutor(max_workers=1)
        self._turn = Lock()
        self._closed = False

    def start(self) -> None:
        """Let the child load now, unless it is at work already."""
        if self._turn.acquire(blocking=False):
            try:
                self._worker.start()
            finally:
                self._turn.release()

    def submit(self, job: Callable[[], Result]) -> Callable[[], Result]:
        """Queue a job. Return a function that waits for it, and returns or raises what it did."""
        sys.setswitchinterval(0.0005)  # By default, a busy caller holds up each reply for 5 ms.
        future = self._queue.submit(job)

        def result() -> Result:
            while wait([future], timeout=0.1).not_done:
                pass  # Short waits, because Windows does not deliver Ctrl-C during one.
            return future.result()

        return result

    def run(self, task: str, payload: Any, seconds: float) -> Generator[Any, None, None]:
        """Run a task as `Worker.run` does, from a job or from the caller."""
        with self._turn:
            yield from self._worker.run(task, payload, seconds)

    def close(self) -> None:
        """Drop the waiting jobs, and end the child without waiting for its task."""
        self._closed = True
        self._queue.shutdown(wait=False, cancel_futures=True)
        self._worker.close()
        self._queue.shutdown()
        self._worker.close()  # The last job may have been starting another just then.

    def _launch(self) -> Child:
        if self._closed:
            raise CancelledError
        return start_python()
