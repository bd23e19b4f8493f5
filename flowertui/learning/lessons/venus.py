"""The lessons on playing well under Venus rules."""

from flowertui.learning.exercise import Exercise
from flowertui.learning.goals import Free, FreeSlots, Win
from flowertui.learning.lessons.lesson import Lesson, ending, line
from flowertui.model import VENUS, parse_card


def _win_without_waste(
    beds: str, opening: str, text: str, praise: str, traps: dict[str, str]
) -> Exercise:
    """Return an ending to be won in as few moves as `opening` and then sending the rest home.

    Such an ending can always be won, so only the limit on moves tells good play from bad.
    `{moves}` in `text` becomes that limit.
    """
    position = ending(beds, "")
    moves = (*line(opening), *VENUS.home_moves(VENUS.play(position, line(opening))))
    text = text.replace("{moves}", str(len(moves)))
    return Exercise(position, VENUS, Win(), moves, text, praise, traps=traps, max_moves=len(moves))


# Cards that must move

_FIND_THE_CARD = _win_without_waste(
    "JH KH / JS QH / JD QS / JC KS / KD QD / KC QC",
    "KH-b",
    "A card over a lower card of its own suit must move before it goes home. Move the one such"
    " card, then collect ({collect}) to win in {moves} moves.",
    "The K♥ lay over the J♥. Every other card only had to wait for its turn.",
    {
        "QS-4": "That is tidy, but the Q♠ could have waited.",
        "QS-b": "The Q♠ covered no spade, and could have waited.",
        "QH-1": "That buries the K♥, which has to move.",
        "QH-b": "The Q♥ covered no heart, and could have waited.",
    },
)
_LOOK_DEEPER = _win_without_waste(
    "JH QS KH / JD JS KD / JC QH / KS QD / KC / QC",
    "KH-b KD-b",
    "The lower card may lie anywhere beneath. Move only the cards that must move, and win in"
    " {moves} moves.",
    "Each card needs its move home, and one that must move needs another. Here any more was waste.",
    {
        "QC-5": "That empties a bed, but the Q♣ could have waited.",
        "QH-1": "That buries the K♥, which lies over the J♥.",
        "QD-2": "That buries the K♦, which lies over the J♦.",
    },
)
_MOVE_IT_ONCE = _win_without_waste(
    "TH KH / JS JH QH / JD QS / JC KS / KD QD / KC QC",
    "QH-b KH-b",
    "A card that must move should move just once, so mind where it lands. Win in {moves} moves.",
    "In the bouquet a card covers nothing, so it can wait there for its turn.",
    {"QH-1": "There the Q♥ lies over the 10♥, and must move again."},
)

# The last slots

_NO_SLOT_BACK = "That card gives no slot back: the game is lost."
_EARN_SLOTS_BACK = Exercise(
    ending(
        "7H 6D QS / 5S JH QH / 9C 8H TC / TH 6C 7C / JS 7D 8D / 6H 9H 6S",
        "8C JC QC KC 9D TD JD QD KD KH 7S 8S 9S TS KS",
    ),
    VENUS,
    FreeSlots(2),
    line("7C-b 6C-f 7C-f 8C-f"),
    "One slot is left. A bouquet card that goes home frees its slot. Spend yours so that you"
    " end with two.",
    "The 7♣ gave its slot back, and the 8♣ gave another. Any other bed's card would have lost.",
    traps={"QS-b": "That frees the 6♦, but no slot comes back: the game is lost."}
    | dict.fromkeys(("QH-b", "TC-b", "8D-b", "6S-b"), _NO_SLOT_BACK),
)
_MAKE_ROOM_FIRST = Exercise(
    ending(
        "5C 7H 6C / 6D 8H 7S / TS JS QS / TC 9H TH / 6S 9C JC / 6H 7D 8D",
        "7C 8C QC KC 9D TD JD QD KD JH QH KH 8S 9S KS",
    ),
    VENUS,
    Free(parse_card("6D")),
    line("JC-b 8C-5 7C-5 7S-b 8H-b"),
    "Two cards cover the 6♦, and one slot is left. A bouquet card laid on a bed frees its slot"
    " too. Free the 6♦.",
    "The J♣ hid a place for two bouquet cards. Before you fill the last slot, see how one comes"
    " back.",
    traps={"7S-b": "No slot comes back for the 8♥: the game is lost."}
    | dict.fromkeys(("6C-b", "QS-b", "TH-b", "8D-b"), _NO_SLOT_BACK),
)

# Knots

_BREAK_A_KNOT = _win_without_waste(
    "JH QS / JS QH / JC KH / JD KS / KC QC / KD QD",
    "QS-b",
    "No card lies over a lower one of its suit, yet none can go home. Find the two that wait"
    " for each other, and win in {moves} moves.",
    "The Q♠ covered the J♥, and the Q♥ covered the J♠. That is a knot, and it costs one extra"
    " move.",
    {
        "KH-b": "The clubs can go, but the two queens still wait for each other.",
        "KS-b": "The diamonds can go, but the two queens still wait for each other.",
    },
)
_CHOOSE_A_SIDE = _win_without_waste(
    "JH KS QS / JS QH / JC KH / JD KC / QC / KD QD",
    "QH-b",
    "Hearts and spades block each other in beds 1 and 2. Break the knot on its cheaper side, and"
    " win in {moves} moves.",
    "Two spades covered the J♥, but only one heart covered the J♠.",
    {"QS-b": "The K♠ still covers the J♥, so the knot holds."},
)
_BREAK_TWO_AT_ONCE = _win_without_waste(
    "JD JH KS / JS KH / QS KD / JC QH / KC QC / QD",
    "KS-b",
    "Here are two knots, but only one move to spare. Find the card that is in both, and win"
    " in {moves} moves.",
    "The K♠ was knotted with the K♥ and with the K♦, so one move broke both knots.",
    {
        "KH-b": "That breaks one knot, but the K♠ and K♦ still block each other.",
        "KD-b": "That breaks one knot, but the K♠ and K♥ still block each other.",
    },
)

WASTE = Lesson("waste", "Cards that must move", (_FIND_THE_CARD, _LOOK_DEEPER, _MOVE_IT_ONCE))
SLOTS = Lesson("slots", "The last slot", (_EARN_SLOTS_BACK, _MAKE_ROOM_FIRST))
KNOTS = Lesson("knots", "Knots", (_BREAK_A_KNOT, _CHOOSE_A_SIDE, _BREAK_TWO_AT_ONCE))
