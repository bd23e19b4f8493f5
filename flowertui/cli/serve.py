"""`flowertui serve` hosts the game for friends who have only `ssh`."""

import argparse
import logging
import os
import shlex
import sys
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from flowertui.arguments import Parser, in_range
from flowertui.hosting.folder import HostFolder
from flowertui.hosting.limits import add_limits, chosen_limits, cores
from flowertui.model import InputError
from flowertui.storage.paths import chosen_path, host_folder

_LOOPBACK = "127.0.0.1"
_DESCRIPTION = """\
Host the game. Whoever you allow types `ssh -p 2222 HOST` and is playing, with nothing to install.
A player is their SSH key, and a client with no key is a guest."""


def run(arguments: list[str]) -> int:
    options = _parser().parse_args(arguments)
    # On macOS, a process that has used SQLite cannot safely fork, and the fork server has.
    if sys.platform == "darwin" or not hasattr(os, "fork"):
        raise InputError(
            "serve needs Linux; use a virtual machine, a container or, on Windows, WSL"
        )
    if not find_spec("asyncssh"):
        raise InputError(
            "serve needs the extra of that name. In flowertui's clone, run:"
            f" {_installer()} '.[serve]'"
        )
    from flowertui.hosting.server.server import Addresses, serve

    _log_to_standard_error()
    limits = chosen_limits(options)
    serve(
        Addresses(list(dict.fromkeys(options.host or [_LOOPBACK])), options.port),
        HostFolder(options.folder or host_folder().absolute()),
        options.authorized_keys,
        replace(limits, solvers=min(limits.solvers, cores())),
    )
    return 0


def _installer() -> str:
    """Return the command that installs a package where this copy of the game is."""
    if Path(sys.prefix, "uv-receipt.toml").exists():
        return "uv tool install --force"
    if Path(sys.prefix, "pipx_metadata.json").exists():
        return "pipx install --force"
    python = shlex.quote(sys.executable)
    return f"{python} -m pip install" if find_spec("pip") else f"uv pip install --python {python}"


def _parser() -> argparse.ArgumentParser:
    parser = Parser("serve", _DESCRIPTION)
    add = parser.add_argument
    add(
        "--host",
        action="append",
        type=lambda text: not_blank(text.strip("[]")),  # as an IPv6 address is often written
        metavar="ADDRESS",
        help="where to listen, and may be repeated; 0.0.0.0 lets other computers in by IPv4,"
        f" and :: by IPv6 (default: {_LOOPBACK})",
    )
    add(
        "--port",
        type=in_range(int, 0, 65535, "a port, from 0 to 65535"),
        default=2222,
        metavar="N",
        help="0 is any free one (default: 2222)",
    )
    add(
        "--authorized-keys",
        type=lambda text: chosen_path(not_blank(text)),
        metavar="FILE",
        help="let in only these keys, and no guests",
    )
    add(
        "--folder",
        type=lambda text: chosen_path(not_blank(text)),
        help="for the host key and the players' games (default: host, beside your own games)",
    )
    add_limits(parser)
    return parser


def not_blank(text: str) -> str:
    """Refuse a blank, so that an unset shell variable never means every address or every key."""
    if not text.strip():
        raise argparse.ArgumentTypeError("it is empty")
    return text


def _log_to_standard_error() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    log = logging.getLogger("flowertui.hosting")
    log.addHandler(handler)
    log.setLevel(logging.INFO)
