import random

import pyte

from flowertui.terminal.screen_diff import ScreenDiff

STYLES = [
    "",
    "1",
    "7;31",
    "1;38;5;160;48;5;231",
    "4;30;107",
    "38;2;1;2;3;48;2;4;5;6",
    "97;42",
    "2;42",
]


def test_the_terminal_ends_up_showing_what_textual_meant_in_fewer_bytes():
    dice, diff = random.Random(2), ScreenDiff()
    meant, shown = pyte.Screen(20, 5), pyte.Screen(20, 5)
    pyte.Stream(shown).feed("\x1b[?7l" + diff.forget(20, 5))
    for _ in range(300):
        frame = f"\x1b[{dice.randint(1, 5)};{dice.randint(1, 9)}H"
        for _ in range(3):
            frame += f"\x1b[{dice.choice(STYLES)}m{''.join(dice.choices('  a♥', k=4))}\x1b[0m"
        pyte.Stream(meant).feed(frame)
        pyte.Stream(shown).feed(diff.rewrite(frame))
        assert looks(shown) == looks(meant)
    row = "\x1b[1;1H\x1b[31mhello\x1b[0m"
    diff.rewrite(row)
    assert diff.rewrite(row) == ""
    assert diff.rewrite(row.replace("e", "a")) == "\x1b[1;2Ha"


def looks(screen):
    cells = (screen.buffer[y][x] for y in range(screen.lines) for x in range(screen.columns))
    return [c.bg if c.data == " " and not (c.reverse or c.underscore) else c for c in cells]


def test_nothing_is_drawn_beyond_a_terminal_that_has_shrunk():
    diff = ScreenDiff()
    diff.forget(2, 1)
    assert diff.rewrite("\x1b[1;1Habc\x1b[2;1Hd") == "\x1b[1;1Hab"


def test_a_control_string_passes_whole_or_not_at_all():
    diff = ScreenDiff()
    diff.forget(80, 24)
    assert [diff.rewrite(text) for text in ("\x1b]22;default\a", "\x1bP+q\x1b\\")] == ["", ""]
    assert diff.rewrite("\x1b]52;c;QUM=\a") == "\x1b]52;c;QUM=\a"
