"""This module finds a public key's fingerprint. It needs neither asyncssh nor OpenSSH."""

import base64
import hashlib
import re

from flowertui.model import InputError

PREFIX = "SHA256:"
# The digest has 43 characters. A player's folder has _ in place of /.
_FINGERPRINT = re.compile(r"(?:^(?:SHA256:)?|\sSHA256:)([\w+/]{43})=?(?:\s|$)", re.ASCII | re.I)
_OPENSSH_KEY = re.compile(r"(?:ssh|ecdsa)-[\w@.-]+\s+(AAAA\S*)")
# As PuTTYgen saves a key (RFC 4716). Its headers come before the Base64 text.
_KEY_BLOCK = re.compile(r"BEGIN SSH2 PUBLIC KEY.*?\s(AAAA[\w+/=\s]+)---- END", re.DOTALL)
_LENGTH_BYTES = 4


def fingerprint_of(key: bytes) -> str:
    """Return the fingerprint of a key in SSH's wire format, as `ssh-keygen -l` prints it."""
    return PREFIX + base64.b64encode(hashlib.sha256(key).digest()).decode().rstrip("=")


def fingerprint_in(text: str) -> str | None:
    """Return the fingerprint that `text` gives, as itself or as a public key, if it gives one.

    Raises InputError for a key that cannot stand for one player.
    """
    if "PRIVATE KEY" in text or "PuTTY-User-Key-File" in text:
        raise InputError("that is a private key; give the public one, whose file ends in .pub")
    text = "\n".join(line for line in text.splitlines() if not line.lstrip().startswith("#"))
    encoded_keys = _OPENSSH_KEY.findall(text) + _KEY_BLOCK.findall(text)
    found = {fingerprint_of(_decoded(encoded)) for encoded in encoded_keys}
    if not found:
        digests = _FINGERPRINT.findall(text.strip())
        found = {PREFIX + digest.replace("_", "/") for digest in digests}
    if len(found) > 1:
        raise InputError(f"that holds {len(found)} keys; give one")
    return found.pop() if found else None


def _decoded(encoded: str) -> bytes:
    """Return a key's bytes. A key that was cut short would have a fingerprint that nobody has."""
    try:
        key = base64.b64decode("".join(encoded.split()), validate=True)
    except ValueError:
        key = b""
    fields, end = [], 0
    while end < len(key):
        start = end + _LENGTH_BYTES
        end = start + int.from_bytes(key[end:start])
        fields.append(key[start:end])
    if fields and b"-cert-" in fields[0]:
        raise InputError("that is a certificate; give the player's own public key")
    if end != len(key) or len(fields) < 2:
        raise InputError("that public key is cut short or damaged; copy its whole line again")
    return key
