"""The first two lessons, on how cards move under Venus rules."""

from flowertui.learning.exercise import Exercise
from flowertui.learning.goals import Free, SendHome
from flowertui.learning.lessons.lesson import Lesson, line
from flowertui.model import VENUS, parse_card, parse_deal

# Moving

_MOVING_START = parse_deal("105").position
_FIRST_ACE = Exercise(
    _MOVING_START,
    VENUS,
    SendHome(parse_card("AH")),
    line("AH-f"),
    "You win by sending every card home, aces first. Two keys make a move: where from, then"
    " where to. To send the A♥ home, {0}.",
    "Home! Each suit has a foundation, which grows from ace to king.",
    "You win by sending every card home, aces first. A move is a card, then its target: f for"
    " the foundation, or a bed's number. To send the A♥ home, {0}.",
)
_BUILD_DOWN = Exercise(
    VENUS.play(_MOVING_START, line("AH-f")),
    VENUS,
    Free(parse_card("AD")),
    line("5S-5"),
    "A bed's top card can go on the next card up, which under Venus rules must be of its suit."
    " Free the A♦ by putting the 5♠ on the 6♠: {0}.",
    "The A♦ is free. Most of the game is digging for low cards like this.",
)
_USE_THE_MOUSE = Exercise(
    VENUS.play(_MOVING_START, line("AH-f 5S-5")),
    VENUS,
    SendHome(parse_card("AD")),
    line("AD-f"),
    "With a mouse, click a card and then its target, or drag it there. Send the A♦ home"
    " either way, or {0}.",
    "That is all there is to moving. In a game too, {undo} takes a move back.",
    "'show' lists the table, and 'moves' every move that you can make. Send the A♦ home.",
)

# The bouquet

_BOUQUET_START = parse_deal("34").position
_TAKE_FROM_BOUQUET = Exercise(
    _BOUQUET_START,
    VENUS,
    SendHome(parse_card("2D")),
    line("AD-f 2D-f"),
    "Every card of the bouquet is free, and has its own key. Send the A♦ home ({0}), and then"
    " the 2♦.",
    "No card of the bouquet ever covers another.",
    "Every card of the bouquet is free, wherever it is listed. Send the A♦ home ({0}), and"
    " then the 2♦.",
)
_PARK_IN_BOUQUET = Exercise(
    VENUS.play(_BOUQUET_START, line("AD-f 2D-f")),
    VENUS,
    Free(parse_card("3D")),
    line("9H-b 3C-b"),
    "Under Venus rules a free slot of the bouquet takes any card, and two are free. Free the"
    " 3♦ in bed 4: start with the 9♥ ({0}).",
    "The 3♦ is free. The bouquet holds 16 cards at most, so spend its slots with care.",
)
_MAKE_ROOM = Exercise(
    VENUS.play(_BOUQUET_START, line("AD-f 2D-f 9H-b 3C-b 3D-f")),
    VENUS,
    Free(parse_card("AH")),
    line("2H-2 7S-b"),
    "The 3♦ has gone home, and the bouquet is full. Put one of its cards on a bed to make"
    " room, and then free the A♥ in bed 3.",
    "Each card that leaves the bouquet frees a slot. Under Original rules, none ever goes in.",
)

MOVING = Lesson("moving", "Moving", (_FIRST_ACE, _BUILD_DOWN, _USE_THE_MOUSE))
BOUQUET = Lesson("bouquet", "The bouquet", (_TAKE_FROM_BOUQUET, _PARK_IN_BOUQUET, _MAKE_ROOM))
