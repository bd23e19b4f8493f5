"""The reasons, nudges and plans that come with hints are true of the winning line."""

import pytest

from flowertui.dealer.plan import nudge, plan
from flowertui.dealer.reasons import reason_for
from flowertui.model import MASTER, MOON, ORIGINAL, VENUS, Target
from flowertui.model.history import Step
from flowertui.solver.verify import for_autoplay
from tests.support.cards import cards, dealt, moves, table, winning_line
from tests.support.claims import bears_out, is_aimed_at, named, reaches_goal


def hints(deal, rules, *, autoplay):
    """Each state along a win, with the rest of the line."""
    state = dealt(deal, rules).history.state
    line = winning_line(deal, rules)
    steps, position = [], state.position
    for move in for_autoplay(position, rules, line) if autoplay else line:
        steps.append((move, *(rules.automatic_moves(position, move) if autoplay else ())))
        position = rules.play(position, steps[-1])
    for number, step in enumerate(steps):
        yield state, sum(steps[number:], ())
        state = state.after(Step(step))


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
    seen = 0
    for state, line in hints(deal, rules, autoplay=autoplay):
        hidden = state.buried if is_face_down else frozenset()
        arguments = state.position, rules, line, hidden
        why, aim = reason_for(*arguments), nudge(*arguments)
        reason = why.as_reason(hidden) if why else ""
        planned = plan(*arguments, autoplay=autoplay).words(hidden)
        assert reason or line[0].to is Target.FOUNDATION, line[0]
        assert not reason or bears_out(reason, *arguments), (line[0], reason)
        assert is_aimed_at(aim, *arguments), aim
        assert reaches_goal(planned, state, line, hidden, autoplay=autoplay), planned
        assert not hidden & named(f"{reason} {aim} {planned}")
        seen += 1
    assert seen


FULL = "2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC JD QD KD QH"


@pytest.mark.parametrize(
    ("line", "hidden", "words"),
    [
        ("KS-4 JS-5 TS-f", "", "to free the 10♠"),
        ("KS-4 JS-5 TS-f", "TS JS", "to turn up a card"),
        ("KS-4 JS-5", "", "to uncover the J♠"),
        ("QS-4 KS-2", "", "to empty bed 2"),
        ("QH-f KH-f", "", "to let the K♥ follow"),
        ("QH-1 JS-1", "", "to make a place for the J♠"),
        ("KS-4 QH-3 JS-3", "", "to uncover the J♠"),
        ("QH-3 KS-4 JS-3", "JS", "to make a place for a face-down card"),
        ("KH-4 QH-4", "", "to make a place for the Q♥"),
        ("QH-3 KS-b", "", "to free a bouquet slot for the K♠"),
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
        "to empty bed 1",
        "to uncover the 10♠",
        "to make a place for the J♠",
        "to free a bouquet slot for the J♠",
        "to turn up a card",
        "to let the J♠ follow",
    ],
)
def test_the_checker_refuses_a_false_reason(words):
    position = table(["TS JS KS", "QS"])
    assert not bears_out(words, position, VENUS, moves("KS-4 JS-5 TS-f JS-f QS-f"), set())


def test_a_long_plan_is_cut_to_the_width():
    state, line = next(hints("easy-5", ORIGINAL, autoplay=False))
    whole = plan(state.position, ORIGINAL, line, set(), autoplay=False)
    assert len(whole.words(set())) > 80
    assert all(len(whole.words(set(), width)) <= width for width in range(44, 200))
