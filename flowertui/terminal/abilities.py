"""What a terminal can show, judged from the environment, since asking it is slow and unsafe."""

import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

# SSH passes TERM on but not COLORTERM, so these go by name.
_RICH_TERMINALS = ("256color", "direct", "kitty", "alacritty", "foot", "ghostty", "wezterm")
TRUE_COLOUR = 1 << 24
Characters = Literal["unicode", "console", "ascii"]


class Abilities(NamedTuple):
    colours: int = TRUE_COLOUR  # or 256, 16 or 0
    charset: Characters = "unicode"
    remote: bool = False
    mouse: bool = True


def detect(
    environ: Mapping[str, str], *, ascii_only: bool = False, mouse: bool = True
) -> Abilities:
    term = environ.get("TERM", "")
    if environ.get("NO_COLOR") or term.startswith(("vt1", "vt2", "vt3")):
        colours = 0
    elif term != "linux" and environ.get("COLORTERM") in ("truecolor", "24bit"):
        colours = TRUE_COLOUR
    else:
        colours = 256 if any(name in term for name in _RICH_TERMINALS) else 16
    charset: Characters = "console" if term == "linux" else "unicode"
    if ascii_only or not _is_utf8(environ):
        charset = "ascii"
    remote = any(name in environ for name in ("SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY"))
    return Abilities(colours, charset, remote, mouse)


def login_environment() -> Mapping[str, str]:
    """The environment as it was given. In a C locale, Python rewrites LC_CTYPE to a UTF-8 one."""
    coerced = sys.flags.utf8_mode and os.environ.get("LC_CTYPE") in ("C.UTF-8", "C.utf8", "UTF-8")
    if not coerced:
        return os.environ
    environ = {name: value for name, value in os.environ.items() if name != "LC_CTYPE"}
    with suppress(OSError):
        for entry in Path("/proc/self/environ").read_bytes().split(b"\0"):
            if entry.startswith(b"LC_CTYPE="):
                environ["LC_CTYPE"] = os.fsdecode(entry.partition(b"=")[2])
    return environ


def _is_utf8(environ: Mapping[str, str]) -> bool:
    """Goes by the locale's name, which describes the terminal even if this host lacks it."""
    name = environ.get("LC_ALL") or environ.get("LC_CTYPE") or environ.get("LANG") or "C"
    return "utf8" in name.lower().replace("-", "")
