"""`pcamath watch`: grade on every save."""

import shutil
import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing

from pcamath.errors import InputError
from pcamath.grading.course import Course
from pcamath.grading.desk import Desk
from pcamath.grading.naming import select
from pcamath.grading.watching import watch


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "only", nargs="*", metavar="CHAPTER_OR_ID", help="default: the whole course"
    )
    parser.add_argument("--core", action="store_true", help="follow only the core exercises")


def run(args: Namespace) -> int:
    course = Course.find()
    entries = [entry for entry in select(course, args.only) if entry.core or not args.core]
    if not entries:
        raise InputError("there is no such exercise to watch")
    desk = Desk(course)
    # An old Windows console would print the codes that clear the screen.
    clears = sys.stdout.isatty() and sys.platform != "win32"
    with closing(desk.worker):
        for lines in watch(desk, entries, lambda: shutil.get_terminal_size().columns):
            top = "\x1b[H\x1b[2J" if clears else "-" * 60 + "\n"
            print(top + "\n".join(lines), "Watching. Ctrl-C stops.", sep="\n\n", flush=True)
    return 0
