"""The installed game, in a real pseudo-terminal."""

import base64
import re
import termios
import time

import pytest

from flowertui.model import parse_board, parse_deal
from flowertui.model.rules import RULE_SETS
from flowertui.terminal.decoder import SEQUENCE_TIMEOUT_SECONDS
from tests.support.terminal import FLOWERTUI, RIGHT

EVERY_DIALOG = ["m", "?", ":flower\r", ":stats\r", ":rules\r", ":é花"]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_hints_alone_win_deal_2(launch, rules):
    game = launch(f"--deal 2 --rules {rules}")
    game.send("h\r" * 200)
    game.expect("You won")


def tour(game):
    for number, keys in enumerate(EVERY_DIALOG):
        game.send(keys)
        game.expect("Esc (close|cancel)|\n :")
        game.send("\x1b")
        game.wait_for(lambda: not re.search("Esc (close|cancel)|\n :", game.text))
        game.send(("1f", "u")[number % 2])
        game.expect(rf"(?s)Moves {1 - number % 2}\b(?!.*Esc c)")
    game.send("h\r" * 200)
    game.expect("You won")
    game.send("q")
    assert game.wait_for_exit() == 0


@pytest.mark.parametrize(
    ("flag", "env"),
    [
        ("--ascii", {}),
        ("", {"LANG": "C"}),
        ("", {"LANG": None}),
        ("", {"LANG": "de_DE.ISO-8859-1"}),
        ("", {"LC_ALL": "POSIX"}),
    ],
)
def test_ascii_sends_no_byte_above_127(launch, flag, env):
    game = launch(f"--deal 2 {flag}", **env)
    game.expect("10H")
    tour(game)
    assert game.output.isascii()


def test_a_utf8_locale_that_the_host_lacks_still_gets_suit_signs(launch):
    launch("--deal 2", LANG="xx_YY.UTF-8").expect("10♥")


@pytest.mark.parametrize(
    ("env", "allowed"),
    [
        ({"NO_COLOR": "1"}, r"\d|2\d"),
        ({"TERM": "linux"}, r"\d|[2349]\d|10\d"),
        ({"TERM": "screen"}, r"\d|[2349]\d|10\d"),
        ({"TERM": "xterm"}, r"\d|[2349]\d|10\d"),
        ({"TERM": "tmux-256color"}, r"[34]8;5;\d+|\d|2\d|[34]9"),
    ],
)
def test_only_the_colours_that_the_terminal_has_are_sent(launch, env, allowed):
    game = launch("--deal 2", **env)
    game.expect("J♥")
    x, y = game.locate("10♥")
    cell = game.screen.buffer[y][x]
    assert "NO_COLOR" in env or cell.fg in ("red", "d70000")
    tour(game)
    for codes in re.findall(r"\x1b\[([\d;]+)m", game.output.decode()):
        assert all(re.fullmatch(allowed, c) for c in re.findall(r"[34]8;5;\d+|[34]8;2;|\d+", codes))


def test_no_mouse_sends_no_mouse_mode_and_nothing_is_ever_asked_of_the_terminal(launch):
    game = launch("--deal 2 --no-mouse")
    tour(game)
    assert not re.search(rb"\x1b\[\?10[01]\d[hl]|\$p|\x1b\[6n|\x1b\[>?c", game.output)


def test_stray_bytes_and_other_key_encodings(launch):
    game = launch("--deal 2")
    game.send(b"\xe9\xff1\x1b[57358u\x1b[M\x22\xf1\x71f\x1b[51u\x1b[102;65u")
    game.expect("Moves 2")


def test_the_tail_of_a_split_sequence_moves_no_card(launch):
    game = launch("--deal 2")
    game.send("1")
    game.expect("goes where")
    start = time.monotonic()
    game.send("\x1b")
    game.wait_for(lambda: "goes where" not in game.text)
    game.send("[1~f3f/\r")  # the Home key; read as keys, "1" and "f" would move the A♣
    game.expect("A♦ in the bouquet")
    if time.monotonic() - start > SEQUENCE_TIMEOUT_SECONDS:
        pytest.skip("the machine is too busy to split a sequence by so little")
    assert "A♣ in bed 1" in game.text
    game.expect("Moves 1")


def test_the_players_text_is_never_markup_or_control_codes(launch, home):
    game = launch("--deal 2")
    game.send(":export [b]花[/x]\x1b[200~\x1b]0;owned\x07\x1b[201~\r")
    game.expect(r"\[b\]花\[/x\]\?\]0;owned\?: No such file")
    assert b"\x1b]" not in game.output


def test_the_clipboard_gets_the_board_by_osc_52(launch):
    game = launch("--deal 2")
    game.send(":copy text\r")
    game.expect("Sent to the clipboard")
    (sent,) = re.findall(rb"\x1b\]52;c;(.*?)\x07", game.output)
    assert parse_board(base64.b64decode(sent)) == parse_deal("2").position


def test_resizing_to_one_cell_and_back_and_clicks_after_a_resize(launch):
    game = launch("--deal 2")
    game.expect("help")
    whole = game.text.split("\n")[1:]
    for size, pattern in [((40, 10), "Needs 46x19"), ((1, 1), "^N$"), ((80, 24), "help")]:
        game.resize(*size)
        game.expect(pattern)
    game.wait_for(lambda: game.text.split("\n")[1:] == whole)
    game.resize(130, 45)
    game.wait_for(lambda: "help" in game.text.split("\n")[-1])
    game.click("A♥")
    game.expect("goes where")
    game.click(" f ")
    game.expect(r"Moves 1\b")


def test_a_double_click_sends_one_card_home(launch):
    game = launch("--deal 2")
    game.expect("J♥")
    x, y = game.locate("A♣")
    game.send(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m" * 3)
    game.expect(r"Moves 1\b")


def test_the_window_cleaner_redraws_everything(launch):
    game = launch("--deal 2")
    game.expect("help")
    whole = game.text.split("\n")[1:]
    game.screen.reset()
    game.screen.draw("Broadcast message from root")
    game.send("\x0c")
    game.wait_for(lambda: game.text.split("\n")[1:] == whole)


def test_ctrl_z_and_fg(launch):
    shell = launch(command=["bash", "--norc", "-i"], ready="ready", PS1="ready ")
    shell.send(f"{FLOWERTUI[0]} --deal 2\r")
    shell.expect("Moves 0")
    shell.send("1f\x1a")
    shell.expect(r"(?s)Stopped.*ready")
    assert shell.output.rindex(b"\x1b[?1000l") > shell.output.rindex(b"\x1b[?1000h")
    shell.send("fg\r")
    shell.expect("Moves 1")
    shell.send("3f")
    shell.expect("Moves 2")
    assert not termios.tcgetattr(shell.fd)[3] & termios.ICANON


def test_ctrl_z_with_no_shell_to_return_to_leaves_the_game_running(launch):
    game = launch("--deal 2")
    game.send("\x1a")
    game.wait_for(lambda: game.output.count(b"\x1b[?1049l") and "Moves" in game.text)
    game.send(RIGHT + "1f")
    game.expect("Moves 1")


def test_a_dumb_terminal_gets_plain_mode(launch):
    game = launch("--deal 2", TERM="dumb")
    game.send("ac-f\r")
    game.expect("Moves 1")
    assert b"\x1b" not in game.output


def test_no_animation_shows_the_first_table_at_once(launch):
    game = launch("--deal 2 --no-animation", SSH_TTY=None)
    game.expect("help")
    assert game.output.count("J♥".encode()) == 1
