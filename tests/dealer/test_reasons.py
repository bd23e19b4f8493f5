"""The reasons, nudges and plans that come with hints are true of the winning line."""

import pytest

from flowertui.dealer.plan import nudge, plan
from flowertui.dealer.reasons import reason_for
from flowertui.model import MASTER, MOON, ORIGINAL, VENUS, Target
from flowertui.solver.verify import for_autoplay
from tests.support.cards import cards, dealt, moves, table, winning_line
from tests.support.claims import (
    abbreviates,
    agrees_with_hints,
    bears_out,
    false_claims,
    is_aimed_at,
    keeps_to_its_dig,
    states_along,
)


def win(deal, rules, *, autoplay):
    """A winning line, with autoplay's moves in it, and the state before each move."""
    start = dealt(deal, rules).history.state
    found, line, position = winning_line(deal, rules), (), start.position
    for move in for_autoplay(position, rules, found) if autoplay else found:
        step = (move, *(rules.automatic_moves(position, move) if autoplay else ()))
        line, position = line + step, rules.play(position, step)
    return states_along(start, line), line


# Each rule set is played with and without autoplay, and with and without face-down cards.
@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "deal", "autoplay", "is_face_down"),
    [
        (ORIGINAL, "2", False, False),
        (ORIGINAL, "easy-5", True, True),
        (VENUS, "7", False, True),
        (VENUS, "203", True, False),
        (MOON, "2", False, False),
        (MOON, "easy-5", True, True),
        (MASTER, "7", False, True),
        (MASTER, "203", True, False),
    ],
    ids=lambda value: getattr(value, "id", None),
)
def test_every_reason_nudge_and_plan_is_borne_out(rules, deal, autoplay, is_face_down):
    states, line = win(deal, rules, autoplay=autoplay)
    assert list(false_claims(states, line, is_face_down=is_face_down, autoplay=autoplay)) == []
    for made, state in enumerate(states):
        why = reason_for(state.position, rules, line[made:], set())
        assert why or line[made].to is Target.FOUNDATION, line[made]


FULL = "2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC JD QD KD QH"


@pytest.mark.parametrize(
    ("line", "hidden", "words"),
    [
        ("KS-4 JS-5 TS-f", "", "to free the 10♠"),
        ("KS-4 JS-5 TS-f", "TS JS", "to turn up a card"),
        ("KS-4 JS-5", "", None),  # nothing comes of it
        ("QS-4 KS-2", "", "to empty bed 2 for the K♠"),
        ("QS-4 KS-2 JS-5 TS-f", "", "to empty bed 2 for the K♠, which covers the 10♠"),
        ("KS-4 TC-1", "", "to uncover the J♠ for the 10♣"),
        ("KS-4 JS-5 9C-1", "", "to uncover the 10♠ for the 9♣"),
        ("KS-4 JS-5 TC-5", "", "to get the J♠ as a place for the 10♣"),
        ("KS-4 JS-5 KS-1", "", "to let the J♠ out from under it"),
        ("QH-f KH-f", "", "to let the K♥ follow"),
        ("QH-1 JS-1", "", "to make a place for the J♠"),
        ("QH-3 KS-4 JS-3", "JS", "to make a place for a face-down card"),
        ("KH-4 QH-4", "", "to make a place for the Q♥"),
        ("KH-f QH-3", "", None),  # other beds are empty anyway
        ("QH-3 KS-b", "", "to free a slot for the K♠"),
        ("QH-3 2C-f KS-b", "", None),  # the 2♣ has left a slot anyway
        ("JH-2 TH-4", "", "to bring back the 10♥"),
        ("KH-f", "", None),
    ],
)
def test_the_reason_for_a_hint(line, hidden, words):
    position, hidden = table(["TS JS KS", "QS", "KH"], FULL), set(cards(hidden))
    why = reason_for(position, MOON, moves(line), hidden)
    assert (why and why.as_reason(hidden)) == words


@pytest.mark.parametrize(
    "words",
    [
        "to free the Q♠",
        "to free the K♠",
        "to free the 10♠, which covers the Q♠",
        "to empty bed 1 for the Q♠",
        "to uncover the 10♠ for the J♠",
        "to get the J♠ as a place for the 10♠",
        "to make a place for the J♠",
        "to free a slot for the J♠",
        "to turn up a card",
        "to let the J♠ out from under it",
        "to let the J♠ follow",
    ],
)
def test_the_checker_refuses_a_false_reason(words):
    position = table(["TS JS KS", "QS"])
    assert not bears_out(words, position, VENUS, moves("KS-4 JS-5 TS-f JS-f QS-f"), set())


def test_the_checker_refuses_a_dig_or_a_nudge_that_wanders():
    position, line = table(["TS JS KS", "QS"]), moves("KS-4 JS-5 TS-f JS-f QS-f KS-f")
    steady = ["to free the 10♠", "to free the 10♠", "", "", "", ""]
    assert keeps_to_its_dig(steady, position, VENUS, line)
    assert not keeps_to_its_dig([steady[0], "to free the Q♠", *steady[2:]], position, VENUS, line)
    assert agrees_with_hints("Work towards the 10♠ in bed 1", steady, line)
    assert not agrees_with_hints("Work towards the J♠ in bed 1", steady, line)
    assert not is_aimed_at("Work towards emptying bed 1", position, VENUS, line, set())


def test_a_nudge_does_not_empty_a_bed_while_another_is_empty_or_the_hint_builds_on_it():
    position = table(["KH QS", "9S TS KS JS", "KD", "KC"])
    line = moves("JS-1 KS-5 TS-1 9S-f TS-f JS-f QS-f KH-f KS-f KD-f KC-f")
    assert nudge(position, ORIGINAL, line, set()) == "Work towards the 9♠ in bed 2"
    later = ORIGINAL.play(position, line[:4])
    assert nudge(later, ORIGINAL, line[4:], set()) == "Every card can go home from here"


def test_a_run_that_moves_card_by_card_keeps_to_what_it_uncovers():
    position = table(["8S TH 9H", "JH", "KC QC JC", "KD QD JD"], "9S TS JS QS KS QH KH")
    line = moves("9H-5 TH-2 9H-2 JC-f QC-f KC-f JD-f 8S-f")
    for made, before in enumerate([position, position.after(line[0])]):
        assert reason_for(before, ORIGINAL, line[made:], set()).as_reason(set()) == "to free the 8♠"


def test_a_narrow_plan_keeps_its_words_and_loses_its_numbers():
    position = table(["TS JS QS KS", "KH"])
    line = moves("KS-b QS-3 JS-3 TS-f JS-f QS-f KS-f KH-f")
    whole = plan(position, VENUS, line, set(), autoplay=False)
    assert whole.words(set(), 44) == "Plan for 10♠: K♠ to bouquet, Q♠ to bed 3 …"
    assert whole.words(set(), 78) == (
        "Plan to free the 10♠: K♠ to bouquet, Q♠ to bed 3, J♠ to bed 3, 10♠ home"
    )
    for width in range(44, 120):
        words = whole.words(set(), width)
        assert (len(words) <= width, abbreviates(words, whole.words(set()))) == (True, True)
