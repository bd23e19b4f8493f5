"""This module reads a list of public keys, and says how to mend what it cannot use."""

import ipaddress
import re
import unicodedata
from typing import NamedTuple

import asyncssh

_KEY_START = re.compile(r"(?:ssh|ecdsa)-[\w@.-]+\s+AAAA|-+ ?BEGIN ")
# A key on several lines, as PuTTYgen (RFC 4716) or OpenSSL (PEM) saves it.
_KEY_BLOCK = re.compile(
    r"""
    (?: ^ | (?<=KEY[ ]----) )  # files that were joined may have no line end between them
    -+[ ]?BEGIN[ ][\w ]*PUBLIC[ ]KEY[ ]?-+
    (?: \n (?! \# | -+[ ]?BEGIN | .*[ \t]AAAA ) .* )*?  # not commented out, and not another key
    \n -+[ ]?END[ ][\w ]*PUBLIC[ ]KEY (?: [ ]---- | ----- )
    """,
    re.MULTILINE | re.VERBOSE,
)
_BLOCK_END = re.compile(r"-- ?END [\w ]*KEY(?: ----|-----)")
_FROM_OPTION = re.compile(r'(?:^|,)from=(?:"([^"]*)"|([^,\s]*))', re.IGNORECASE)
_WILDCARD_ADDRESS = re.compile(r"[\d.*?]+|[\da-f*?]*:[\da-f:.*?]*|[\da-f]+\*", re.IGNORECASE)

_NOT_A_KEY = (
    "is not a public key, and is left out;"
    " a key is one unbroken line, such as ssh-ed25519 AAAA..., copied from a .pub file"
)
_PRIVATE_KEY = (
    "begins a private key, which is left out;"
    " its owner should make a new pair, and send only the public key"
)
_CERTIFICATE = "is for certificates, which are not taken; list the player's own public key"
_STRAY_CHARACTER = (
    "has a stray character before its key, and is left out;"
    " type that part again, with straight quotes"
)
_JOINED = "has two keys, and the second is left out; put each on a line of its own"


class KeyList(NamedTuple):
    """A key list holds the usable lines in OpenSSH's format, and a warning for each fault."""

    lines: list[str]
    warnings: list[str]


def parse_key_list(text: str) -> KeyList:
    """Return the keys in `text`. Where a line is in doubt, it lets nobody in."""
    # Joined files and pasted lines carry invisible characters, such as a second BOM.
    text = "".join(each for each in text if unicodedata.category(each) != "Cf")
    text = "\n".join(line.strip() for line in text.splitlines())
    found = KeyList([], [])
    follows_junk = False
    for number, line in enumerate(_KEY_BLOCK.sub(_as_one_line, text).split("\n"), 1):
        if line.startswith("#"):
            continue
        if not line:
            follows_junk = False
            continue
        is_usable = _is_usable(line)
        if is_usable:
            found.lines.append(_ascii(line))
        # The later lines of a wrapped or a private key need no warning of their own.
        is_remainder = follows_junk and not _KEY_START.search(line)
        if not is_remainder and (fault := _fault(line, is_usable=is_usable)):
            found.warnings.append(f"line {number} {fault}")
        follows_junk = not is_usable or "-- BEGIN " in line
    return found


def is_cut_short(text: str, earlier: str) -> bool:
    """Say whether a list that holds a key stops in the middle of a line, or of a key.

    `earlier` is its last whole form. A list that stops between two keys cannot be told from one
    whose last keys were taken off.
    """
    if _unfinished_blocks(text) > _unfinished_blocks(earlier):
        return True
    last_line = text.rstrip().rpartition("\n")[2].strip()
    earlier_lines = [line.strip() for line in earlier.splitlines()]
    if last_line in earlier_lines:
        return False
    is_unended = not text.rstrip(" \t").endswith("\n")
    is_start_of_earlier = any(line.startswith(last_line) for line in earlier_lines)
    is_junk = not (last_line[0] == "#" or _BLOCK_END.search(last_line) or _is_usable(last_line))
    # Each sign alone is also what an ordinary edit can leave.
    return sum((is_unended, is_start_of_earlier, is_junk)) >= 2


def _unfinished_blocks(text: str) -> int:
    """Return how many keys on several lines begin, and do not end."""
    text = re.sub(r"^\s*#.*", "", text, flags=re.MULTILINE)
    return len(re.findall(r"-- ?BEGIN ", text)) - len(_BLOCK_END.findall(text))


def _as_one_line(block: re.Match[str]) -> str:
    """Return a block's key in OpenSSH's format, padded so that later lines keep their numbers."""
    try:
        key = asyncssh.import_public_key(_ascii(block[0]))
    except ValueError:
        return block[0]
    key.set_comment(None)
    return key.export_public_key().decode().strip() + "\n" * block[0].count("\n")


def _is_usable(line: str) -> bool:
    # A garbled "#" or "from=" would be ignored as an unknown option, and let the key in.
    if not _before_key(line).isascii() or _is_for_certificates(line):
        return False
    try:
        asyncssh.import_authorized_keys(_ascii(line))
    except ValueError:
        return False
    return True


def _fault(line: str, *, is_usable: bool) -> str | None:
    """Return what keeps this line from letting its player in, with the cure."""
    key_count = len(_KEY_START.findall(line))
    if key_count > 1:
        return _JOINED
    if is_usable:
        return _fault_in_from(_before_key(line))
    if "PRIVATE KEY" in line or line.startswith("PuTTY-User-Key-File"):
        return _PRIVATE_KEY
    if _is_for_certificates(line):
        return _CERTIFICATE
    if key_count and not _before_key(line).isascii():
        return _STRAY_CHARACTER
    return _fault_in_from(_before_key(line)) or _NOT_A_KEY


def _fault_in_from(options: str) -> str | None:
    """Name a pattern in `from=` that no address can match. The server looks up no host names."""
    for quoted, bare in _FROM_OPTION.findall(options):
        for pattern in (quoted or bare).split(","):
            if not _is_address_pattern(pattern.removeprefix("!")):
                return (
                    f"has {pattern!r} in from=, which matches nobody; give addresses or"
                    ' networks, with no names or spaces: from="127.0.0.1,::1,192.168.1.0/24"'
                )
    return None


def _is_address_pattern(pattern: str) -> bool:
    if "*" in pattern or "?" in pattern:
        return bool(_WILDCARD_ADDRESS.fullmatch(pattern))
    try:
        ipaddress.ip_network(pattern)
    except ValueError:
        return False
    return True


def _is_for_certificates(line: str) -> bool:
    return bool(re.search(r"(^|,)cert-authority[,\s]|-cert-v01@", _before_key(line).lower()))


def _before_key(line: str) -> str:
    """Return a line's options and the name of its key's type."""
    return re.split(r"\sAAAA", line)[0]


def _ascii(text: str) -> str:
    """Replace all but ASCII, which is all that asyncssh takes, even in a key's comment."""
    return text.encode("ascii", "replace").decode()
