"""These functions check what the Dealer says, by replaying its line or by trying every move.

They parse the Dealer's sentences on purpose: what must be true is the text that the player reads.
"""

import random
import re
from dataclasses import replace
from itertools import accumulate, dropwhile

from flowertui.dealer.guess import prove_shuttling
from flowertui.dealer.plan import nudge, plan
from flowertui.dealer.reasons import reason_for
from flowertui.dealer.review.loss import loss_in_words
from flowertui.dealer.review.reachable import ExhaustiveSearch, reachable
from flowertui.dealer.shuttling import has_plain_progress
from flowertui.dealer.timeslice import run_to_end
from flowertui.model import Target, parse_card, parse_deal, parse_move
from flowertui.model.history import History, State, Step
from flowertui.model.move_lines import moves_in
from flowertui.model.moves import Area

NARROWEST_MESSAGE = 44  # columns, on a screen of 46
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
    steps = list(along(position, rules, line if "later on" in words else line[:12]))
    (_, first, _), *later = steps
    if first.card in named(words):
        return False  # it would be circular
    words, _, covered = words.removesuffix(" later on").partition(", which covers ")
    start, _, end = words.rpartition(" for ")
    source, cards = position.find(first.card), _subjects(end, hidden)
    beneath = position.pile(source)[:-1]
    if covered and not _covers_a_card_that_goes_home(cards, named(covered), position, line):
        return False

    def is_laid(bed, over):
        """Whether a card of `cards` is laid on `bed`, with just bouquet cards above `over`."""
        return any(
            move.card in cards
            and move.to == bed
            and before.beds[bed][: len(over)] == over
            and all(
                rules.allows_bridges and card in position.bouquet
                for card in before.beds[bed][len(over) :]
            )
            for before, move, _ in later
        )

    if words == "to turn up a card":
        return any(after.top(source) in hidden & {*beneath} for *_, after in steps)
    if start == "to free a slot":
        return source.area is Area.BOUQUET and any(
            move.card in cards
            and move.to is Target.BOUQUET
            and len({*before.bouquet, first.card}) == rules.bouquet_room == len(before.bouquet) + 1
            for before, move, _ in later
        )
    if words.startswith("to free"):
        return any(
            move.card in cards & {*beneath}
            and move.to is Target.FOUNDATION
            and before.find(move.card) == source
            for before, move, _ in later
        )
    if words.startswith("to empty"):
        bed = _bed(words)
        is_emptied = any(not after.beds[bed] for *_, after in steps)
        return (source.area, source.number) == (Area.BED, bed) and is_emptied and is_laid(bed, ())
    if words.startswith(("to uncover", "to get")):
        (support,) = named(start)
        if source.area is not Area.BED or support not in beneath:
            return False
        if words.startswith("to uncover"):
            return is_laid(source.number, beneath[: beneath.index(support) + 1])
        moved = ((m, after) for _, m, after in later if m.card == support and m.to.is_bed)
        return any(is_laid(move.to, after.beds[move.to]) for move, after in moved)
    if start == "to make a place":
        return first.to.is_bed and is_laid(first.to, steps[0][2].beds[first.to])
    if words.endswith("out from under it"):
        _, *whole = along(position, rules, line)
        since = dropwhile(lambda step: step[1].card not in cards & {*beneath}, whole)
        return any(
            move.card == first.card
            and (move.to == source.number or after.pile(after.find(move.card))[-2:-1] == (*cards,))
            for _, move, after in since
        )
    if words.startswith("to bring back"):
        is_taken = any(move.card == beneath[-1] for _, move, _ in later)
        return source.area is Area.FOUNDATION and beneath[-1] in cards and is_taken
    assert re.fullmatch(r"to let .* follow", words), words
    return first.to is Target.FOUNDATION and any(
        move.card in cards and move.to is first.to and move.card.suit is first.card.suit
        for _, move, _ in later
    )


def _covers_a_card_that_goes_home(covers, covered, position, line):
    """Whether one of `covers` lies over the card in `covered`, whose next move is home."""
    (card,) = covered
    pile = position.pile(position.find(card))
    is_covered = bool(covers & {*pile[pile.index(card) + 1 :]})
    return is_covered and next(m.to for m in line if m.card == card) is Target.FOUNDATION


def _digs_for(words):
    """Return what a hint's reason digs for, without its asides, or None if it does not dig."""
    digs = r"to (free the|turn up|empty|uncover|get) "
    return re.sub(r" later on|, which covers .*", "", words) if re.match(digs, words) else None


def keeps_to_its_dig(reasons, position, rules, line):
    """Whether the next hint for the same bed digs for the same thing, until that is reached.

    `reasons` has the words of the hint for each move of `line`, or "" if there are none.
    """
    if not (goal := _digs_for(reasons[0])):
        return True
    source, hidden = position.find(line[0].card), "turn up" in goal
    for words, (before, move, _) in zip(
        reasons[1:], list(along(position, rules, line))[1:], strict=True
    ):
        if before.landing(move) == source or move.card in named(goal) or hidden:
            return True
        if before.find(move.card) == source:
            # A card that has turned up may be named now, and one that goes home needs no reason.
            stem = goal.removesuffix("a face-down card")
            return words.startswith(stem) or (not words and move.to is Target.FOUNDATION)
    return False


def is_aimed_at(words, position, rules, line, hidden):
    """Whether `line` does what a nudge says to work towards, and nothing against it first."""
    is_all_home = all(move.to is Target.FOUNDATION for move in line)
    if is_all_home or words == "Every card can go home from here":
        return is_all_home and words == "Every card can go home from here"
    if ("go home first" in words) != (line[0].to is Target.FOUNDATION):
        return False
    cards, steps = _subjects(words, hidden), list(along(position, rules, line))
    if "a place for" in words:
        return any(move.card in cards and move.to.is_bed for move in line[1:])
    if "slot for" in words:
        return any(move.card in cards and move.to is Target.BOUQUET for move in line[1:])
    if "bringing back" in words:
        return any(m.card in cards and b.find(m.card).area is Area.FOUNDATION for b, m, _ in steps)
    if "the foundations" in words:
        return steps[-1][2].is_won
    bed = _bed(words)
    if "emptying" in words and not all(position.beds):
        return False
    sought = cards & {*position.beds[bed][:-1]}
    for _, move, after in steps:
        if move.to == bed:
            return False
        if "emptying" in words and not after.beds[bed]:
            return True
        if cards is hidden and sought & {*after.beds[bed][-1:]}:
            return True
        if move.card in sought:
            return move.to is Target.FOUNDATION
    return False


def agrees_with_hints(words, reasons, line):
    """Whether a nudge names what the next hints dig for, if they dig for a card.

    Those are the hints up to the first that sends no card home, as in `keeps_to_its_dig`.
    """
    if words == "Every card can go home from here":
        return True
    for reason, move in zip(reasons, line, strict=True):
        if reason.startswith("to turn up"):
            return "a face-down card in" in words or "emptying" in words
        if reason.startswith("to free the"):
            return named(reason) == named(words) or ("emptying" in words and move != line[0])
        if move.to is not Target.FOUNDATION:
            break
    return True


def abbreviates(brief, whole):
    """Whether a plan for a narrow screen reads back as the first moves of the whole plan."""
    moves = moves_in(brief)
    is_cut = len(moves) < len(moves_in(whole)) or " more move" in whole
    is_marked = brief.endswith((" …", "more move", "more moves"))
    return bool(moves) and moves == moves_in(whole)[: len(moves)] and is_cut == is_marked


def false_claims(states, line, *, is_face_down, autoplay=False):
    """Yield each thing said along a win that is not so. `states` has one before each move.

    With `autoplay`, nothing is said before the moves that it makes.
    """
    hiddens = [state.buried if is_face_down else frozenset() for state in states]
    cases = [(s.position, s.rules, line[n:], hiddens[n]) for n, s in enumerate(states)]
    found = [reason_for(*case) for case in cases]
    reasons = [why.as_reason(h) if why else "" for why, h in zip(found, hiddens, strict=True)]
    turn = 0
    while turn < len(line):
        case, reason = cases[turn], reasons[turn]
        position, rules, rest, hidden = case
        aim, planned = nudge(*case), plan(*case, autoplay=autoplay)
        whole, brief = planned.words(hidden), planned.words(hidden, NARROWEST_MESSAGE)
        checks = {
            f"reason: {reason}": not reason or bears_out(reason, *case),
            f"dig: {reason}": keeps_to_its_dig(reasons[turn:], position, rules, rest),
            f"nudge: {aim}": is_aimed_at(aim, *case),
            f"agreement: {aim}": agrees_with_hints(aim, reasons[turn:], rest),
            f"plan: {whole}": reaches_goal(whole, states[turn], rest, hidden, autoplay=autoplay),
            f"plan's aim: {whole}": named(aim) <= named(whole.partition(":")[0]),
            f"brief: {brief}": len(brief) <= NARROWEST_MESSAGE and abbreviates(brief, whole),
            "face down": not hidden & named(f"{reason} {aim} {whole} {brief}"),
        }
        yield from (f"move {turn + 1}, {claim}" for claim, is_so in checks.items() if not is_so)
        turn += 1 + (len(rules.automatic_moves(position, rest[0])) if autoplay else 0)


def states_along(state, line):
    """Return the state before each move of `line`."""
    return list(accumulate((Step((move,)) for move in line[:-1]), State.after, initial=state))


def reaches_goal(words, state, line, hidden, *, autoplay):
    """Whether a plan's moves are the start of `line`, and end just as they reach its goal."""
    goal, _, rest = words.removeprefix("Plan ").partition(": ")
    listed = re.findall(rf"\((\d)\) ({_CARD}) to (bed \d|the \w+)", rest)
    more = int(found[1]) if (found := re.search(r"and (\d+) more", rest)) else 0
    moves = [parse_move(f"{card}-{_TARGETS[to]}") for _, card, to in listed]
    if [int(number) for number, *_ in listed] != list(range(1, len(moves) + 1)) or not moves:
        return False
    start, cards, made, reached = state.position, _subjects(goal, hidden), (), []

    def is_met(before, move, after):
        if goal == "to win":
            return after.is_won
        if goal == "to turn up a card":
            return bool(cards & {*after.tops()} - {*before.tops()})
        if move.card not in cards:
            return False
        if goal.startswith("to empty"):
            return move.to == _bed(goal) and {*before.beds[move.to]} <= {*start.bouquet}
        if goal.startswith("to make a place"):
            return move.to.is_bed
        if goal.startswith("to free a slot"):
            return move.to is Target.BOUQUET
        if goal.startswith("to bring back"):
            return before.find(move.card).area is Area.FOUNDATION
        assert goal.startswith("to free"), goal
        return move.to is Target.FOUNDATION

    for number in range(len(moves) + more):
        move = moves[number] if number < len(moves) else line[len(made)]
        step = (move, *(state.rules.automatic_moves(state.position, move) if autoplay else ()))
        reached.append(any(is_met(*t) for t in along(state.position, state.rules, step)))
        state, made = state.after(Step(step)), made + step
    # A card may move once on its way to the place or slot that is meant.
    is_sooner = any(reached[:-1]) and cards is not hidden and " for " not in goal
    return made == tuple(line[: len(made)]) and reached[-1] and not is_sooner


# What is said of a lost position


def search_every_line(start, rules, max_positions, visit=lambda position: None):
    """Return the most cards home, the cards that ever move, and the cards ever on top.

    The result is None if there are more than `max_positions` to try. `visit` is given each one.
    """
    seen, waiting, home, moved, shown = set(), [start], 0, set(), set()
    while waiting:
        position = waiting.pop()
        home = max(home, sum(map(len, position.foundations)))
        if position.is_won:
            break
        if len(seen) > max_positions:
            return None
        visit(position)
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


def gives_the_cause(words, start, rules, every):
    """Whether a loss's words hold in `every` position that can follow, and leave nothing out."""
    blocker = parse_card(re.search(rf"The ({_CARD}) over it", words)[1])
    pile = start.pile(start.find(blocker))
    covers = pile[pile.index(blocker) + 1 :]
    first = found[1] if (found := re.search(r"but the (.*) must move first", words)) else ""
    if named(first) != {*covers} and first != f"{len(covers)} cards on it":
        return False
    supports = (
        named(found[1]) if (found := re.search(r"no bed is \w+ for ([^.]*)", words)) else set()
    )
    if supports != {card for card in start.bouquet if rules.builds_on(blocker, card)}:
        return False
    return not any(
        move.card == blocker or (move.card in supports & {*position.bouquet} and move.to.is_bed)
        for position in every
        if blocker in position.tops()
        for move in rules.moves(position)
    )


def check_shuttling(state, max_positions, *, is_face_down):
    """Check what the table says unasked. Return None if it says nothing, or else whether a search
    of every legal move was small enough to confirm it.
    """
    position, rules = state.position, state.rules
    hidden = state.buried if is_face_down else frozenset()
    is_said = run_to_end(prove_shuttling(position, rules, hidden))
    assert not (is_said and has_plain_progress(position, rules, hidden))
    if hidden:
        swapped = dict(zip(sorted(hidden), sorted(hidden, reverse=True), strict=True))
        beds = tuple(tuple(swapped.get(card, card) for card in bed) for bed in position.beds)
        assert is_said == run_to_end(prove_shuttling(replace(position, beds=beds), rules, hidden))
    if not is_said:
        return None
    if truth := search_every_line(position, rules, max_positions):
        home, _, shown = truth
        assert home == sum(map(len, position.foundations))
        assert not hidden & shown
    return bool(truth)


def careless_game(seed, rules, moves):
    """Yield the states of a deal played at random, but for sending home whatever can go."""
    rng, state = random.Random(seed), History(parse_deal(str(seed)), rules).start
    for _ in range(moves):
        yield state
        if not (legal := list(rules.moves(state.position))):
            return
        homeward = [move for move in legal if move.to is Target.FOUNDATION]
        onward = [m for m in legal if state.position.find(m.card).area is not Area.FOUNDATION]
        state = state.after(Step((rng.choice(homeward or onward or legal),)))


def check_against_brute_force(position, rules, max_positions):
    """Check the claims about `position`. Return False if a search was too large to finish."""
    found = run_to_end(reachable(position, rules, max_positions))
    every = []
    if not found or not (truth := search_every_line(position, rules, max_positions, every.append)):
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
    loss = loss_in_words(position, rules, found, set())
    if trap := loss.trap:
        assert gives_the_cause(loss.words, position, rules, every), loss.words
        assert trap.blocker in shown
        assert trap.blocker not in moved
        assert trap.buried not in shown
    hidden = {card for bed in position.beds for card in bed[:-1]}
    assert not hidden & named(loss_in_words(position, rules, found, hidden).words)
    return True
