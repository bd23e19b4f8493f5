"""This module fills a card under its label, with large print, a picture, a drawing or pips."""

from flowertui.layouts.geometry import Rect
from flowertui.model.cards import Card, rank_label
from flowertui.terminal.charset import Charset
from flowertui.widgets.art.appearance import FLOWER, ORNAMENT_CONTRAST, Appearance
from flowertui.widgets.art.face import Drawing, largest
from flowertui.widgets.art.glyphs import GLYPHS
from flowertui.widgets.art.large_print import PrintSize, blocks, card_print
from flowertui.widgets.art.picture import Ink, Picture, pixel_rows

# The pips of each rank. A pattern has a digit for each row, which says how many pips stand in it.
# The first pattern that is short enough for the card is used.
_PIP_PATTERNS = {
    1: ("1",),
    2: ("101",),
    3: ("111",),
    4: ("202",),
    5: ("212",),
    6: ("222",),
    7: ("21202", "232"),
    8: ("21212", "2222"),
    9: ("22122", "333"),
    10: ("2120212", "23032", "2332"),
}


def draw_middle(
    picture: Picture, card: Card, appearance: Appearance, ink: Ink, print_size: PrintSize
) -> None:
    """Fill the card that `picture` covers, below its first row. `print_size` must fit the card."""
    if print_size is PrintSize.TEXT:
        _draw_without_print(picture, card, appearance, ink)
    else:
        _draw_with_print(picture, card, appearance, ink, print_size)


def _draw_with_print(
    picture: Picture, card: Card, appearance: Appearance, ink: Ink, print_size: PrintSize
) -> None:
    """Draw the face's art at the card's foot, and large print in the middle of what is left."""
    face = appearance.face
    _, _, width, height = picture.area
    bitmap = card_print(card, print_size, width)
    room_pixels = 2 * (height - 1)
    spare_pixels = room_pixels - len(bitmap) - 1
    art = () if card.rank in face.pictures else face.art.get(card.rank, ())
    if largest(art, width - 2, height - 1):
        # A face with no pips draws its own ranks, and print never takes the place of a drawing.
        drawing = largest(art, width - 2, spare_pixels // 2)
        if not drawing or not face.pip:
            _draw_without_print(picture, card, appearance, ink)
            return
        foot = Rect(1, height - len(drawing), width - 2, len(drawing))
        _draw_art(picture, foot, drawing, card, appearance, ink)
        room_pixels -= 2 * len(drawing)
    elif pixels := _foot_pixels(card, appearance, width - 2, spare_pixels):
        _draw_pixels(picture, pixels, appearance, ink)
        room_pixels -= len(pixels)
    elif spare_pixels >= 4:  # the corner's row, and a blank one over it
        pip = face.pip.replace("@", "")
        corner = f"{pip} {card.label}" if pip else card.label
        picture.write(width - 1 - len(corner), height - 1, appearance.strong(ink), corner)
        room_pixels -= 2
    top_pixels = (room_pixels - len(bitmap)) // 2
    if appearance.charset is Charset.CONSOLE:
        # It lacks quarter blocks, and their substitutes suit glyphs that start at a cell's top.
        top_pixels -= top_pixels % 2
    lines = blocks(bitmap, top_pixels)
    picture.write((width - len(lines[0])) // 2, 1, ink, *lines)


def _foot_pixels(card: Card, appearance: Appearance, width: int, height: int) -> Drawing | None:
    """Return the card's picture, or else the face's border, if one fits in that many pixels."""
    face = appearance.face
    if pixels := largest(face.pictures.get(card.rank, ()), width, height):
        return pixels
    if not (tile := largest(face.border, width, height)):
        return None
    count = width // len(tile[0])
    return tuple(row * count for row in tile)


def _draw_without_print(picture: Picture, card: Card, appearance: Appearance, ink: Ink) -> None:
    """Draw a picture, a drawing, the card's name, pips or one sign, whichever first fits."""
    face, sign = appearance.face, card.suit.sign
    _, _, width, height = picture.area
    middle = Rect(1, 1, width - 2, height - 1)
    inner = middle._replace(height=middle.height - 1)  # clear of the bottom edge
    pictures = face.pictures.get(card.rank, ()) if appearance.has_pixels else ()
    if pixels := largest(pictures, middle.width, 2 * inner.height):
        _draw_pixels(picture, pixels, appearance, ink)
        picture.write(width // 2, (height - len(pixels) // 2) // 2, ink, sign)
    elif drawing := largest(face.art.get(card.rank, ()), middle.width, middle.height):
        _draw_art(picture, middle, drawing, card, appearance, ink)
    elif not face.pip and appearance.has_pixels and middle.height >= 3 and middle.width >= 5:
        top, centre, bottom = blocks(GLYPHS[rank_label(card.rank), PrintSize.SMALL])
        picture.centre(middle, ink, f"{top}  ", f"{centre} {sign}", bottom)
    elif not face.pip and inner.height > 1 and inner.width >= 4:
        picture.centre(inner, appearance.strong(ink), f"{rank_label(card.rank)} {sign}")
    elif face.pip and inner.height >= 4 and inner.width >= 5 and card.rank in _PIP_PATTERNS:
        _draw_pips(picture, inner, card, face.pip.replace("@", sign), ink)
    elif height >= 4:
        picture.write(width // 2, middle.y + inner.height // 2, ink, sign)
    elif height == 3 and width > 4:
        picture.write(width - 2, height - 1, ink, sign)


def _draw_pixels(picture: Picture, pixels: Drawing, appearance: Appearance, ink: Ink) -> None:
    """Stand a drawing in pixels on the middle of the card's bottom edge."""
    palette = {**appearance.face.palette, "%": appearance.flower}
    colours = {pixel: appearance.pixel_colour(colour) for pixel, colour in palette.items()}
    shown = {pixel: colour for pixel, colour in colours.items() if colour}
    rows = pixel_rows(pixels, shown | {"@": ink.color or ""}, ink)
    _, _, width, height = picture.area
    picture.paste((width - len(pixels[0])) // 2, height - len(rows), rows)


def _draw_art(
    picture: Picture, rect: Rect, drawing: Drawing, card: Card, appearance: Appearance, ink: Ink
) -> None:
    """Put a drawing in characters in the middle of `rect`."""
    special = {"@": (card.suit.sign, ink), "%": (FLOWER, appearance.flower_on(ink))}
    for character, colour in appearance.face.tints.items():
        tinted = appearance.ink_on(ink, colour, ink.color or "", ORNAMENT_CONTRAST)
        special[character] = (character, tinted)
    left, top, _, _ = rect.centred(len(drawing[0]), len(drawing))
    picture.paste(left, top, [[special.get(c, (c, ink)) for c in row] for row in drawing])


def _draw_pips(picture: Picture, inner: Rect, card: Card, pip: str, ink: Ink) -> None:
    """Draw a number card's pips. The first row is always the suit's sign, whatever `pip` is."""
    rows = next(rows for rows in _PIP_PATTERNS[card.rank] if len(rows) <= inner.height)
    step = (inner.height - 1) // max(2, len(rows) - 1)
    top = inner.centred(1, step * (len(rows) - 1) + 1).y
    spread = max(2, inner.width // 4)
    for number, count in enumerate(rows):
        for side in {"0": (), "1": (0,), "2": (-1, 1), "3": (-1, 0, 1)}[count]:
            x, y = picture.area.width // 2 + side * spread, top + number * step
            picture.write(x, y, ink, pip if number else card.suit.sign)
