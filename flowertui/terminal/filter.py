"""The filter fits every widget's lines to the terminal, those of Textual's own widgets too."""

from functools import lru_cache

from rich.cells import cell_len, set_cell_size
from rich.color import Color, ColorSystem, ColorType
from rich.segment import Segment
from rich.style import Style
from textual.filter import LineFilter

from flowertui.terminal.charset import Charset
from flowertui.terminal.colour import Depth, index_of, reduce


class TerminalFilter(LineFilter):
    """This line filter replaces the colours and characters that the terminal lacks."""

    def __init__(self, depth: Depth, charset: Charset) -> None:
        super().__init__()
        self._depth, self._charset = depth, charset

    def apply(self, segments: list[Segment], background: object) -> list[Segment]:
        return [
            Segment(self._text(text), style and _style(style, self._depth))
            for text, style, _ in segments
        ]

    def _text(self, text: str) -> str:
        converted = self._charset.convert(text)
        # The text must keep its width, even if a substitute is narrower than its original.
        return text if converted == text else set_cell_size(converted, cell_len(text))


@lru_cache(maxsize=1024)
def _style(style: Style, depth: Depth) -> Style:
    if depth is Depth.NONE and style.bgcolor and not style.bgcolor.is_default:
        style += Style(reverse=True)
    colours = (colour and _colour(colour, depth) for colour in (style.color, style.bgcolor))
    return style + Style.from_color(*colours)


def _colour(colour: Color, depth: Depth) -> Color:
    if depth is Depth.NONE:
        return Color.default()
    if colour.type is not ColorType.TRUECOLOR:
        return colour
    if depth is Depth.BASIC:
        return colour.downgrade(ColorSystem.STANDARD)
    index = index_of(reduce(colour.get_truecolor().hex, depth))
    return colour if index is None else Color.from_ansi(index)
