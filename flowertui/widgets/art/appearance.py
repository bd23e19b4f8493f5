"""The inks for everything on screen, from the player's choices and the terminal's abilities."""

from dataclasses import dataclass
from functools import cached_property

from flowertui.model import Suit
from flowertui.terminal.colour import READABLE, Depth, legible, mix, nearest_basic, reduce
from flowertui.widgets.art.face import Face
from flowertui.widgets.art.picture import Ink

FLOWER = "✿"
ORNAMENT_CONTRAST = 3.0  # the contrast asked of what is not text
_SHADE_CONTRASTS = (1.18, 1.45)  # the contrast of covered cards with a top card, turn about

# Each role's colour, the one chosen for 256 colours, and the one for sixteen.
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
# They stay apart for every kind of colour blindness. The red suits are the warm ones, since Moon
# rules build by colour.
_FOUR_COLOURS = {
    Suit.CLUBS: ("#0000d7", "blue"),
    Suit.DIAMONDS: ("#870087", "magenta"),
    Suit.HEARTS: ("#af0000", "red"),
    Suit.SPADES: ("#121212", "black"),
}


@dataclass(frozen=True)
class Appearance:
    face: Face
    depth: Depth = Depth.FULL
    table: str = "dark"
    flower: str = "#ff87af"
    four_colours: bool = False

    @property
    def has_tints(self) -> bool:
        return self.depth > Depth.BASIC

    def paper(self, colour: str, basic: str = "") -> Ink:
        """A blank of that colour, to write on."""
        if self.depth is Depth.NONE:
            return Ink(reverse=True)
        # The terminal's own background may be white itself.
        basic = basic or ("white" if self.table == "terminal" else "bright_white")
        return Ink(bgcolor=reduce(colour, self.depth) if self.has_tints else basic)

    def shaded_paper(self, depth_in_bed: int) -> Ink:
        """For a covered card. It goes by depth, so that a move changes no other card's shade."""
        paper = reduce(self.face.paper, self.depth)
        parity = depth_in_bed % 2
        if self.has_tints:
            tinged = mix(self.face.paper, self.face.edge, 0.08)
            return Ink(bgcolor=legible(tinged, paper, self.depth, _SHADE_CONTRASTS[parity]))
        if self.felt.bgcolor == "black" and not self.four_colours:  # magenta needs a white paper
            return self.paper(paper, ("white", "bright_white")[parity])
        return self.paper(paper)._replace(underline=True)

    def ink_on(self, paper: Ink, colour: str, basic: str, ratio: float = READABLE) -> Ink:
        """An ink that can be read on `paper`."""
        if paper.bgcolor is None:
            return paper
        ink = legible(colour, paper.bgcolor, self.depth, ratio) if self.has_tints else basic
        return paper._replace(color=ink)

    def strong(self, ink: Ink) -> Ink:
        # With sixteen colours, bold often means bright, which turns black to grey.
        return ink._replace(bold=self.has_tints or self.depth is Depth.NONE)

    def suit_on(self, paper: Ink, suit: Suit) -> Ink:
        usual = (self.face.red, "red") if suit.is_red else (self.face.black, "black")
        return self.ink_on(paper, *(_FOUR_COLOURS[suit] if self.four_colours else usual))

    def flower_on(
        self, paper: Ink, ratio: float = ORNAMENT_CONTRAST, colour: str | None = None
    ) -> Ink:
        colour = colour or self.flower
        basic = nearest_basic(colour)
        if paper.bgcolor not in ("black", "blue"):
            basic = basic.removeprefix("bright_")
            basic = basic if basic in ("red", "blue", "magenta") else "magenta"
        return self.ink_on(paper, colour, basic, ratio)

    def ink(self, role: str, ground: str = "felt", ratio: float = READABLE) -> Ink:
        if self.depth is Depth.NONE:
            return Ink()
        return self.ink_on(
            self.paper(*self._role_colours(ground)), *self._role_colours(role), ratio
        )

    @cached_property
    def felt(self) -> Ink:
        return self.ink("label")

    @cached_property
    def key(self) -> Ink:
        return self.strong(self.ink("key"))

    @cached_property
    def variables(self) -> dict[str, str]:
        """What the stylesheet knows of all this."""
        text, faint = self.ink("text", "panel"), self.ink("faint", "panel")
        # Among sixteen colours, the flower's would glare.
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
        true, indexed, basic = _PALETTES[self.table][role]
        return true if self.depth is Depth.FULL else indexed, basic
