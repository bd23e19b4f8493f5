"""This module reads the host's own key, and the file of keys that may log in."""

import logging
from pathlib import Path
from typing import NamedTuple

import asyncssh

from flowertui.hosting.server.key_list import is_cut_short, parse_key_list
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


class _Reading(NamedTuple):
    """A reading is what the file of keys held at one time."""

    data: bytes | None
    keys: asyncssh.SSHAuthorizedKeys | None  # None if it held no key
    is_cut_short: bool
    last_whole_text: str  # its own or, if it was cut short or empty, an earlier one


class AuthorizedKeys:
    """These are the keys in a file, which is read again when it changes. Any thread may ask."""

    def __init__(self, path: Path) -> None:
        self._path = path.absolute()
        self._reading = _Reading(None, None, False, "")
        self._read(must_be_whole=False)

    def allows(self, key: asyncssh.SSHKey, address: str) -> bool:
        """Say whether `key` may log in from `address`. None may while the file is unusable."""
        try:
            keys = self._read(must_be_whole=False)
        except InputError as error:
            log.warning("nobody gets in: %s", error)
            return False
        return keys.validate(key, address, address) is not None

    def whole_list(self) -> asyncssh.SSHAuthorizedKeys:
        """Return the keys. Raises InputError if the file is missing, empty or half saved."""
        return self._read(must_be_whole=True)

    def _read(self, *, must_be_whole: bool) -> asyncssh.SSHAuthorizedKeys:
        with file_errors(self._path):
            reading = self._reading
            if (data := self._path.read_bytes()) != reading.data:
                self._reading = reading = self._parse(data, reading.last_whole_text)
            if reading.keys is None:
                raise InputError("it holds no public key")
            if must_be_whole and reading.is_cut_short:
                raise InputError("it looks half saved; finish its last line, and end that line")
            return reading.keys

    def _parse(self, data: bytes, earlier: str) -> _Reading:
        # A list of keys can be larger than `decode` allows.
        text = normalise(decoder_for(data, "replace").decode(data, final=True))
        lines, warnings = parse_key_list(text)
        for warning in warnings:
            log.warning("%s: %s", self._path, warning)
        if not lines:
            return _Reading(data, None, False, earlier)
        keys = asyncssh.import_authorized_keys("\n".join(lines))
        is_cut = bool(earlier) and is_cut_short(text, earlier)
        return _Reading(data, keys, is_cut, earlier if is_cut else text)
