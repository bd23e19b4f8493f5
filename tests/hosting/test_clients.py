"""What the server makes of a client's address and environment."""

from flowertui.hosting.server.channel import game_environment
from flowertui.hosting.server.connection import origin_of


def test_an_ipv6_network_is_one_address():
    assert origin_of("::1") == origin_of("::2") != origin_of("::ffff:127.0.0.1") == "127.0.0.1"


def test_only_harmless_words_reach_the_games_environment():
    sent = {b"LANG": b"../../x", b"LD_PRELOAD": b"x", b"COLORTERM": b"truecolor", b"LC_ALL": b"\0"}
    assert game_environment("xterm\x1b[2J", sent) == {
        "COLORTERM": "truecolor",
        "LANG": "C.UTF-8",
        "SSH_CONNECTION": "hosted",
    }
