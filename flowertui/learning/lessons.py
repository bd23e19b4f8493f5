"""The exercises of every lesson. `LESSONS`, at the end, puts them in order.

An exercise starts from a real deal, or from an ending in which every card not listed is home.
"""

from typing import NamedTuple

from flowertui.learning.exercise import Exercise
from flowertui.learning.goals import CarryRun, EmptyBed, Free, SendHome
from flowertui.learning.states import Line
from flowertui.model import (
    ORIGINAL,
    VENUS,
    InputError,
    Position,
    parse_card,
    parse_deal,
    parse_move,
)
from flowertui.model.errors import quote
from flowertui.model.position import Pile


class Lesson(NamedTuple):
    """A lesson is a few exercises on one subject. Saved progress refers to it by `name`."""

    name: str
    title: str
    exercises: tuple[Exercise, ...]


def _cards(text: str) -> Pile:
    return tuple(map(parse_card, text.split()))


def _line(text: str) -> Line:
    return tuple(map(parse_move, text.split()))


def _ending(beds: str, bouquet: str) -> Position:
    return Position.of(map(_cards, beds.split("/")), _cards(bouquet))


# Moving

_MOVING_START = parse_deal("105").position
_FIRST_ACE = Exercise(
    _MOVING_START,
    VENUS,
    SendHome(parse_card("AH")),
    _line("AH-f"),
    "You win by sending every card home, aces first. Two keys make a move: where from, then"
    " where to. To send the A♥ home, {0}.",
    "Home! Each suit has a foundation, which grows from ace to king.",
    "You win by sending every card home, aces first. A move is a card, then its target: f for"
    " the foundation, or a bed's number. To send the A♥ home, {0}.",
)
_BUILD_DOWN = Exercise(
    VENUS.play(_MOVING_START, _line("AH-f")),
    VENUS,
    Free(parse_card("AD")),
    _line("5S-5"),
    "A bed's top card can go on the next card up, which under Venus rules must be of its suit."
    " Free the A♦ by putting the 5♠ on the 6♠: {0}.",
    "The A♦ is free. Most of the game is digging for low cards like this.",
)
_USE_THE_MOUSE = Exercise(
    VENUS.play(_MOVING_START, _line("AH-f 5S-5")),
    VENUS,
    SendHome(parse_card("AD")),
    _line("AD-f"),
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
    _line("AD-f 2D-f"),
    "Every card of the bouquet is free, and has its own key. Send the A♦ home ({0}), and then"
    " the 2♦.",
    "No card of the bouquet ever covers another.",
    "Every card of the bouquet is free, wherever it is listed. Send the A♦ home ({0}), and"
    " then the 2♦.",
)
_PARK_IN_BOUQUET = Exercise(
    VENUS.play(_BOUQUET_START, _line("AD-f 2D-f")),
    VENUS,
    Free(parse_card("3D")),
    _line("9H-b 3C-b"),
    "Under Venus rules a free slot of the bouquet takes any card, and two are free. Free the"
    " 3♦ in bed 4: start with the 9♥ ({0}).",
    "The 3♦ is free. The bouquet holds 16 cards at most, so spend its slots with care.",
)
_MAKE_ROOM = Exercise(
    VENUS.play(_BOUQUET_START, _line("AD-f 2D-f 9H-b 3C-b 3D-f")),
    VENUS,
    Free(parse_card("AH")),
    _line("2H-2 7S-b"),
    "The 3♦ has gone home, and the bouquet is full. Put one of its cards on a bed to make"
    " room, and then free the A♥ in bed 3.",
    "Each card that leaves the bouquet frees a slot. Under Original rules, none ever goes in.",
)

# Empty beds

_EMPTY_BEDS_START = _ending(
    "TC 8S KD / 9H JS / 8D KC QD / 8H JC TS / 8C 9D KH / TD JD QS KS", "9C 9S TH JH QC QH"
)
_EMPTY_A_BED = Exercise(
    _EMPTY_BEDS_START,
    ORIGINAL,
    EmptyBed(),
    _line("JS-3 9H-4"),
    "Under Original rules beds build down in any suit, and nothing goes into the bouquet. Room"
    " has to be made, so empty a bed. Bed 2 is the shortest.",
    "An empty bed takes any card at all.",
)
_SPEND_A_BED = Exercise(
    ORIGINAL.play(_EMPTY_BEDS_START, _line("JS-3 9H-4")),
    ORIGINAL,
    Free(parse_card("8S")),
    _line("KD-2"),
    "A king can lie on nothing, so until its turn to go home it needs an empty bed. Free the"
    " 8♠ in bed 1.",
    "The 8♠ is free, at the price of your empty bed.",
)
_WIN_A_BED_BACK = Exercise(
    ORIGINAL.play(_EMPTY_BEDS_START, _line("JS-3 9H-4 KD-2")),
    ORIGINAL,
    EmptyBed(),
    _line("8S-f TC-3"),
    "An empty bed is well spent when it earns you another. Empty a bed again.",
    "Before you fill an empty bed, look for the way to the next one.",
)

# Bridges

_BRIDGES_START = _ending(
    "KD 8H TC / 8S JD KC / 8D QD / TD 9D KH / JC QS 9C 9S KS / 8C TH", "JH JS QC QH 9H TS"
)
_SHORT_BRIDGE = Exercise(
    _BRIDGES_START,
    ORIGINAL,
    Free(parse_card("8H")),
    _line("JH-3 TC-3"),
    "Under Original rules the 10♣ needs any jack, and no bed has one on top. Lay one from the"
    " bouquet on the Q♦ ({0}), then free the 8♥.",
    "A bouquet card that is laid for a bed's card to land on is a bridge.",
)
_LONG_BRIDGE = Exercise(
    ORIGINAL.play(_BRIDGES_START, _line("JH-3 TC-3")),
    ORIGINAL,
    Free(parse_card("8C")),
    _line("QC-2 JS-2 TH-2"),
    "A bridge can be several cards long. Free the 8♣ in bed 6: build down from a king until"
    " the 10♥ can cross.",
    "Under Original rules a bridge never returns to the bouquet, so lay one only when a card"
    " is ready to cross.",
)

# When not to send a card home

_WAIT_IN_A_BED = Exercise(
    _ending("TC 8C 9C / TS KH TH / JH TD KS / JC KD / JD KC / QD 8D 9D", "JS QC QH QS"),
    ORIGINAL,
    Free(parse_card("8C")),
    _line("9C-2"),
    "Under Original rules a card that goes home stays there. The 10♥ can go now, but should"
    " it? Free the 8♣ in bed 1.",
    "The 10♥ was worth more in its bed, where a nine could land on it.",
    traps={"TH-f": "That was the only ten in reach, so the 9♣ can never move."},
)
_WAITING_START = _ending("TC 8C 9C / TS KH JS / JH TD KS / JC KD / JD KC / QD 8D 9D", "QC TH QH QS")
_WAIT_IN_BOUQUET = Exercise(
    _WAITING_START,
    ORIGINAL,
    Free(parse_card("8D")),
    _line("TH-2 9D-2"),
    "Now the 10♥ is in the bouquet, where it covers nothing and can wait. Free the 8♦ in bed 6.",
    "A bouquet card loses nothing by waiting, and it may be needed as a bridge.",
    traps={"TH-f": "That was the only bridge for the 9♦, which can now never move."},
)
_COLLECT_SAFE_CARDS = Exercise(
    ORIGINAL.play(_WAITING_START, _line("TH-2 9D-2")),
    ORIGINAL,
    SendHome(parse_card("9D")),
    _line("8D-f 9D-f"),
    "A card is safe to send home once no other could need it, and {collect} collects just"
    " those. Use it to send the 9♦ home.",
    "The 10♥ is not safe while the 9♣ may need it. Under Venus rules, going home always is.",
)

# Runs

_RUN_THROUGH_A_BED = Exercise(
    _ending("9S KD JH TC / 9H QS / / 9C TD KC / 9D JS KH / TH QD KS", "TS JC JD QC QH"),
    ORIGINAL,
    CarryRun(_cards("JH TC"), parse_card("QS")),
    _line("JH-2"),
    "Cards built on one another are a run, which the game can carry through an empty bed for"
    " you. To move J♥ 10♣ onto the Q♠, {0}.",
    "Cards move one at a time, so a run needs room, and each of its moves counts.",
)
_RUN_TO_EMPTY_BED = Exercise(
    _ending("9S KD QC / / / 9C TD KC / 9D JS KH / 9H TH KS", "TC TS JC JD JH QD QH QS"),
    ORIGINAL,
    CarryRun(_cards("KD QC"), None),
    _line("KD-2"),
    "An empty bed takes just what you hold. To give it K♦ Q♣, pick them up by the K♦: click"
    " that, or {0}.",
    "The run has a bed of its own. {undo} takes a whole run back.",
    "An empty bed takes just the card that you name, with any run on it. To give it K♦ Q♣,"
    " name the K♦: {0}.",
)
_RUN_THROUGH_BOUQUET = Exercise(
    _ending("9S KD JH TH / 9H QH / 9C KC / 9D KH / TC KS / TD QS", "TS JC JD JS QC QD"),
    VENUS,
    CarryRun(_cards("JH TH"), parse_card("QH")),
    _line("JH-2"),
    "Under Venus rules a run is of one suit, and the bouquet's free slots are room for it too."
    " Move J♥ 10♥ onto the Q♥.",
    "The more room you keep, the longer the runs that you can move.",
)

LESSONS = (
    Lesson("moving", "Moving", (_FIRST_ACE, _BUILD_DOWN, _USE_THE_MOUSE)),
    Lesson("bouquet", "The bouquet", (_TAKE_FROM_BOUQUET, _PARK_IN_BOUQUET, _MAKE_ROOM)),
    Lesson("beds", "Empty beds", (_EMPTY_A_BED, _SPEND_A_BED, _WIN_A_BED_BACK)),
    Lesson("bridges", "Bridges", (_SHORT_BRIDGE, _LONG_BRIDGE)),
    Lesson(
        "waiting",
        "When not to send a card home",
        (_WAIT_IN_A_BED, _WAIT_IN_BOUQUET, _COLLECT_SAFE_CARDS),
    ),
    Lesson("runs", "Runs", (_RUN_THROUGH_A_BED, _RUN_TO_EMPTY_BED, _RUN_THROUGH_BOUQUET)),
)


def parse_lesson(text: str) -> Lesson:
    """Return the lesson that `text` gives by its number, its name or its title."""
    for number, lesson in enumerate(LESSONS, 1):
        if " ".join(text.lower().split()) in (str(number), lesson.name, lesson.title.lower()):
            return lesson
    names = ", ".join(lesson.name for lesson in LESSONS)
    raise InputError(f"{quote(text)} is not a lesson; give 1 to {len(LESSONS)}, or one of {names}")
