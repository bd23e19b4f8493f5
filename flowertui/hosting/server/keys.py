"""This module reads the host's own key, and the file of keys that may log in."""

import logging
from pathlib import Path

import asyncssh

from flowertui.hosting.server.key_list import parse_key_list
from flowertui.model import InputError
from flowertui.model.decoding import decoder_for, normalise
from flowertui.storage.files import file_errors
from flowertui.storage.writing import replace_text

log = logging.getLogger(__name__)


def host_key(path: Path) -> asyncssh.SSHKey:
    """Read the host's key, and make it if there is none.

    It is made only once, because a new key looks like an attack to every player's `ssh`.
    """
    with file_errors(path):
        if not path.exists():  # the server's umask keeps even the draft private
            key = asyncssh.generate_private_key("ssh-ed25519")
            replace_text(path, key.export_private_key().decode())
        if path.stat().st_mode & 0o077:
            path.chmod(0o600)
        return asyncssh.read_private_key(path)


class AuthorizedKeys:
    """These are the keys in a file, which is read again when it changes."""

    def __init__(self, path: Path) -> None:
        self._path = path.absolute()
        self._data: bytes | None = None
        self._read()

    def allows(self, key: asyncssh.SSHKey, address: str) -> bool:
        """Say whether `key` may log in from `address`. None may while the file is unusable."""
        try:
            self._read()
        except InputError as error:
            log.warning("nobody gets in: %s", error)
            return False
        return self._keys.validate(key, address, address) is not None

    def _read(self) -> None:
        with file_errors(self._path):
            data = self._path.read_bytes()
            if data == self._data:
                return
            # A list of keys can be larger than `decode` allows.
            text = normalise(decoder_for(data, "replace").decode(data, final=True))
            lines, warnings = parse_key_list(text)
            for warning in warnings:
                log.warning("%s: %s", self._path, warning)
            if not lines:
                raise InputError("it holds no public key")
            self._data, self._keys = data, asyncssh.import_authorized_keys("\n".join(lines))
