"""What a hosted player is told on arrival about today's deal and the board."""

from contextlib import suppress
from dataclasses import dataclass

from flowertui.model import InputError
from flowertui.model.deals import daily_id
from flowertui.model.wording import plural
from flowertui.results.leaderboard import Ranking


@dataclass
class Arrival:
    """The arrival speaks last, so that it pushes no other message off the screen."""

    ranking: Ranking
    has_asked: bool = False  # whether others may open the player's wins

    def greet(self) -> None:
        if self.ranking.board:
            with suppress(InputError):  # the board itself says what is wrong with it
                self._greet()

    def _greet(self) -> None:
        ranking = self.ranking
        board, messages, today = ranking.hosts_board(), ranking.messages, ranking.today()
        winners = board.winners(today)
        tries = ranking.store.played_of([daily_id(today)])
        is_won = board.player in winners or any(each.is_won for each in tries)
        others = len(winners - {board.player})
        messages.say(todays_deal_in_words(others, is_begun=bool(tries), is_won=is_won))
        self.has_asked = ranking.must_ask
        if self.has_asked:
            messages.say(f"May others open your wins? {messages.how('show-wins on')}")
        # The player's store also has wins that a board of format 1 dropped after two days.
        if board.player and (wins := ranking.entries_of(ranking.store.ranked_wins())):
            board.enter_all(wins)


def todays_deal_in_words(others: int, *, is_begun: bool, is_won: bool) -> str:
    """Return a line of at most 44 columns. `others` is how many other players have won the deal."""
    if is_won:
        who = f"You and {plural(others, 'other')}" if others else "Only you"
        return f"{who} have won today's deal"
    count = {0: "Nobody has", 1: "1 has"}.get(others, f"{others} have")
    return f"Today's deal is {'begun' if is_begun else 'waiting'}. {count} won it"
