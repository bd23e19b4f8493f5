"""A game code holds a deal, its rules and its steps, as a series of weighted choices.

Players keep these codes, so nothing here may change: not a weight, and not the order of a table.
Anything else needs a new version in `code_text.py`.
"""

from collections import Counter
from collections.abc import Iterable

from flowertui.model.cards import DECK, Card
from flowertui.model.choice_coder import ChoiceReader, ChoiceWriter
from flowertui.model.code_text import number_in, spell
from flowertui.model.deals import Deal, parse_deal
from flowertui.model.errors import InputError
from flowertui.model.history import Step
from flowertui.model.moves import BED_COUNT, Area, Move, Target
from flowertui.model.position import Position
from flowertui.model.rules import Rules, parse_rules
from flowertui.model.shared_game import SharedGame

__all__ = ["SharedGame", "parse_code", "write_code"]

MAX_MOVES = 1000  # a change of rules counts as one
_RULES = {"venus": 4, "original": 2, "moon": 1, "master": 1}
_FACE_DOWN = {False: 3, True: 1}
_BOARD = "board"
_DEAL_PREFIXES = {"": 12, "easy-": 2, "ms": 1, _BOARD: 1}
_DIGITS = {"": 15, **dict.fromkeys("0123456789", 10)}  # the empty one ends the number
_END_OF_PILE_WEIGHT = 5
_Event = Move | str | None  # a move, the ID of new rules, or the end of the game


def write_code(game: SharedGame) -> str:
    """Return the code of `game`. Raises InputError if it cannot have one."""
    if sum(len(step.moves) or 1 for step in game.steps) > MAX_MOVES:
        raise InputError("This game is too long for a code; export its moves instead")
    if any(r.id not in _RULES for r in (game.rules, *(s.rules for s in game.steps if s.rules))):
        raise InputError("These rules have no code; export the moves instead")
    writer = ChoiceWriter()
    writer.write(_RULES, game.rules.id)
    writer.write(_FACE_DOWN, game.is_face_down)
    _write_deal(writer, game.deal)
    model = _Model(game.deal.position, game.rules)
    for step in game.steps:
        if step.rules:
            writer.write(model.events(), step.rules.id)
            model.change_rules(step.rules)
        for number, move in enumerate(Move(each.card, each.to) for each in step.moves):
            writer.write(model.events(), move)
            writer.write(model.joins(move), number > 0)
            model.play(move, joins=number > 0)
    writer.write(model.events(), None)
    return spell(writer.number)


def parse_code(text: str) -> SharedGame:
    """Return the game in a code. Raises InputError with what is wrong."""
    reader = ChoiceReader(number_in(text))
    rules = parse_rules(reader.read(_RULES))
    is_face_down = reader.read(_FACE_DOWN)
    deal = _read_deal(reader)
    model = _Model(deal.position, rules)
    steps: list[Step] = []
    for _ in range(MAX_MOVES + 1):
        event = reader.read(model.events())
        if event is None:
            break
        if isinstance(event, str):
            steps.append(Step(rules=parse_rules(event)))
            model.change_rules(parse_rules(event))
        else:
            joins = reader.read(model.joins(event))
            steps.append(Step((*(steps.pop().moves if joins else ()), event)))
            model.play(event, joins=joins)
    if event is not None or reader.rest:
        raise _no_game()
    return SharedGame(deal, rules, tuple(steps), is_face_down)


def _no_game() -> InputError:
    return InputError("That game code is mistyped: it holds no game")


def _write_deal(writer: ChoiceWriter, deal: Deal) -> None:
    if deal.id:
        prefix = deal.id.rstrip("0123456789")
        writer.write(_DEAL_PREFIXES, prefix)
        for digit in (*deal.id.removeprefix(prefix), ""):
            writer.write(_DIGITS, digit)
        return
    writer.write(_DEAL_PREFIXES, _BOARD)
    left = set(DECK)
    for pile in (*deal.position.beds, deal.position.bouquet):  # every other card is home
        for card in (*pile, None):
            writer.write(_next_card(left), card)
            left -= {card}


def _read_deal(reader: ChoiceReader) -> Deal:
    prefix = reader.read(_DEAL_PREFIXES)
    if prefix != _BOARD:
        try:
            return parse_deal(prefix + "".join(iter(lambda: reader.read(_DIGITS), "")))
        except InputError:
            raise _no_game() from None
    left = set(DECK)
    piles: list[list[Card]] = [[] for _ in range(BED_COUNT + 1)]
    for pile in piles:
        while card := reader.read(_next_card(left)):
            pile.append(card)
            left.remove(card)
    position = Position.of(piles[:-1], piles[-1])
    if position.is_won or position != position.with_ordered_foundations():
        raise _no_game()
    return Deal(None, position)


def _next_card(left: Iterable[Card]) -> dict[Card | None, int]:
    return {None: _END_OF_PILE_WEIGHT, **dict.fromkeys(sorted(left, key=_card_order), 1)}


def _card_order(card: Card) -> tuple[int, int]:
    return card.rank, "CDHS".index(str(card)[-1])


class _Model:
    """The model follows a game, and weighs what may happen next. Likely things cost few bits."""

    def __init__(self, position: Position, rules: Rules) -> None:
        self._position, self._rules = position, rules
        # The last move: whether it went home, and whether it joined the step before it.
        self._last: tuple[bool, bool] | None = None
        self._joins_seen: Counter[object] = Counter()

    def events(self) -> dict[_Event, int]:
        """Weigh the end of the game, each change of rules, and each legal move."""
        moves = sorted(
            self._rules.moves(self._position),
            key=lambda move: (_card_order(move.card), "123456fb".index(move.to.letter)),
        )
        weights: dict[_Event, int] = {None: 1000 if self._position.is_won else 2}
        weights |= dict.fromkeys(_RULES, 1)
        return weights | {move: self._weight(move) for move in moves}

    def _weight(self, move: Move) -> int:
        beds, source = self._position.beds, self._position.find(move.card).area
        if source is Area.FOUNDATION:
            return 1
        if move.to is Target.FOUNDATION:
            return 160
        is_from_bed = source is Area.BED
        if move.to is Target.BOUQUET or beds[move.to]:
            return 32 if is_from_bed else 16
        is_first_empty_bed = move.to == beds.index(())
        return (4 if is_from_bed else 1) * (4 if is_first_empty_bed else 1)

    def joins(self, move: Move) -> dict[bool, int]:
        """Weigh whether `move` is part of the step before, by what this game has done so far."""
        if self._last is None:
            return {False: 1}
        context = self._context(move)
        return {joins: 1 + 4 * self._joins_seen[context, joins] for joins in (False, True)}

    def play(self, move: Move, *, joins: bool) -> None:
        self._joins_seen[self._context(move), joins] += 1
        self._last = move.to is Target.FOUNDATION, joins
        self._position = self._position.after(move)

    def change_rules(self, rules: Rules) -> None:
        self._position, self._rules, self._last = rules.adopt(self._position), rules, None

    def _context(self, move: Move) -> object:
        return self._last, move.to is Target.FOUNDATION
