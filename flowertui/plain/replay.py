"""Games that arrive among plain mode's lines: an exported move list, or a broken game code."""

import re

from flowertui.model import Deal, InputError, parse_rules
from flowertui.model.code_text import CutShortError, is_code, number_in
from flowertui.model.move_list import RULE_CHANGES, Header, parse_header
from flowertui.model.notation import move_named
from flowertui.session.session import Session

# No command or move is so long a word of letters and digits.
_REST_OF_A_CODE = re.compile(r"\W*[^\W_]{12,}\W*")


class Replay:
    """A replay plays each move list on its own cards, and just as it is written.

    The moves may be anyone's, so they are help on those cards, and the game has no result.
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
        return not line or line.startswith("#") or line.lower() in RULE_CHANGES

    def _begin(self, header: Header) -> None:
        """Put the list's game on the table, unless it is there with no move made."""
        deal, rules = header.start(self._asked_for), parse_rules(header.rules)
        history = self._session.game.history
        is_on_table = (history.deal.id, history.deal.position) == (deal.id, deal.position)
        if not is_on_table or history.steps or history.start.rules != rules:
            self._session.switcher.start(deal, rules)

    def _play(self, line: str) -> None:
        game = self._session.game
        if rules := RULE_CHANGES.get(line.lower()):
            game.change_rules(rules)
        elif move := move_named(line):
            if reason := game.refusal(move):
                raise InputError(f"{move} cannot be played: {reason}")
            if not self._session.autosave.record.borrowed:
                self._session.autosave.mark_helped()
                self._session.autosave.amend(borrowed=True)
            game.play(move, may_autoplay=False)  # the list has the moves that autoplay made


class CodeJoiner:
    """A joiner puts together a game code that a line break has cut in two, or more."""

    def __init__(self) -> None:
        self._start = ""  # the lines so far, while they are too short

    def joined(self, line: str) -> str | None:
        """Return the line to act on: the whole code if `line` ends one, and None if more is due."""
        start, self._start = self._start, ""
        code = re.sub(r"(?i)^\s*:?deal\s", "", line)
        is_first = is_code(code)
        if not (is_first or start):
            return line
        code = code if is_first else start + line
        try:
            number_in(code)
        except CutShortError:
            if is_first or _REST_OF_A_CODE.fullmatch(line):
                self._start = code
                return line if is_first else None
            return line
        except InputError:
            return code if _REST_OF_A_CODE.fullmatch(line) else line
        return code
