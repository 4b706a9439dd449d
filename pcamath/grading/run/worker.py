"""The child's side of `pcamath.grading.run.process`."""

import json
import os
import struct
import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from pkgutil import resolve_name
from queue import SimpleQueue
from threading import Thread
from typing import IO

from pcamath.grading.run.process import kill_group, tune_for_grading


def main(modules: list[str]) -> None:
    """Serve on standard input and output, which are first moved out of the tasks' way."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    _take_descendants_along()
    preload(modules)
    waiting: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=(requests, waiting), daemon=True).start()
    serve(iter(waiting.get, b""), replies)


def _take_descendants_along() -> None:
    """On Windows, join a job that ends all that this process starts, however it ends itself."""
    if sys.platform == "win32":
        import ctypes

        # JOBOBJECT_EXTENDED_LIMIT_INFORMATION, empty but for its flag KILL_ON_JOB_CLOSE.
        limits, extended_limits = struct.pack("2qI2NIN2I6Q4N", 0, 0, 0x2000, *[0] * 16), 9
        kernel, this_process = ctypes.WinDLL("kernel32"), ctypes.c_void_p(-1)
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        kernel.SetInformationJobObject(job, extended_limits, limits, len(limits))
        kernel.AssignProcessToJobObject(job, this_process)


def preload(modules: list[str]) -> None:
    """Import what the tasks are going to need, while the parent is still busy."""
    tune_for_grading()
    for module in modules:
        with suppress(ImportError):  # The answer that needs it gets the error.
            import_module(module)


def serve(requests: Iterable[bytes], replies: IO[bytes]) -> None:
    """Run the task that each line asks for."""
    pid = os.getpid()

    def send(reply: list[object]) -> None:
        if os.getpid() != pid:  # The task forked, and only the original may speak.
            os._exit(0)
        replies.write(json.dumps(reply).encode() + b"\n")
        replies.flush()

    for task, payload in map(json.loads, requests):
        for item in resolve_name(task)(payload):
            send([item])
        send([])


def _listen(requests: IO[bytes], waiting: SimpleQueue[bytes]) -> None:
    """Pass requests on. The pipe closes when the parent dies, however it dies: then we end too."""
    for line in requests:
        waiting.put(line)
    kill_group(os.getpid())
    os._exit(1)
