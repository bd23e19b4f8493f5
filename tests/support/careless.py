"""Games of a careless player, and a check of what a review says about their costly moves.

The check reads only the words and the two lines, and shares no code with the review.
"""

import re
from random import Random

from flowertui.model import Target, parse_card, parse_deal
from flowertui.model.history import History, Step
from flowertui.solver import Limit
from flowertui.solver.request import Request
from tests.support.solvers import InlineSolver

_CARD = r"(\S+[♣♦♥♠])"
_TIMES = r"(once|twice|\d+ times)"


def search(position, rules, states, *, shortest=False):
    """The result of one fresh search in this process."""
    return InlineSolver(states).answer(Request(position, rules, Limit(), shortest=shortest))


def careless_game(start, rules, seed, *, slips=0.45, most_slips=32, states=20_000):
    """Win from a deal's number or a position, with random moves that keep the win among the rest.

    Returns None if the solver finds no win from the start.
    """
    deal = parse_deal(str(start)) if isinstance(start, int) else start
    history, rng = History(deal, rules), Random(seed)
    line = list(search(deal.position, rules, states).moves)
    if not line:
        return None
    while line:
        position = history.state.position
        if most_slips and rng.random() < slips:
            slip = rng.choice([m for m in rules.moves(position) if m.card.rank > 2] or line[:1])
            if rest := search(position.after(slip), rules, states).moves:
                line = [slip, *rest]
                most_slips -= 1
        history.push(Step((line.pop(0),)))
    return history


def reason_holds(words, position, rules, worse, better):
    """Whether each sentence of a reason is borne out by the worse line and the better one."""
    return all(_holds(s, position, rules, worse, better) for s in words.split(". "))


def kind_of(words):
    """The reason with its cards and counts left out."""
    return re.sub(f"{_CARD}|{_TIMES}", "_", words)


def _holds(sentence, position, rules, worse, better):
    slip = worse[0]

    def moves_of(card, line):
        return [move.to for move in line if move.card == card]

    def match(pattern):
        found = re.fullmatch(pattern, sentence)
        return found and [_value(group) for group in found.groups()]

    if found := match(f"The {_CARD} (?:now|then) moves {_TIMES} instead of {_TIMES}"):
        card, more, fewer = found
        return len(moves_of(card, worse)) == more > fewer == len(moves_of(card, better))
    if found := match(f"It takes (.+), which the better line gives to the {_CARD}"):
        room, card = found
        first = next(n for n, move in enumerate(better) if move.to is slip.to)
        then = rules.play(position, better[:first])
        return better[first].card == card != slip.card and all(
            _room_at(each, rules, slip.to) == room for each in (position, then)
        )
    if found := match(r"Face-down cards then need (\d+) more moves?"):
        return found == [len(worse) - len(better)]
    card = _value(re.match(f"The {_CARD}", sentence)[1])
    mine, best = moves_of(card, worse), moves_of(card, better)
    if card != slip.card or len(mine) <= len(best):
        return False
    if match(f"The {_CARD} could stay home, and now has to go there again"):
        return not best
    if match(f"The {_CARD} is still needed, and has to come back"):
        return mine[0] is Target.FOUNDATION and len(mine) > 2
    if match(f"The {_CARD} could go straight home"):
        return len(best) == 1 and position.next_home(card.suit) == card
    if found := match(f"The {_CARD} now lies over the {_CARD}, so it has to move again"):
        under = found[1]
        is_lower = under.suit is card.suit and under.rank < card.rank
        return is_lower and under in position.beds[slip.to] and mine[1] is not Target.FOUNDATION
    if found := match(f"The {_CARD} could wait (.+), and go home in one move"):
        is_in_bouquet = found[1] == "in the bouquet"
        return best == [Target.FOUNDATION] and is_in_bouquet == (card in position.bouquet)
    return False


def _room_at(position, rules, target):
    if target is Target.BOUQUET:
        return len(position.bouquet) == rules.bouquet_room - 1 and "the last free slot"
    if bed := position.beds[target]:
        return f"the place on the {bed[-1].label}"
    return "the empty bed"


def _value(word):
    if re.fullmatch(_CARD, word) and " " not in word:
        return parse_card(word)
    counts = {"once": 1, "twice": 2}
    return counts.get(word) or (int(word.split()[0]) if word[0].isdigit() else word)
