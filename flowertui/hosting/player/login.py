"""Under OpenSSH's `ForceCommand`, this module finds out which player has logged in."""

import base64
import os
import subprocess
from contextlib import suppress
from pathlib import Path

from flowertui.hosting.fingerprints import fingerprint_of
from flowertui.hosting.folder import HostFolder
from flowertui.model import InputError
from flowertui.storage.leaderboard import Leaderboard


def logged_in_player(folder: HostFolder) -> str:
    """Return the fingerprint of the key that logged in, with a certificate or without."""
    kind, encoded, fingerprint = _credential()
    if "-cert-" not in kind:
        return fingerprint
    player = _certified_fingerprint(f"{kind} {encoded}")
    # A folder may be named after the certificate itself, which changes at each renewal.
    if folder.player_path(fingerprint).is_dir() and not _rekey(folder, fingerprint, player):
        return fingerprint
    return player


def _credential() -> tuple[str, str, str]:
    """Return the type, the Base64 text and the fingerprint of the key or certificate.

    With `ExposeAuthInfo`, OpenSSH lists the logins that succeeded in a file.
    """
    with suppress(KeyError, OSError, ValueError):
        for line in Path(os.environ["SSH_USER_AUTH"]).read_text(encoding="ascii").splitlines():
            if line.startswith("publickey "):
                kind, encoded = line.split()[-2:]
                return kind, encoded, fingerprint_of(base64.b64decode(encoded))
    raise InputError(
        "no key tells this player from the others; log in with one,"
        " to a server that has ExposeAuthInfo yes"
    )


def _certified_fingerprint(certificate: str) -> str:
    """Return the fingerprint of the key that a certificate is for."""
    command = ["ssh-keygen", "-l", "-E", "sha256", "-f", "-"]
    try:
        listing = subprocess.run(
            command, input=certificate, capture_output=True, text=True, check=True
        )
    except (OSError, subprocess.CalledProcessError):
        raise InputError(
            "the host's ssh-keygen is missing, or cannot read your certificate"
        ) from None
    _bits, fingerprint, *_ = listing.stdout.split()
    return fingerprint


def _rekey(folder: HostFolder, old: str, new: str) -> bool:
    """Move a player's folder, name and wins to a new fingerprint, and say whether that worked.

    It does not if the new one has games of its own. The folder goes last, so that a move which is
    cut short is finished at the next login.
    """
    if folder.player_path(new).exists():
        return False
    try:
        Leaderboard(folder.leaderboard, old).rekey(new)
    except InputError:
        return False
    folder.player_path(old).rename(folder.player_path(new))
    return True
