"""The help page: how to move, the rules in force with an example, and every key."""

from collections.abc import Sequence
from itertools import chain, zip_longest

from flowertui.model import Card, Rules, parse_card
from flowertui.widgets.art.card_art import Mark, card_front
from flowertui.widgets.art.look import Look
from flowertui.widgets.bars import KeyHelp, wrap
from flowertui.widgets.canvas import Canvas, Row, cells

_WIDTH = 72
_CARD_W, _CARD_H = 7, 3
_MOVER = parse_card("7H")
_SUPPORTS = tuple(map(parse_card, ("8H", "8D", "8S", "QC")))


def help_rows(
    look: Look, rules: Rules, moving: str, explanation: str, keys: Sequence[KeyHelp]
) -> list[Row]:
    def section(title: str, text: str) -> list[Row]:
        return [cells((title, look.accent)), *(cells((t, look.text)) for t in wrap(text, _WIDTH))]

    half = (len(keys) + 1) // 2
    columns = (_key_column(look, keys[:half]), _key_column(look, keys[half:]))
    return [
        *section("Moving a card", moving),
        [],
        *section(rules.name, explanation),
        *_example(look, rules),
        [],
        cells(("Keys", look.accent)),
        *(list(chain(*pair)) for pair in zip_longest(*columns, fillvalue=())),
    ]


def _key_column(look: Look, keys: Sequence[KeyHelp]) -> list[Row]:
    width = max(len(key) for key, _ in keys) + 2
    return [
        cells((key.ljust(width), look.accent), (does.ljust(_WIDTH // 2 - width), look.text))
        for key, does in keys
    ]


def _example(look: Look, rules: Rules) -> list[Row]:
    """The same card laid on four others, each judged by the rules themselves."""

    def picture(card: Card) -> list[Row]:
        return card_front(card, _CARD_W, _CARD_H, look, Mark.NONE)

    canvas = Canvas(_WIDTH, _CARD_H + 1, look.felt)
    for number, support in enumerate(_SUPPORTS):
        x = 2 + number * _WIDTH // len(_SUPPORTS)
        canvas.paste(x, 0, picture(support))
        canvas.paste(x, 1, picture(_MOVER))
        verdict = "yes" if rules.builds_on(_MOVER, support) else "no"
        canvas.write(x + _CARD_W + 1, 1, (verdict, look.felt))
    return canvas.rows
