"""What a terminal can show, judged from the environment, since asking it is slow and unsafe."""

import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from flowertui.widgets.art.charset import Charset
from flowertui.widgets.art.colour import Depth

# SSH passes TERM on but not COLORTERM, so these go by name.
_RICH_TERMINALS = ("256color", "direct", "kitty", "alacritty", "foot", "ghostty", "wezterm")


class Abilities(NamedTuple):
    depth: Depth = Depth.FULL
    charset: Charset = Charset.UNICODE
    remote: bool = False
    mouse: bool = True


def detect(
    environ: Mapping[str, str], *, ascii_only: bool = False, mouse: bool = True
) -> Abilities:
    term = environ.get("TERM", "")
    if environ.get("NO_COLOR") or term.startswith(("vt1", "vt2", "vt3")):
        depth = Depth.NONE
    elif term != "linux" and environ.get("COLORTERM") in ("truecolor", "24bit"):
        depth = Depth.FULL
    else:
        depth = Depth.INDEXED if any(name in term for name in _RICH_TERMINALS) else Depth.BASIC
    if ascii_only or not _is_utf8(environ):
        charset = Charset.ASCII
    else:
        charset = Charset.CONSOLE if term == "linux" else Charset.UNICODE
    remote = any(name in environ for name in ("SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY"))
    return Abilities(depth, charset, remote, mouse)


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
