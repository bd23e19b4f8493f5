"""Parses the TOML that players write, and explains a mistake by its line and its cure."""

import json
import re
import tomllib
from typing import Any

from flowertui.model.errors import InputError, quote

# A value can span lines, so a mistake may begin this far above where the parser stops.
_MOST_LINES_BACK = 60
_LONGEST_CURE = 100  # characters
_STRAIGHT_SIGNS = str.maketrans(
    {**dict.fromkeys("“”„«»", '"'), **dict.fromkeys("‘’‚`", "'"), "＝": "=", "\u3000": " "}
)
_ASSIGNMENT = r"(?P<key>[^=:]+)[=:]+(?P<value>.*)|(?P<word>\S+)\s(?P<rest>.*)"


def parse_toml(text: str) -> dict[str, Any]:
    """Return the tables in `text`. Raises InputError, with the line and how to write it."""
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(_explanation(text.split("\n"), error)) from None
    except ValueError as error:  # a number of thousands of digits
        raise InputError(f"it is not TOML: {error}") from None
    except RecursionError:
        raise InputError("it is nested too deeply") from None


def _explanation(lines: list[str], error: tomllib.TOMLDecodeError) -> str:
    # Before Python 3.14 the error has its place only in its text, and none at the end of the file.
    place = re.search(r"line (\d+), column \d+\)$", str(error))
    stop = int(place[1]) if place else len(lines)
    candidates = range(stop, max(0, stop - _MOST_LINES_BACK), -1)
    start = next((number for number in candidates if _is_toml(lines[: number - 1])), stop)
    line = lines[start - 1].strip()
    cause = str(error).rpartition(" (")[0]
    if re.search("\"{3}|'{3}|\\[$", line) and not _is_toml([line]):  # it is meant to span lines
        if place:
            start, line = stop, lines[stop - 1].strip()
        cure = cause if place else "close the quotes or the bracket that it opens"
    elif _is_toml([lines[start - 1]]):
        cure = "that name is given above too, so keep only one"
    elif (mended := _mended(line)) != line and len(mended) <= _LONGEST_CURE and _is_toml([mended]):
        cure = f"write {mended}"
    else:
        cure = 'write each line as name = "value", and put # before a comment'
    return f"it is not TOML at line {start}, {quote(line)}: {cure}"


def _is_toml(lines: list[str]) -> bool:
    try:
        tomllib.loads("\n".join(lines))
    except (ValueError, RecursionError):
        return False
    return True


def _mended(line: str) -> str:
    """Return the line as it was most likely meant."""
    line = line.translate(_STRAIGHT_SIGNS)
    if line.startswith((";", "//")):
        return f"# {line.lstrip(';/ ')}"
    if line.startswith("["):
        return f"[{line.strip('[] ')}]" if "=" not in line else line
    if _is_toml([line]) or not (match := re.fullmatch(_ASSIGNMENT, line)):
        return line
    if match["word"] and len(line.split()) > 2:  # more likely a remark than a setting
        return line
    key = "_".join((match["key"] or match["word"]).split())
    value = (match["value"] or match["rest"] or "").strip()
    value = re.split(r"\s[#;]|\s//", value)[0].strip(" ,;")
    return f"{key} = {_mended_value(value)}" if value else line


def _mended_value(value: str) -> str:
    if value.lower() in ("true", "false"):
        return value.lower()
    if _is_toml([f"value = {value}"]):
        return value
    if (value.startswith("[") and len(value) > 1) or re.search("[\"'], *[\"']", value):
        items = re.findall(r"[^\s,]+", value.strip("[]"))
        return f"[{', '.join(map(_in_quotes, items))}]"
    return _in_quotes(value)


def _in_quotes(text: str) -> str:
    return json.dumps(text.strip("\"'") or text, ensure_ascii=False)  # JSON's escapes are TOML's
