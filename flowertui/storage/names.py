"""These rules say what a player may be called on the leaderboard, and which names look alike."""

import re
import unicodedata
from functools import cache

from flowertui.model import InputError

MAX_NAME_LENGTH = 16
# Unicode calls these printable, but they show nothing.
_INVISIBLE = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u2800]")
# These only change the shape of their neighbours, so names that differ by them count as one.
_JOINERS_AND_SELECTORS = re.compile("[\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_LEFT_TO_RIGHT_MARK = "\u200e"  # the library puts these around a right-to-left character


def checked_name(text: str) -> str:
    """Return a player's name in normal form, or raise InputError if it cannot be shown."""
    name = " ".join(unicodedata.normalize("NFKC", text).split())
    visible = _without_joiners(name)
    categories = "".join(map(unicodedata.category, visible))
    if len(name) > MAX_NAME_LENGTH:
        raise InputError(f"A name has at most {MAX_NAME_LENGTH} characters")
    # A pile of accents would spill over the rows above it.
    if (
        not visible.isprintable()
        or _INVISIBLE.search(visible)
        or re.search("^M|(M[ne]){4}", categories)
    ):
        raise InputError("A name has only printable characters")
    if not re.search("[LN]", categories):
        raise InputError("A name needs a letter or a digit")
    return name


def _without_joiners(name: str) -> str:
    return " ".join(_JOINERS_AND_SELECTORS.sub("", name).split())


def folded(name: str) -> str:
    """Return what is left of a name without its case. Names that share this are the same."""
    return _without_joiners(unicodedata.normalize("NFKC", name)).casefold()


def skeletons(name: str) -> set[tuple[str, str]]:
    """Return how a name looks as typed, in small letters and in capitals.

    Two names can be taken for each other if these overlap. Each is labelled with its case, or Ian
    as typed would clash with Lan in small letters.
    """
    visible = _without_joiners(name)
    cases = {"typed": visible, "lower": visible.casefold(), "upper": visible.upper()}
    return {(case, _skeleton(text)) for case, text in cases.items()}


def _skeleton(text: str) -> str:
    """Return the skeleton of Unicode's UTS 39, which is equal for texts that look alike."""
    prototypes = map(_prototype, unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFD", "".join(prototypes))


@cache
def _prototype(character: str) -> str:
    """Return the text that stands for a character and for all that look like it.

    The library lists each pair both ways. The prototype is the one that spells the other out, as
    "rn" does "m", or else the one that is in the most pairs.
    """
    group = [character, *_lookalikes(character)]
    return max(group, key=lambda text: (len(text), len(_lookalikes(text[0])), text))


def _lookalikes(character: str) -> list[str]:
    from confusable_homoglyphs.confusables import confusables_data  # it loads a large table

    marked = f"{_LEFT_TO_RIGHT_MARK}{character}{_LEFT_TO_RIGHT_MARK}"
    pairs = confusables_data.get(character, []) + confusables_data.get(marked, [])
    return [pair["c"].strip(_LEFT_TO_RIGHT_MARK) for pair in pairs]
