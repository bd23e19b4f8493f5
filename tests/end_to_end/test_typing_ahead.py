"""Keys far ahead of the screen, sent to the installed game."""

import pytest

pytestmark = pytest.mark.slow


def test_keys_keep_their_order_through_one_prompt_after_another(launch):
    game = launch("--deal 2")
    game.send(":ac-f\r:ah-f\r:sort rank\r:ad-f\rmundo\r:2h-f\r")
    game.expect(r"Moves 3\b")
    game.send(":pause\r\r:quit\r")
    assert game.wait_for_exit() == 0


def test_a_rescue_that_needs_no_search_leaves_the_dealer_free(launch):
    game = launch("--deal 2")
    game.send("h\rRh\r")
    game.expect(r"Moves 2\b")
