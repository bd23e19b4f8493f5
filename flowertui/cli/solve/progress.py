"""This module shows a progress bar on standard error, if that is a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# Counts one more thing done, and prints its line of output if it has one.
Advance = Callable[[str | None], None]


@contextmanager
def progress(title: str, total: int, done: int = 0) -> Iterator[Advance]:
    """Show the bar during the block, and yield the function that advances it."""
    if total < 2 or not (sys.stderr and sys.stderr.isatty()):
        yield _print
        return

    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    # Rich would otherwise send standard output to the bar's terminal, even from a pipe.
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(title, total=total, completed=done)

        def advance(line: str | None) -> None:
            bar.advance(task)
            if line and sys.stdout and sys.stdout.isatty():
                console.out(line, highlight=False)  # above the bar, rather than through it
            else:
                _print(line)

        yield advance


def _print(line: str | None) -> None:
    if line:
        # One write, so that Ctrl+C cannot come between a line and its end.
        print(f"{line}\n", end="", flush=True)
