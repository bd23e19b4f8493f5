"""Replays an exported move list that arrives among plain mode's lines."""

from flowertui.model import Deal, InputError, parse_board, parse_deal, parse_rules
from flowertui.model.move_list import Header, parse_header
from flowertui.model.notation import move_named
from flowertui.model.rules import RULE_SETS
from flowertui.session.session import Session

_RULE_CHANGES = {f"rules {name}": rules for name, rules in RULE_SETS.items()}


class Replay:
    """A replay plays each move list on its own cards, and just as it is written.

    A list lasts from its header to the first line that no list could hold.
    """

    def __init__(self, session: Session, asked_for: Deal | None) -> None:
        """`asked_for` is what the command line named. A board there serves a list that has none."""
        self._session, self._asked_for = session, asked_for
        self.is_typed = False  # whether the input is a terminal, where a player types on after it
        self._is_in_list = False
        self._is_refused = False

    def take(self, line: str) -> bool:
        """Act on `line` if it belongs to a move list, and return whether it does."""
        line = line.strip()
        header = parse_header(line)
        self._is_in_list = bool(header) or (self._is_in_list and self._continues_list(line))
        try:
            if header:
                self._is_refused = False
                self._begin(header)
            elif self._is_in_list and not self._is_refused:
                self._play(line)
        except InputError as error:
            self._is_refused = True
            self._session.messages.say(f"The rest of this move list is left out: {error}")
        return self._is_in_list

    def _continues_list(self, line: str) -> bool:
        if move := move_named(line):
            # Nothing marks the end of a list, but its moves are in capitals, and a player's seldom.
            return line == str(move) or not self.is_typed
        return not line or line.startswith("#") or line.lower() in _RULE_CHANGES

    def _begin(self, header: Header) -> None:
        """Put the list's game on the table, unless it is there with no move made."""
        deal, rules = self._deal_of(header), parse_rules(header.rules)
        history = self._session.game.history
        is_on_table = (history.deal.id, history.deal.position) == (deal.id, deal.position)
        if not is_on_table or history.steps or history.start.rules != rules:
            self._session.switcher.start(deal, rules)

    def _deal_of(self, header: Header) -> Deal:
        if header.deal:
            return parse_deal(header.deal)
        if header.board:
            try:
                return Deal(None, parse_board(header.board))
            except InputError as error:
                raise InputError(f"its board is damaged: {error}") from None
        if self._asked_for and not self._asked_for.id:
            return self._asked_for
        raise InputError("it does not hold its board; give that with --board FILE")

    def _play(self, line: str) -> None:
        game = self._session.game
        if rules := _RULE_CHANGES.get(line.lower()):
            game.change_rules(rules)
        elif move := move_named(line):
            if reason := game.refusal(move):
                raise InputError(f"{move} cannot be played: {reason}")
            game.play(move, may_autoplay=False)  # the list has the moves that autoplay made
