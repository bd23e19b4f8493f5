"""`flowertui host backup` and `flowertui host restore` save a host's folder, and bring it back."""

import argparse
import json
import os
import shutil
import signal
import sys
import traceback
import zipfile
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO, NoReturn

from flowertui.cli.serve import not_blank
from flowertui.hosting.account import enter_as_owner
from flowertui.hosting.backup.contents import HOST, MAX_FILE_BYTES
from flowertui.hosting.backup.priority import Priority
from flowertui.hosting.backup.restoring import read_times, restore_host
from flowertui.hosting.backup.writing import Report, write_host_backup
from flowertui.model import InputError
from flowertui.model.errors import printable
from flowertui.model.wording import plural
from flowertui.storage.backup.archive import open_archive
from flowertui.storage.backup.new_file import new_file
from flowertui.storage.files import file_errors
from flowertui.storage.paths import chosen_path


def backup(parser: argparse.ArgumentParser, arguments: list[str]) -> int:
    options = _parse(parser, arguments, "a new file; it will hold the host's private key")
    with ExitStack() as stack:
        with file_errors(options.file):
            stream = stack.enter_context(new_file(options.file))
        report = _write_as_owner(options.folder, stream, options.file)
        with file_errors(options.file):
            stack.close()
    for warning in report.warnings:
        print(f"flowertui: {warning}", file=sys.stderr)
    print(printable(f"Backed up the host and {plural(report.players, 'player')} to {options.file}"))
    return 0


def restore(parser: argparse.ArgumentParser, arguments: list[str]) -> int:
    options = _parse(parser, arguments, "a file from flowertui host backup")
    path: Path = options.folder
    with open_archive(options.file, HOST) as archive, ExitStack() as on_failure:
        with file_errors(options.file):
            size_bytes = _unpacked_bytes(options.file)
            times = read_times(archive)
        with file_errors(path):
            if not os.path.lexists(path):
                path.mkdir(0o700, parents=True)
                on_failure.callback(_remove_if_empty, path)
        folder = enter_as_owner(path, may_be_empty=True)
        with file_errors(path):
            if size_bytes > shutil.disk_usage(folder.path).free:
                raise InputError(f"its disk has no room for {size_bytes / 2**20:,.1f} MB")
            restore_host(archive, times, folder)
        on_failure.pop_all()
    players = plural(len(folder.fingerprints()), "player")
    print(printable(f"Restored the host and {players} to {path}"))
    if os.geteuid() == 0:
        print("The files are root's. If the server has an account of its own, chown -R them to it.")
    return 0


def _parse(parser: argparse.ArgumentParser, arguments: list[str], about: str) -> argparse.Namespace:
    """Parse the arguments, and make the usual signals clean up as Ctrl+C does."""
    parser.add_argument("file", metavar="FILE", type=_file_path, help=about)
    options = parser.parse_args(arguments)
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.default_int_handler)
    return options


def _file_path(text: str) -> Path:
    if text == "-":
        raise argparse.ArgumentTypeError("it must be a file's name, such as garden.zip")
    return chosen_path(not_blank(text))


def _write_as_owner(folder: Path, stream: IO[bytes], file: Path) -> Report:
    """Write the backup in a child, which alone becomes the folder's owner.

    This process keeps its rights, to name or delete a file where only root may write.
    """
    reading_end, writing_end = os.pipe()
    if (child := os.fork()) == 0:
        _run_writer(folder, stream, file, writing_end)
    os.close(writing_end)
    try:
        with os.fdopen(reading_end, "rb") as pipe:
            answer = pipe.read()
    except BaseException:
        os.kill(child, signal.SIGKILL)
        raise
    finally:
        _, status = os.waitpid(child, 0)
    if status != 0:
        raise InputError("the backup was stopped before its end")
    outcome = json.loads(answer)
    if isinstance(outcome, str):
        raise InputError(outcome)
    return Report(*outcome)


def _run_writer(folder: Path, stream: IO[bytes], file: Path, pipe: int) -> NoReturn:
    """In the child, write the backup, and answer with a report or the cause of a failure."""
    status = 1
    try:
        outcome: Report | str
        priority = Priority()
        try:
            outcome = write_host_backup(enter_as_owner(folder), stream, priority.lower)
        except InputError as error:
            outcome = str(error)
        except OSError as error:  # the folder's faults are InputErrors
            outcome = f"{file}: {error.strerror}"
        with os.fdopen(pipe, "w", encoding="utf-8") as answer:
            json.dump(outcome, answer)
        status = 0
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(status)  # the parent alone finishes or deletes the file


def _unpacked_bytes(file: Path) -> int:
    """Return a checked backup's size. Raises InputError if one file is too large for memory."""
    with zipfile.ZipFile(file) as archive:
        sizes = [entry.file_size for entry in archive.infolist()]
    if max(sizes) > MAX_FILE_BYTES:
        raise InputError(f"a backup holds no file over {MAX_FILE_BYTES >> 20:,} MB")
    return sum(sizes)


def _remove_if_empty(path: Path) -> None:
    with suppress(OSError):
        path.rmdir()
