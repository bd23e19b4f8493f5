"""Measures how long the codes of won games are, and checks that each comes back as its game.

python -m benchmarks.codes
"""

import time
from statistics import median

from flowertui.model import MOON, ORIGINAL, VENUS
from flowertui.model.game_code import parse_code, write_code
from flowertui.model.shared_game import SharedGame
from tests.support.careless import careless_game

DEALS = range(500_001, 500_051)  # six digits, as most random deals have


def main() -> None:
    for rules in (VENUS, MOON, ORIGINAL):
        played = (careless_game(deal, rules, deal, slips=0.25, most_slips=12) for deal in DEALS)
        histories = list(filter(None, played))
        games = list(map(SharedGame.of, histories))
        began = time.process_time()
        codes = list(map(write_code, games))
        seconds = (time.process_time() - began) / len(codes)
        assert list(map(parse_code, codes)) == games
        lengths = list(map(len, codes))
        print(
            f"{rules.short_name}: {len(codes)} wins of"
            f" {median(each.state.moves for each in histories):.0f} moves at the median; codes of"
            f" {median(lengths):.0f} characters, at most {max(lengths)}; {seconds:.2f} s each"
        )


if __name__ == "__main__":
    main()
