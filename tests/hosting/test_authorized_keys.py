"""The file of keys that may log in."""

import pytest

from flowertui.hosting.server.keys import AuthorizedKeys
from tests.support.servers import LOOPBACK, new_key


@pytest.mark.parametrize("mark", ["\ufeff", "\u200b", "\u2022", "\xa0"])
@pytest.mark.parametrize("bar", ["# ", 'from="127.0.0.2" ', 'expiry-time="20200101" '])
def test_a_stray_mark_does_not_lift_the_bar_on_a_key(home, key, mark, bar):
    barred, listed = new_key(), home / "friends"
    lines = "\u200b", key.export_public_key().decode(), mark, bar
    listed.write_bytes("".join(lines).encode() + barred.export_public_key())
    keys = AuthorizedKeys(listed)
    assert keys.allows(key.convert_to_public(), LOOPBACK)
    assert not keys.allows(barred.convert_to_public(), LOOPBACK)
