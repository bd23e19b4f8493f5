"""The lessons on playing under Original rules."""

from flowertui.learning.exercise import Exercise
from flowertui.learning.goals import CarryRun, EmptyBed, Free, SendHome
from flowertui.learning.lessons.lesson import Lesson, cards, ending, line
from flowertui.model import ORIGINAL, VENUS, parse_card

# Empty beds

_EMPTY_BEDS_START = ending(
    "TC 8S KD / 9H JS / 8D KC QD / 8H JC TS / 8C 9D KH / TD JD QS KS", "9C 9S TH JH QC QH"
)
_EMPTY_A_BED = Exercise(
    _EMPTY_BEDS_START,
    ORIGINAL,
    EmptyBed(),
    line("JS-3 9H-4"),
    "Under Original rules beds build down in any suit, and nothing goes into the bouquet. Room"
    " has to be made, so empty a bed. Bed 2 is the shortest.",
    "An empty bed takes any card at all.",
)
_SPEND_A_BED = Exercise(
    ORIGINAL.play(_EMPTY_BEDS_START, line("JS-3 9H-4")),
    ORIGINAL,
    Free(parse_card("8S")),
    line("KD-2"),
    "A king can lie on nothing, so until its turn to go home it needs an empty bed. Free the"
    " 8♠ in bed 1.",
    "The 8♠ is free, at the price of your empty bed.",
)
_WIN_A_BED_BACK = Exercise(
    ORIGINAL.play(_EMPTY_BEDS_START, line("JS-3 9H-4 KD-2")),
    ORIGINAL,
    EmptyBed(),
    line("8S-f TC-3"),
    "An empty bed is well spent when it earns you another. Empty a bed again.",
    "Before you fill an empty bed, look for the way to the next one.",
)

# Bridges

_BRIDGES_START = ending(
    "KD 8H TC / 8S JD KC / 8D QD / TD 9D KH / JC QS 9C 9S KS / 8C TH", "JH JS QC QH 9H TS"
)
_SHORT_BRIDGE = Exercise(
    _BRIDGES_START,
    ORIGINAL,
    Free(parse_card("8H")),
    line("JH-3 TC-3"),
    "Under Original rules the 10♣ needs any jack, and no bed has one on top. Lay one from the"
    " bouquet on the Q♦ ({0}), then free the 8♥.",
    "A bouquet card that is laid for a bed's card to land on is a bridge.",
)
_LONG_BRIDGE = Exercise(
    ORIGINAL.play(_BRIDGES_START, line("JH-3 TC-3")),
    ORIGINAL,
    Free(parse_card("8C")),
    line("QC-2 JS-2 TH-2"),
    "A bridge can be several cards long. Free the 8♣ in bed 6: build down from a king until"
    " the 10♥ can cross.",
    "Under Original rules a bridge never returns to the bouquet, so lay one only when a card"
    " is ready to cross.",
)

# When not to send a card home

_WAIT_IN_A_BED = Exercise(
    ending("TC 8C 9C / TS KH TH / JH TD KS / JC KD / JD KC / QD 8D 9D", "JS QC QH QS"),
    ORIGINAL,
    Free(parse_card("8C")),
    line("9C-2"),
    "Under Original rules a card that goes home stays there. The 10♥ can go now, but should"
    " it? Free the 8♣ in bed 1.",
    "The 10♥ was worth more in its bed, where a nine could land on it.",
    traps={"TH-f": "That was the only ten in reach, so the 9♣ can never move."},
)
_WAITING_START = ending("TC 8C 9C / TS KH JS / JH TD KS / JC KD / JD KC / QD 8D 9D", "QC TH QH QS")
_WAIT_IN_BOUQUET = Exercise(
    _WAITING_START,
    ORIGINAL,
    Free(parse_card("8D")),
    line("TH-2 9D-2"),
    "Now the 10♥ is in the bouquet, where it covers nothing and can wait. Free the 8♦ in bed 6.",
    "A bouquet card loses nothing by waiting, and it may be needed as a bridge.",
    traps={"TH-f": "That was the only bridge for the 9♦, which can now never move."},
)
_COLLECT_SAFE_CARDS = Exercise(
    ORIGINAL.play(_WAITING_START, line("TH-2 9D-2")),
    ORIGINAL,
    SendHome(parse_card("9D")),
    line("8D-f 9D-f"),
    "A card is safe to send home once no other could need it, and {collect} collects just"
    " those. Use it to send the 9♦ home.",
    "The 10♥ is not safe while the 9♣ may need it. Under Venus rules, going home always is.",
)

# Runs

_RUN_THROUGH_A_BED = Exercise(
    ending("9S KD JH TC / 9H QS / / 9C TD KC / 9D JS KH / TH QD KS", "TS JC JD QC QH"),
    ORIGINAL,
    CarryRun(cards("JH TC"), parse_card("QS")),
    line("JH-2"),
    "Cards built on one another are a run, which the game can carry through an empty bed for"
    " you. To move J♥ 10♣ onto the Q♠, {0}.",
    "Cards move one at a time, so a run needs room, and each of its moves counts.",
)
_RUN_TO_EMPTY_BED = Exercise(
    ending("9S KD QC / / / 9C TD KC / 9D JS KH / 9H TH KS", "TC TS JC JD JH QD QH QS"),
    ORIGINAL,
    CarryRun(cards("KD QC"), None),
    line("KD-2"),
    "An empty bed takes just what you hold. To give it K♦ Q♣, pick them up by the K♦: click"
    " that, or {0}.",
    "The run has a bed of its own. {undo} takes a whole run back.",
    "An empty bed takes just the card that you name, with any run on it. To give it K♦ Q♣,"
    " name the K♦: {0}.",
)
_RUN_THROUGH_BOUQUET = Exercise(
    ending("9S KD JH TH / 9H QH / 9C KC / 9D KH / TC KS / TD QS", "TS JC JD JS QC QD"),
    VENUS,
    CarryRun(cards("JH TH"), parse_card("QH")),
    line("JH-2"),
    "Under Venus rules a run is of one suit, and the bouquet's free slots are room for it too."
    " Move J♥ 10♥ onto the Q♥.",
    "The more room you keep, the longer the runs that you can move.",
)

BEDS = Lesson("beds", "Empty beds", (_EMPTY_A_BED, _SPEND_A_BED, _WIN_A_BED_BACK))
BRIDGES = Lesson("bridges", "Bridges", (_SHORT_BRIDGE, _LONG_BRIDGE))
WAITING = Lesson(
    "waiting",
    "When not to send a card home",
    (_WAIT_IN_A_BED, _WAIT_IN_BOUQUET, _COLLECT_SAFE_CARDS),
)
RUNS = Lesson("runs", "Runs", (_RUN_THROUGH_A_BED, _RUN_TO_EMPTY_BED, _RUN_THROUGH_BOUQUET))
