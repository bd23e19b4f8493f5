"""This module expands `--read-from-file` and presets into the arguments that they hold."""

import os
import re
import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path

from flowertui.model.decoding import MAX_FILE_BYTES, decode
from flowertui.model.errors import InputError, quote

SHIPPED = Path(__file__).parents[1] / "presets"
SUFFIX = ".preset"
PRESET_NAME = re.compile(r"\w[\w.+-]{0,63}")
_FILE_FLAG = "--read-from-file"
_PRESET_FLAGS = ("-l", "--preset")
_SKIP = re.compile(r"([0-9]{1,9}),(.+)", re.DOTALL)
# A few small files that each name the next twice could otherwise go on for ever.
_MOST_FILES = 100
# argparse's time grows with the square of the number of words.
_MOST_WORDS = 2000
# Group 1 is quoted text or an escape, which is kept. A line continuation or a comment is dropped.
_QUOTED_OR_IGNORED = re.compile(
    r"""('[^']*'|"(?:\\.|[^"\\])*"|\\[^\n])|\\\n|(?<!\S)#[^\n]*""", re.DOTALL
)


def expand(arguments: Sequence[str], presets: Path | None) -> list[str]:
    """`arguments`, with each file and preset replaced by what it holds."""
    return list(_Reader(presets).expand(arguments, ()))


def find_presets(folder: Path | None) -> dict[str, Path]:
    """Every preset by name. One of the user's hides a shipped one of the same name."""
    found: dict[str, Path] = {}
    for place in filter(None, (SHIPPED, folder)):
        try:
            files = (path for path in place.iterdir() if path.suffix == SUFFIX)
            found |= {path.stem: path for path in files if path.is_file()}
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError as error:
            raise InputError(f"{place}: {error.strerror}") from None
    return dict(sorted(found.items()))


def describe(preset: Path) -> str:
    """The comment on a preset's first line."""
    first = _read(preset).partition("\n")[0]
    return first.lstrip("# ") if first.startswith("#") else ""


def split(text: str) -> list[str]:
    """The words of `text`, as a shell would split them.

    Comments are removed first, because shlex would take the # of `a#b` for the start of one.
    """
    try:
        return shlex.split(
            _QUOTED_OR_IGNORED.sub(lambda match: match[1] or "", text).replace("\xa0", " ")
        )
    except ValueError:
        raise InputError("a quotation mark or a backslash is left open") from None


def _read(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return decode(file.read(MAX_FILE_BYTES + 1))
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', None) or error}") from None


class _Reader:
    """A reader expands one list of arguments, and counts the files and words against the limits."""

    def __init__(self, presets: Path | None) -> None:
        self._presets = presets
        self._files_read = self._words_read = 0

    def expand(self, arguments: Sequence[str], within: tuple[Path, ...]) -> Iterator[str]:
        """Yield the expanded arguments. `within` is the chain of files that included them."""
        words = iter(arguments)
        for word in words:
            flag, joined, value = word.partition("=")
            if word.startswith("-l") and flag != "-l":
                flag, joined, value = "-l", "=", word[2:]
            if word == "--":
                yield from (word, *words)
            elif flag == _FILE_FLAG or flag in _PRESET_FLAGS:
                value = value if joined else next(words, "")
                yield from self._include(*self._locate(flag, value, within), within)
            else:
                yield word

    def _locate(self, flag: str, value: str, within: tuple[Path, ...]) -> tuple[Path, int]:
        """The file meant, and how many of its lines to skip."""
        if not value:
            raise InputError(
                f"{flag} needs the name of a {'file' if flag == _FILE_FLAG else 'preset'}"
            )
        if flag == _FILE_FLAG:
            match = _SKIP.fullmatch(value)
            skip, name = (int(match[1]), match[2]) if match else (0, value)
            if name.startswith("~/"):
                name = os.path.expanduser(name)  # noqa: PTH111 (Path's own may raise)
            return (within[-1].parent if within else Path()) / name, skip
        known = find_presets(self._presets)
        if value not in known:
            raise InputError(f"no preset is called {quote(value)}; choose from {', '.join(known)}")
        return known[value], 0

    def _include(self, path: Path, skip: int, within: tuple[Path, ...]) -> Iterator[str]:
        lines = _read(path).split("\n")[skip:]
        if any(path.samefile(outer) for outer in within):
            chain = " -> ".join(file.name for file in (*within, path))
            raise InputError(f"{path} includes itself: {chain}")
        self._files_read += 1
        if self._files_read > _MOST_FILES:
            raise InputError(f"{path}: the arguments include more than {_MOST_FILES} files")
        try:
            words = split("\n".join(lines))
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
        self._words_read += len(words)
        if self._words_read > _MOST_WORDS:
            raise InputError(f"{path}: the files hold more than {_MOST_WORDS:,} arguments")
        return self.expand(words, (*within, path))
