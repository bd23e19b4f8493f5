"""A host's newcomers start on a gentle deal."""

import re

import asyncssh
import pytest

from flowertui.dealer.graded_deals import shipped_ratings
from flowertui.model.grades import Grade

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("is_guest", [True, False])
async def test_a_guest_and_a_new_player_get_a_gentle_deal(server, is_guest):
    key = None if is_guest else asyncssh.generate_private_key("ssh-ed25519")
    deal = re.search(r"Deal (\d+)", await server.plain(key))[1]
    assert shipped_ratings("venus")[deal].grade is Grade.GENTLE
