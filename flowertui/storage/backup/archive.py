"""The container of a backup: a ZIP file with a manifest that names its kind, version and files."""

import json
import re
import stat
import time
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple

from flowertui.model.errors import InputError, quote
from flowertui.storage.files import file_errors

MANIFEST = "flowertui-backup.json"
_SIGNATURE = b"PK\3\4"
_CHUNK_BYTES = 1 << 20
_MAX_MANIFEST_BYTES = 1 << 24
_DAMAGED = "it is damaged or cut short"
_FOREIGN = "it is not a flowertui backup"
_ADVICE_BY_KIND = {
    "player": "it is a player's backup; restore it with flowertui restore",
    "host": "it is a host's backup; restore it with flowertui host restore",
}
# zipfile raises RuntimeError for an encrypted file and for a feature that it lacks.
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)


class Kind(NamedTuple):
    """A kind of backup, and what one may hold."""

    name: str  # "player" or "host"
    version: int
    names: str  # a regular expression that each file's name must match in full
    max_files: int
    max_bytes: int  # of all its files, unpacked


class Archive:
    """An open backup, all of which has been checked."""

    def __init__(self, file: zipfile.ZipFile, names: list[str]) -> None:
        self._file = file
        self.names = names

    def read(self, name: str) -> bytes:
        return self._file.read(name)


def write_archive(stream: IO[bytes], kind: Kind, files: Iterable[tuple[str, bytes]]) -> None:
    """Write files, each a name and its content, to a stream that need not be seekable.

    Raises InputError rather than finish a backup that `open_archive` would refuse. The manifest
    comes last, so whatever a failure leaves in the stream is refused too.
    """
    names: list[str] = []
    total_bytes = 0
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in files:
            names.append(name)
            total_bytes += len(content)
            _check_name(name, kind)
            _check_limits(len(names), total_bytes, kind)
            archive.writestr(_entry(name), content)
        manifest = {"kind": kind.name, "version": kind.version, "files": names}
        archive.writestr(_entry(MANIFEST), json.dumps(manifest, indent=2) + "\n")
    stream.flush()


@contextmanager
def open_archive(path: Path, kind: Kind) -> Iterator[Archive]:
    """Open a backup and check all of it. Raises InputError with the file's name and the cause."""
    with file_errors(path):
        if not stat.S_ISREG(path.stat().st_mode):
            raise InputError("it is a folder" if path.is_dir() else "it is not a regular file")
        file = path.open("rb")
    with file:
        with file_errors(path):
            try:
                archive = zipfile.ZipFile(file)
                names = _checked_names(archive, kind)
            except InputError:
                raise
            except _ZIP_ERRORS:
                file.seek(0)
                raise InputError(_why_unreadable(file.read(_CHUNK_BYTES))) from None
        with archive:
            yield Archive(archive, names)


def _entry(name: str) -> zipfile.ZipInfo:
    now = time.localtime()[:6]
    entry = zipfile.ZipInfo(name, now) if 1980 <= now[0] <= 2107 else zipfile.ZipInfo(name)
    entry.compress_type = zipfile.ZIP_DEFLATED
    entry.external_attr = (stat.S_IFREG | 0o600) << 16
    return entry


def _checked_names(archive: zipfile.ZipFile, kind: Kind) -> list[str]:
    """Check the manifest, each entry and each checksum, and return the names of the files."""
    listed = _listed_names(archive, kind)
    entries = [entry for entry in archive.infolist() if entry.filename != MANIFEST]
    for entry in entries:
        if stat.S_IFMT(entry.external_attr >> 16) not in (0, stat.S_IFREG):
            raise InputError(f"{quote(entry.filename)} in it is a link, or not a regular file")
        _check_name(entry.filename, kind)
    # zipfile unpacks no more than an entry's stated size, so these sizes can be trusted.
    _check_limits(len(entries), sum(entry.file_size for entry in entries), kind)
    if len(set(archive.namelist())) < len(archive.infolist()):
        raise InputError("it holds two files of one name")
    names = [entry.filename for entry in entries]
    if sorted(names) != sorted(listed):
        raise InputError("it is damaged: its files are not those that its manifest lists")
    for entry in entries:
        with _open_entry(archive, entry) as content:
            while content.read(_CHUNK_BYTES):  # reaching the end checks the CRC
                pass
    return names


def _listed_names(archive: zipfile.ZipFile, kind: Kind) -> list[str]:
    """Check the manifest's kind and version, and return the names that it lists."""
    if MANIFEST not in archive.namelist():
        raise InputError(f"{_FOREIGN}, or was never finished")
    with _open_entry(archive, archive.getinfo(MANIFEST)) as content:
        manifest = json.loads(content.read(_MAX_MANIFEST_BYTES))
    match manifest:
        case {"kind": str(name)} if name != kind.name:
            raise InputError(_ADVICE_BY_KIND.get(name, _FOREIGN))
        case {"kind": str(), "version": int(version)} if version > kind.version:
            raise InputError("a newer flowertui made it; upgrade this one first")
        case {"kind": str(), "version": int(), "files": list(names)}:
            return list(map(str, names))
    raise InputError(_FOREIGN)


def _open_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> IO[bytes]:
    # zipfile puts no limit on what one read of the other methods unpacks.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError("it is damaged, or another program has packed it again")
    return archive.open(entry)


def _check_name(name: str, kind: Kind) -> None:
    leaves_folder = "\\" in name or not {"", ".", ".."}.isdisjoint(name.split("/"))
    if leaves_folder or not re.fullmatch(kind.names, name):
        raise InputError(f"{quote(name)} has no place in a {kind.name}'s backup")


def _check_limits(files: int, total_bytes: int, kind: Kind) -> None:
    if files > kind.max_files:
        raise InputError(f"a backup may hold at most {kind.max_files:,} files")
    if total_bytes > kind.max_bytes:
        raise InputError(f"a backup may hold at most {kind.max_bytes >> 20:,} MB, unpacked")


def _why_unreadable(start: bytes) -> str:
    """Return why a file that begins with `start` is not a sound ZIP file."""
    if not start:
        return "it is empty, so the command that made it must have failed"
    opening = start[:4096]  # a login script may have printed something first
    is_ours = _SIGNATURE in opening
    # Compressed data of any length is far from valid UTF-8, unless it has been made into text.
    text_bytes = len(opening.decode(errors="ignore").encode())
    is_text = text_bytes > max(200, 0.99 * len(opening))
    if (is_ours and is_text) or _SIGNATURE.decode().encode("utf-16-le") in opening:
        return "it was saved as text, as PowerShell's > does; make it again from cmd.exe"
    if is_ours and start.count(b"\n") == start.count(b"\r\n") > 0:
        return "a terminal has changed its line ends; make it again, with ssh -T"
    return _DAMAGED if is_ours else _FOREIGN
