"""These functions check what the Dealer says, by replaying its line or by trying every move.

They parse the Dealer's sentences on purpose: what must be true is the text that the player reads.
"""

import random
import re

from flowertui.dealer.review.loss import loss_in_words
from flowertui.dealer.review.reachable import ExhaustiveSearch, reachable
from flowertui.dealer.timeslice import run_to_end
from flowertui.model import Target, parse_card, parse_deal, parse_move
from flowertui.model.history import Step
from flowertui.model.moves import Area

_CARD = r"(?:10|[2-9AJQK])[♣♦♥♠]"
_TARGETS = {target.label: target.letter for target in Target}


def named(words):
    """Return the cards that `words` name."""
    return {parse_card(name) for name in re.findall(_CARD, words)}


def along(position, rules, line):
    """Yield each move with the positions before and after it. An illegal move raises an error."""
    for move in line:
        before, position = position, rules.play(position, [move])
        yield before, move, position


def _subjects(words, hidden):
    """Return the cards that `words` could be about."""
    return hidden if "face-down" in words or "turn up" in words else named(words)


def _bed(words):
    return int(re.search(r"bed (\d)", words)[1]) - 1


def bears_out(words, position, rules, line, hidden):
    """Whether `words` are a true reason for the first move of `line`."""
    (_, first, after), *later = along(position, rules, line if "later on" in words else line[:12])
    source, cards = position.find(first.card), _subjects(words, hidden)
    beneath = position.pile(source)[:-1]
    if words == "to turn up a card":
        return source.area is Area.BED and beneath[-1] in hidden
    if words.startswith("to free a bouquet slot for"):
        return source.area is Area.BOUQUET and any(
            move.card in cards
            and move.to is Target.BOUQUET
            and len({*before.bouquet, first.card}) == rules.bouquet_room == len(before.bouquet) + 1
            for before, move, _ in later
        )
    if words.startswith("to free"):
        return any(m.card in cards & {*beneath} and m.to is Target.FOUNDATION for _, m, _ in later)
    if words.startswith("to empty"):
        bed = _bed(words)
        is_filled = any(move.to == bed and not before.beds[bed] for before, move, _ in later)
        return (source.area, source.number) == (Area.BED, bed) and is_filled
    if words.startswith("to uncover"):
        card = after.top(source)
        return card in cards and any(
            before.top(source) == card and (move.card == card or before.landing(move) == source)
            for before, move, _ in later
        )
    if words.startswith("to make a place for"):
        return any(
            move.card in cards and move.to is first.to and first.card in before.beds[first.to]
            for before, move, _ in later
        )
    if words.startswith("to bring back"):
        is_taken = any(move.card == beneath[-1] for _, move, _ in later)
        return source.area is Area.FOUNDATION and beneath[-1] in cards and is_taken
    assert re.fullmatch(r"to let .* follow", words), words
    return first.to is Target.FOUNDATION and any(
        move.card in cards and move.to is first.to and move.card.suit is first.card.suit
        for _, move, _ in later
    )


def is_aimed_at(words, position, rules, line, hidden):
    """Whether `line` does what a nudge says to work towards."""
    if "no card is covered" in words:
        return all(len(bed) <= 1 for bed in position.beds)
    if ("go home first" in words) != (line[0].to is Target.FOUNDATION):
        return False
    bed = _bed(words)
    if "emptying" in words:
        is_emptied = any(not after.beds[bed] for *_, after in along(position, rules, line))
        return bool(position.beds[bed]) and is_emptied
    return bool(_subjects(words, hidden) & {*position.beds[bed][:-1]})


def reaches_goal(words, state, line, hidden, *, autoplay):
    """Whether a plan's moves are the start of `line`, and end just as they reach its goal."""
    goal, _, rest = words.removeprefix("Plan ").partition(": ")
    listed = re.findall(rf"\((\d)\) ({_CARD}) to (bed \d|the \w+)", rest)
    more = int(found[1]) if (found := re.search(r"and (\d+) more", rest)) else 0
    moves = [parse_move(f"{card}-{_TARGETS[to]}") for _, card, to in listed]
    if [int(number) for number, *_ in listed] != list(range(1, len(moves) + 1)) or not moves:
        return False
    start, cards, made, reached = state.position, _subjects(goal, hidden), (), []

    def is_met(before):
        if goal == "to win":
            return before.is_won
        if goal.startswith("to empty"):
            return not before.beds[_bed(goal)]
        if goal.startswith("to free"):
            return any(before.find(card).area is Area.FOUNDATION for card in cards)
        assert goal.startswith(("to uncover", "to turn up")), goal
        return bool(cards & {*before.tops()} - {*start.tops()})

    for number in range(len(moves) + more):
        move = moves[number] if number < len(moves) else line[len(made)]
        step = (move, *(state.rules.automatic_moves(state.position, move) if autoplay else ()))
        reached.append(any(is_met(t) for *_, t in along(state.position, state.rules, step)))
        state, made = state.after(Step(step)), made + step
    is_sooner = any(reached[:-1]) and cards is not hidden
    return made == tuple(line[: len(made)]) and reached[-1] and not is_sooner


# What is said of a lost position


def search_every_line(start, rules, max_positions):
    """Return the most cards home, the cards that ever move, and the cards ever on top.

    The result is None if there are more than `max_positions` to try.
    """
    seen, waiting, home, moved, shown = set(), [start], 0, set(), set()
    while waiting:
        position = waiting.pop()
        home = max(home, sum(map(len, position.foundations)))
        if position.is_won:
            break
        if len(seen) > max_positions:
            return None
        shown.update(position.tops())
        for move in rules.moves(position):
            moved.add(move.card)
            after = position.after(move)
            if (key := (tuple(sorted(after.beds)), frozenset(after.bouquet))) not in seen:
                seen.add(key)
                waiting.append(after)
    return home, moved, shown


def after_random_moves(seed, rules):
    """A real deal after some careless moves."""
    rng, position = random.Random(seed), parse_deal(str(seed)).position
    for _ in range(rng.randint(6, 30)):
        if legal := list(rules.moves(position)):
            homeward = [move for move in legal if move.to is Target.FOUNDATION]
            position = position.after(rng.choice(rng.choice([homeward, legal]) or legal))
    return position


def check_against_brute_force(position, rules, max_positions):
    """Check the claims about `position`. Return False if a search was too large to finish."""
    found = run_to_end(reachable(position, rules, max_positions))
    if not found or not (truth := search_every_line(position, rules, max_positions)):
        return False
    home, moved, shown = truth
    unmoved = {card for bed in position.beds for card in bed} - moved
    assert (found.most_home, found.is_exact, found.unmoved) == (home, True, unmoved)
    if not rules.bouquet_room and (
        loose := run_to_end(
            ExhaustiveSearch(rules, forgets_suits=True).run(position, max_positions)
        )
    ):
        assert loose.most_home >= home
        assert loose.unmoved <= unmoved
    if trap := loss_in_words(position, rules, found, set()).trap:
        assert trap.blocker in shown
        assert trap.blocker not in moved
        assert trap.buried not in shown
    hidden = {card for bed in position.beds for card in bed[:-1]}
    assert not hidden & named(loss_in_words(position, rules, found, hidden).words)
    return True
