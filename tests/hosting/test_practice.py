"""Puzzles and practice under a host's guard, with its shared solver."""

import asyncssh
import pytest

from tests.support.exercises import BEST, WORSE

pytestmark = pytest.mark.slow


async def test_a_hosted_player_solves_a_puzzle_and_practises_across_two_links(serve):
    server, key = serve(), asyncssh.generate_private_key("ssh-ed25519")
    answer = await server.plain(key, "puzzle", WORSE, BEST, "leave", "deal 2", "7h-2", "deal 3")
    assert "10♥ to bed 2 costs 2 moves" in answer
    assert "J♥ to bed 6 is a best move" in answer
    assert "Deal 2 will now count as helped" in await server.plain(key, "practice")
    assert "Deal 2, step 1: 7♥ to bed 2 " in await server.plain(key, "practice")
    assert not (server.folder / "errors.log").read_text()
