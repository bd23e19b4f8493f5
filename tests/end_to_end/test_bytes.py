"""What the game costs on the wire, at 80x24 over SSH."""

import statistics

import pytest

from tests.support.terminal import LEFT, RIGHT, run

pytestmark = pytest.mark.slow

BUDGETS = {"first screen": 6000, "cursor step": 100, "pick up": 450, "put down": 450}
ORIGINAL_2 = "--deal 2 --rules original --new"


def cost(game, keys, pattern=""):
    """The bytes from the keys until the screen has changed, shows `pattern`, and is quiet."""
    before = len(game.output)
    game.send(keys)
    game.wait_for(lambda: len(game.output) > before)
    game.expect(pattern)
    game.drain(0.3)
    return len(game.output) - before


def test_the_byte_budgets_hold(launch):
    run(f"--plain {ORIGINAL_2}", "ac-f")  # so that a newcomer's lesson is not counted
    game = launch(ORIGINAL_2)
    game.expect("help")
    game.drain(0.3)
    first = len(game.output)
    steps = [cost(game, key) for key in (RIGHT, RIGHT, RIGHT, LEFT, LEFT)]
    picks, puts = [], []
    for count, (source, target) in enumerate(("24", "1f", "3f"), 1):
        picks.append(cost(game, source, "goes where"))
        puts.append(cost(game, target, f"Moves {count}"))
    costs = dict(zip(BUDGETS, [first, *map(statistics.median, (steps, picks, puts))], strict=True))
    assert {name: spent for name, spent in costs.items() if spent > BUDGETS[name]} == {}
    assert game.drain(2) == 0
