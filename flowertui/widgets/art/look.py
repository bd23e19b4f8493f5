"""The inks for everything on screen, from the player's choices and the terminal's abilities."""

from dataclasses import dataclass
from functools import cached_property

from flowertui.model import Suit
from flowertui.widgets.art.charset import Charset
from flowertui.widgets.art.colour import READABLE, Depth, legible, nearest_basic, reduce
from flowertui.widgets.art.face import Face
from flowertui.widgets.canvas import Ink

FLOWER = "✿"
_ORNAMENT = 3.0  # the contrast asked of what is not text

# Each role's colour, and the one chosen for sixteen-colour terminals.
_TABLES = {
    "dark": {
        "felt": ("#0b5a2a", "green"),
        "label": ("#e4ffe4", "black"),
        "key": ("#8cbf8c", "black"),
        "outline": ("#4f8f5f", "black"),
        "stem": ("#7fd75f", "black"),
        "panel": ("#121c16", "black"),
        "text": ("#e8e8e0", "white"),
        "faint": ("#8f9a90", "cyan"),
    },
    "light": {
        "felt": ("#b4d7a8", "cyan"),
        "label": ("#123012", "black"),
        "key": ("#3f653f", "black"),
        "outline": ("#6f9f6f", "black"),
        "stem": ("#1f6f1f", "black"),
        "panel": ("#f4f2e8", "bright_white"),
        "text": ("#202820", "black"),
        "faint": ("#646c64", "blue"),
    },
}
# Warm for the red suits and cool for the black, since Moon rules build by colour.
_EXTRA_SUITS = {Suit.DIAMONDS: ("#af5f00", "magenta"), Suit.CLUBS: ("#005fd7", "blue")}


@dataclass(frozen=True)
class Look:
    face: Face
    depth: Depth = Depth.FULL
    charset: Charset = Charset.UNICODE
    table: str = "dark"
    flower: str = "#ff87af"
    four_colours: bool = False

    @property
    def has_tints(self) -> bool:
        return self.depth > Depth.BASIC

    def paper(self, colour: str, basic: str = "bright_white") -> Ink:
        """A blank of that colour, to write on."""
        if self.depth is Depth.NONE:
            return Ink()
        return Ink(back=reduce(colour, self.depth) if self.has_tints else basic)

    def on(self, paper: Ink, colour: str, basic: str, ratio: float = READABLE) -> Ink:
        """An ink that can be read on `paper`."""
        if paper.back is None:
            return paper
        fore = legible(colour, paper.back, self.depth, ratio) if self.has_tints else basic
        return paper._replace(fore=fore)

    def strong(self, ink: Ink) -> Ink:
        # With sixteen colours, bold often means bright, which turns black to grey.
        return ink._replace(bold=self.depth is not Depth.BASIC)

    def suit_on(self, paper: Ink, suit: Suit) -> Ink:
        usual = (self.face.red, "red") if suit.is_red else (self.face.black, "black")
        return self.on(paper, *(_EXTRA_SUITS.get(suit, usual) if self.four_colours else usual))

    def flower_on(self, paper: Ink, ratio: float = _ORNAMENT, colour: str | None = None) -> Ink:
        colour = colour or self.flower
        basic = nearest_basic(colour)
        if paper.back == "bright_white":
            basic = basic.removeprefix("bright_")
            basic = basic if basic in ("red", "blue", "magenta") else "black"
        elif basic == f"bright_{paper.back}":
            basic = "bright_white"
        return self.on(paper, colour, basic, ratio)

    @cached_property
    def felt(self) -> Ink:
        return self._role("label", "felt")

    @cached_property
    def key(self) -> Ink:
        return self._role("key", "felt", _ORNAMENT)._replace(dim=self.depth is Depth.NONE)

    @cached_property
    def outline(self) -> Ink:
        return self._role("outline", "felt", 1)._replace(dim=self.depth is Depth.NONE)

    @cached_property
    def stem(self) -> Ink:
        return self._role("stem", "felt", 1)

    @cached_property
    def text(self) -> Ink:
        return self._role("text", "panel")

    @cached_property
    def faint(self) -> Ink:
        return self._role("faint", "panel")._replace(dim=not self.has_tints)

    @cached_property
    def accent(self) -> Ink:
        return self.strong(self.flower_on(self.text, READABLE))

    @cached_property
    def chosen(self) -> Ink:
        return self.accent._replace(reverse=True)

    def _role(self, fore: str, back: str, ratio: float = READABLE) -> Ink:
        roles = _TABLES[self.table]
        return self.on(self.paper(*roles[back]), *roles[fore], ratio)
