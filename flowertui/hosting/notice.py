"""The host's notice is one line of text, which is kept in a file until it is cleared."""

import unicodedata

from flowertui.hosting.folder import HostFolder
from flowertui.model import InputError
from flowertui.model.errors import printable
from flowertui.storage.files import file_errors
from flowertui.storage.writing import replace_text

MAX_NOTICE_LENGTH = 200  # characters, which is five rows of the smallest screen


def checked_notice(text: str) -> str:
    """Return a notice as players will see it, or raise InputError if it is empty or too long."""
    notice = _as_plain_line(text)
    if not notice:
        raise InputError("the notice is empty; to take one down, use --clear")
    if len(notice) > MAX_NOTICE_LENGTH:
        raise InputError(
            f"a notice has at most {MAX_NOTICE_LENGTH} characters, and this has {len(notice)}"
        )
    return notice


def read_notice(folder: HostFolder) -> str:
    """Return the notice, or an empty text if there is none that can be read."""
    try:
        text = folder.notice.read_text(encoding="utf-8", errors="replace")
    except OSError:
        return ""
    return _as_plain_line(text)[:MAX_NOTICE_LENGTH]


def write_notice(folder: HostFolder, notice: str) -> None:
    """Keep a notice for those who come later. An empty one clears it."""
    with file_errors(folder.notice.name):
        if notice:
            replace_text(folder.notice, f"{notice}\n")
        else:
            folder.notice.unlink(missing_ok=True)


def _as_plain_line(text: str) -> str:
    """Return the text on one line, with nothing that a terminal would obey or reorder it by."""
    visible = "".join(each for each in text if unicodedata.category(each) != "Cf")
    return " ".join(printable(visible).split())
