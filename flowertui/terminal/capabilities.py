"""A terminal's capabilities are judged from the environment, as asking it is slow and unsafe."""

import locale
import os
import re
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Literal, NamedTuple

# SSH passes TERM on but not COLORTERM, so these go by name.
_TERMINALS_WITH_256_COLOURS = (
    "256color",
    "direct",
    "kitty",
    "alacritty",
    "foot",
    "ghostty",
    "wezterm",
)
TRUE_COLOUR = 1 << 24
Characters = Literal["unicode", "console", "ascii"]


class Capabilities(NamedTuple):
    """Capabilities say what a terminal can show, and whether it is at the end of an SSH link."""

    colours: int = TRUE_COLOUR  # or 256, 16 or 0
    charset: Characters = "unicode"
    remote: bool = False
    mouse: bool = True
    in_screen: bool = False  # GNU screen, which has no true colour and no OSC 52


def detect(
    environ: Mapping[str, str], *, ascii_only: bool = False, mouse: bool = True
) -> Capabilities:
    """Return the capabilities that an environment and the player's flags imply."""
    term = environ.get("TERM", "")
    # STY does not travel over SSH, but a TERM such as screen.xterm-256color does.
    in_screen = bool(environ.get("STY")) or term.startswith("screen.")
    is_console = term.removeprefix("screen.").startswith("linux")
    is_windows_terminal = bool(environ.get("WT_SESSION"))  # it sets no COLORTERM and no locale
    has_true_colour = is_windows_terminal or environ.get("COLORTERM") in ("truecolor", "24bit")
    if environ.get("NO_COLOR") or term.startswith(("vt1", "vt2", "vt3")):
        colours = 0
    elif not is_console and has_true_colour:
        colours = 256 if in_screen else TRUE_COLOUR
    else:
        colours = 256 if any(name in term for name in _TERMINALS_WITH_256_COLOURS) else 16
    charset: Characters = "console" if is_console else "unicode"
    name = locale_name(environ)
    is_utf8 = _is_utf8(name) if name else is_windows_terminal
    if ascii_only or not is_utf8:
        charset = "ascii"
    remote = any(name in environ for name in ("SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY"))
    return Capabilities(colours, charset, remote, mouse, in_screen)


def login_environment() -> Mapping[str, str]:
    """Return the environment as the process was given it.

    `os.environ` may differ: in the C locale, Python rewrites LC_CTYPE to a UTF-8 locale.
    """
    ctype = os.environ.get("LC_CTYPE")
    if not (sys.flags.utf8_mode and ctype in ("C.UTF-8", "C.utf8", "UTF-8")):
        return os.environ
    environ = {name: value for name, value in os.environ.items() if name != "LC_CTYPE"}
    try:
        entries = Path("/proc/self/environ").read_bytes().split(b"\0")
    except OSError:
        # If UTF-8 mode says nothing of the locale, LC_CTYPE is in doubt, and counts only if alone.
        return os.environ if _is_utf8_mode_chosen() and not locale_name(environ) else environ
    for entry in entries:
        if entry.startswith(b"LC_CTYPE="):
            environ["LC_CTYPE"] = os.fsdecode(entry.partition(b"=")[2])
    return environ


def _is_utf8_mode_chosen() -> bool:
    """Say whether Python would be in UTF-8 mode in any locale, as it is by default from 3.15."""
    return sys.version_info >= (3, 15) or "utf8" in sys._xoptions or bool(os.getenv("PYTHONUTF8"))


def locale_name(environ: Mapping[str, str]) -> str | None:
    """Return the name of the locale that decides the character encoding, if one is set."""
    return environ.get("LC_ALL") or environ.get("LC_CTYPE") or environ.get("LANG")


def _is_utf8(name: str) -> bool:
    """Say whether the locale is UTF-8. Its name counts even if this host lacks that locale."""
    return "utf8" in f"{name} {_encoding_of(name)}".lower().replace("-", "")


def _encoding_of(name: str) -> str:
    """Ask the C library for the encoding of a locale whose name gives none, such as en_IN."""
    if not re.fullmatch(r"\w+(@\w+)?", name, re.ASCII):
        return ""
    ours = locale.setlocale(locale.LC_CTYPE)
    try:
        locale.setlocale(locale.LC_CTYPE, name)
        return locale.getencoding()
    except locale.Error:
        return ""
    finally:
        locale.setlocale(locale.LC_CTYPE, ours)
