"""Stepping through an answer, in a process of its own that has the terminal.

No verdict comes from here. The answer is graded afterwards like any other, skipping breakpoints.
"""

import json
import os
import pdb
import subprocess
import sys
import traceback
from bdb import BdbQuit
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Timer

from pcamath.grading.run.failures import is_unfinished
from pcamath.grading.run.imports import NotOwnWork
from pcamath.grading.run.job import Job, own_files
from pcamath.grading.run.process import python_options
from pcamath.grading.run.running import fresh_arguments, load, prepare


def debug(job: Job, post_mortem: bool) -> None:
    """Run an answer, stopping at its breakpoints and, if `post_mortem`, where it raises."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        Path(folder, ".job").write_text(json.dumps(job), encoding="utf-8")
        with subprocess.Popen(**python_options("debugging", [post_mortem]), cwd=folder) as process:
            try:
                process.wait()
            finally:
                process.kill()


def main(post_mortem: bool) -> None:
    """The debugger's process. Its time limit holds until the debugger first stops."""
    job: Job = json.loads(Path(".job").read_bytes())
    drive = prepare(job, skipping_breakpoints=False)
    limit = Timer(job["seconds"], os._exit, [0])
    sys.addaudithook(lambda event, _: limit.cancel() if event == "pdb.Pdb" else None)
    limit.start()
    try:
        answer = getattr(load(job), job["name"])
        for inputs, should_raise in job["cases"]:
            args, kwargs = fresh_arguments(inputs)
            try:
                drive(answer, *args, **kwargs)
            except Exception as error:
                if not should_raise or isinstance(error, BdbQuit):
                    raise
    except (BdbQuit, NotOwnWork, KeyboardInterrupt):
        pass
    except Exception as error:
        if post_mortem and not is_unfinished(error, own_files(job)):
            print(*traceback.format_exception_only(error), end="")
            pdb.post_mortem(error.__traceback__)
    finally:
        sys.stdout.flush()
        os._exit(0)  # The answer may have left threads running.
