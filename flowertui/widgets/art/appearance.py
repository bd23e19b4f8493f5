"""This module chooses every colour on screen, from the settings and what the terminal can show."""

from dataclasses import dataclass
from functools import cached_property

from flowertui.model import Suit
from flowertui.terminal.charset import Charset
from flowertui.terminal.colour import READABLE, Depth, contrast, legible, mix, nearest_basic, reduce
from flowertui.widgets.art.face import Face
from flowertui.widgets.art.picture import Ink

FLOWER = "✿"
ORNAMENT_CONTRAST = 3.0  # the least contrast for anything that is not text
_SHADE_CONTRASTS = (1.18, 1.45)  # of the two shades of covered cards, against a top card
_EDGED_SHADE_CONTRAST = 1.12  # of a covered card that has an edge, against a top card
_EDGE_CONTRAST = 2.0
_PALE_CONTRAST = 1.8  # against white; with few colours, a pixel paler than this is left blank
_DARK_CONTRAST = 10.0  # and one darker than this is black

# A palette for each value of the `table` setting. Each role has three colours: for a terminal with
# full colour, with 256 colours, and with sixteen.
_PALETTES = {
    "dark": {
        "felt": ("#0d5030", "#005f00", "black"),
        "well": ("#093a23", "#5f875f", "black"),
        "label": ("#f0fff0", "#ffffff", "bright_white"),
        "key": ("#d7ffaf", "#d7ffaf", "white"),
        "stem": ("#7fd75f", "#87d75f", "green"),
        "panel": ("#111a15", "#121212", "black"),
        "text": ("#e8e8e0", "#e4e4e4", "white"),
        "faint": ("#8f9a90", "#949494", "white"),
        "accent": ("#ffffff", "#ffffff", "bright_white"),
    },
    "light": {
        "felt": ("#9cc79a", "#87af87", "white"),
        "well": ("#86b486", "#afd7af", "white"),
        "label": ("#0c260c", "#000000", "black"),
        "key": ("#173f17", "#1c1c1c", "blue"),
        "stem": ("#1f6f1f", "#005f00", "green"),
        "panel": ("#f4f2e8", "#eeeeee", "bright_white"),
        "text": ("#202820", "#1c1c1c", "black"),
        "faint": ("#646c64", "#626262", "black"),
        "accent": ("#000000", "#000000", "blue"),
    },
}
_PALETTES["terminal"] = dict.fromkeys(_PALETTES["dark"], ("", "", "default"))
# These four can be told apart with every kind of colour blindness. The red suits get the warm
# colours, since Moon rules build by colour.
_FOUR_COLOURS = {
    Suit.CLUBS: ("#0000d7", "blue"),
    Suit.DIAMONDS: ("#870087", "magenta"),
    Suit.HEARTS: ("#af0000", "red"),
    Suit.SPADES: ("#121212", "black"),
}


@dataclass(frozen=True)
class Appearance:
    """The card faces and colours in use, at the terminal's colour depth.

    Where a method takes a `colour` and a `basic`, the first is `#rrggbb`, and the second names the
    terminal colour that stands in for it when there are only sixteen.
    """

    face: Face
    depth: Depth = Depth.FULL
    table: str = "dark"
    flower: str = "#ff87af"
    four_colours: bool = False
    charset: Charset = Charset.UNICODE

    @property
    def has_pixels(self) -> bool:
        """Whether the terminal has the block characters that pixels are drawn with."""
        return self.charset is not Charset.ASCII

    @property
    def has_tints(self) -> bool:
        """Whether the terminal has 256 colours or more, and so can show shades."""
        return self.depth > Depth.BASIC

    def paper(self, colour: str, basic: str = "") -> Ink:
        """Return an ink with only a background, for `ink_on` to add a foreground to."""
        if self.depth is Depth.NONE:
            return Ink(reverse=True)
        # The terminal's own background may be white itself.
        basic = basic or ("white" if self.table == "terminal" else "bright_white")
        return Ink(bgcolor=reduce(colour, self.depth) if self.has_tints else basic)

    def shaded_paper(self, depth_in_bed: int) -> Ink:
        """Return the background of a covered card with no edge: one of two alternating shades.

        The shade depends on the card's index from the bottom, so a move changes no other card's
        shade. Where two shades cannot be shown, the card is underlined.
        """
        paper = reduce(self.face.paper, self.depth)
        parity = depth_in_bed % 2
        if self.has_tints:
            tinged = mix(self.face.paper, self.face.edge, 0.08)
            return Ink(bgcolor=legible(tinged, paper, self.depth, _SHADE_CONTRASTS[parity]))
        if self.felt.bgcolor == "black" and not self.four_colours:  # magenta needs a white paper
            return self.paper(paper, ("white", "bright_white")[parity])
        return self.paper(paper)._replace(underline=True)

    def edged_paper(self) -> Ink:
        """Return the background of a covered card that `edge_on` parts from the next."""
        if not self.has_tints:
            return self.paper(self.face.paper)
        paper = reduce(self.face.paper, self.depth)
        tinged = mix(self.face.paper, self.face.edge, 0.08)
        return Ink(bgcolor=legible(tinged, paper, self.depth, _EDGED_SHADE_CONTRAST))

    def edge_on(self, paper: Ink) -> Ink:
        """Return the ink whose blanks draw a fine line along the foot of a covered card."""
        return self.ink_on(paper, self.face.edge, "black", _EDGE_CONTRAST)._replace(underline=True)

    def pixel_colour(self, colour: str) -> str | None:
        """Return a picture's colour at this depth, or None if the paper has to stand in for it."""
        if self.has_tints:
            return reduce(colour, self.depth)
        darkness = contrast(colour, "#ffffff")
        if darkness < _PALE_CONTRAST:
            return None
        basic = nearest_basic(colour).removeprefix("bright_")
        return "black" if darkness > _DARK_CONTRAST else basic

    def ink_on(self, paper: Ink, colour: str, basic: str, ratio: float = READABLE) -> Ink:
        """Return `paper` with `colour` as its foreground, adjusted to a contrast of `ratio`."""
        if paper.bgcolor is None:
            return paper
        ink = legible(colour, paper.bgcolor, self.depth, ratio) if self.has_tints else basic
        return paper._replace(color=ink)

    def strong(self, ink: Ink) -> Ink:
        """Return `ink` in bold, where bold leaves its colour alone."""
        # With sixteen colours, bold often means bright, which turns black to grey.
        return ink._replace(bold=self.has_tints or self.depth is Depth.NONE)

    def suit_on(self, paper: Ink, suit: Suit) -> Ink:
        """Return `paper` with the suit's colour as its foreground."""
        usual = (self.face.red, "red") if suit.is_red else (self.face.black, "black")
        return self.ink_on(paper, *(_FOUR_COLOURS[suit] if self.four_colours else usual))

    def flower_on(
        self, paper: Ink, ratio: float = ORNAMENT_CONTRAST, colour: str | None = None
    ) -> Ink:
        """Return `paper` with the player's flower colour, or `colour`, as its foreground."""
        colour = colour or self.flower
        basic = nearest_basic(colour)
        if paper.bgcolor not in ("black", "blue"):  # on a light paper, only dark colours show
            basic = basic.removeprefix("bright_")
            basic = basic if basic in ("red", "blue", "magenta") else "magenta"
        return self.ink_on(paper, colour, basic, ratio)

    def ink(self, role: str, ground: str = "felt", ratio: float = READABLE) -> Ink:
        """Return the ink for one role of the palette on another, such as `text` on `panel`."""
        if self.depth is Depth.NONE:
            return Ink()
        return self.ink_on(
            self.paper(*self._role_colours(ground)), *self._role_colours(role), ratio
        )

    @cached_property
    def felt(self) -> Ink:
        """The ink for labels on the table's background."""
        return self.ink("label")

    @cached_property
    def key(self) -> Ink:
        """The ink for the key beside a pile."""
        return self.strong(self.ink("key"))

    @cached_property
    def variables(self) -> dict[str, str]:
        """The values of the stylesheet's variables, such as `$felt`."""
        text, faint = self.ink("text", "panel"), self.ink("faint", "panel")
        # With sixteen colours the nearest to the flower's would glare, so the palette's is used.
        accent = self.flower_on(text, READABLE) if self.has_tints else self.ink("accent", "panel")
        is_bare = text.bgcolor in (None, "default")
        colours = {
            "felt": self.felt.bgcolor,
            "label": self.felt.color,
            "key": self.key.color,
            "panel": text.bgcolor,
            "ink": text.color,
            "faint": faint.color,
            "flower": accent.color,
            "chosen": "white" if is_bare else accent.color,
            "on-chosen": "black" if is_bare else text.bgcolor,
        }
        prefix = "" if self.has_tints else "ansi_"
        named = {name: f"{prefix}{colour or 'default'}" for name, colour in colours.items()}
        return named | {"faintly": "none" if self.has_tints else "dim"}

    def _role_colours(self, role: str) -> tuple[str, str]:
        """Return a role's colour at this depth, and its stand-in among the sixteen."""
        true, indexed, basic = _PALETTES[self.table][role]
        return true if self.depth is Depth.FULL else indexed, basic
