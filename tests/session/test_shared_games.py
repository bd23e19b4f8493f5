"""Opening someone else's game, on the screen, in plain mode and from the command line."""

import json

import pytest

from flowertui.hosting.protocol import parse_command
from flowertui.model import MOON, VENUS, Deal, InputError, format_board, parse_deal
from flowertui.model.game_code import parse_code, write_code
from flowertui.model.history import Step
from flowertui.model.move_list import header_line
from flowertui.model.shared_game import SharedGame
from flowertui.storage.games import GameStore
from tests.support.cards import moves, table
from tests.support.plain import transcript
from tests.support.sessions import HeadlessPlayer
from tests.support.terminal import run

ENDING = Deal(None, table(["JS KS", "QH", "QS"], "KH"))
LINE = moves("QS-b KS-b JS-f QS-f KS-f QH-f KH-f")
WIN = write_code(SharedGame(ENDING, VENUS, tuple(Step((move,)) for move in LINE)))
MOVE_LIST = "\n".join([header_line(ENDING, VENUS), *map(str, LINE)])
CHALLENGE = write_code(SharedGame(parse_deal("617"), MOON, is_face_down=True))


async def test_a_challenge_is_played_face_down_and_is_no_help(home):
    async with HeadlessPlayer(home) as player:
        assert "A challenge: Deal 617, Moon, face down" in player.type(f"deal {CHALLENGE}")
        assert (player.game.rules, len(player.game.face_down)) == (MOON, 30)
        assert not player.session.autosave.record.helped
        player.type("clock off", "restart")
        assert player.game.face_down
        player.type("deal 2")
        assert not player.game.face_down
    assert "laughing" not in (home / "config.toml").read_text()


async def test_moves_are_help_on_their_cards_and_change_nothing_else(home):
    async with HeadlessPlayer(home) as player:
        store = player.session.store
        player.type("ac-f", WIN.upper())
        assert player.session.shared.visit.game.position.is_won
        assert format_board(ENDING.position) in store.helped_boards
        assert [(game.deal, game.helped) for game in store.played()] == [("2", False)]
    async with HeadlessPlayer(home, ENDING.position) as player:
        assert player.session.autosave.record.helped


async def test_plain_mode_reviews_a_broken_code_and_plays_on_outside_the_results(home):
    typed = f"deal {WIN[:12]}\n{WIN[12:]}\nbetter 1\nfrom 2\ncollect\ncopy code"
    said = await transcript(home, typed)
    shared = said.partition("Shared board, Flower Venus Garden\n")[2]
    assert "Bed 1: J♠ K♠\n" in shared.partition("Review: 7 moves, 1 wasted")[0]
    assert "1/7 Q♠ to the bouquet: winnable, +1. Better: " in said
    assert "Playing on from move 2, outside your results" in said
    assert parse_code(said.split()[-1]).history().state.position.is_won
    assert not GameStore(home / "games.sqlite3").played()


async def test_a_command_after_a_code_that_is_cut_short_is_still_obeyed(home):
    said = await transcript(home, f"{WIN[:12]}\nac-f")
    assert "cut short" in said
    assert "A♣ to the foundation" in said


async def test_a_piped_list_is_saved_but_has_no_result(home):
    await transcript(home, MOVE_LIST)
    store = GameStore(home / "games.sqlite3")
    assert (store.played(), [game.moves for game in store.recent()]) == ([], [7])


@pytest.mark.slow
@pytest.mark.parametrize("prompt", [":deal ", ":game\r"])
async def test_a_pasted_code_opens_in_review_over_the_players_game(start_app, prompt):
    player = await start_app()
    await player.type("1f", prompt, f"\x1b[200~{WIN[:15]}\n{WIN[15:]}\n\x1b[201~", "\r")
    assert "Shared board" in player.status
    assert "7 moves, 1 wasted" in player.screen
    player.time += 100
    await player.type("\x1b[F")
    assert "You won" not in player.screen
    await player.type("\x1b")
    assert ("Deal 2" in player.status, player.session.clock.seconds) == (True, 0)
    await player.type(":copy code\r")
    assert parse_code(player.clipboard).steps == tuple(player.game.history.steps)


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_command_line_takes_a_code_or_a_file(home, encoding):
    for name, text in (("code.txt", WIN), ("moves.txt", MOVE_LIST)):
        (home / name).write_text(text, encoding, newline="\r\n")
    start = f"{WIN[:15]} {WIN[15:]}" if encoding == "utf-16" else home / "code.txt"
    for words in (start, home / "moves.txt"):
        said = run(f"--plain {words}").stdout
        assert said.startswith("Shared board") and "Review: 7 moves, 1 wasted" in said
    assert json.loads(run("stats --json").stdout)["venus"]["played"] == 0


def test_a_host_checks_a_code_before_it_starts_a_game():
    assert parse_command(f"{WIN[:9].upper()} {WIN[9:]}").deal == WIN
    with pytest.raises(InputError, match="cut short"):
        parse_command(WIN[:-1])


async def test_a_second_face_down_challenge_is_face_down_too(home):
    second = write_code(SharedGame(parse_deal("618"), VENUS, is_face_down=True))
    async with HeadlessPlayer(home) as player:
        player.type(CHALLENGE, second)
        assert len(player.game.face_down) == 30
        player.type("deal 2")
        assert not player.game.face_down


async def test_playing_on_from_a_face_down_game_turns_no_card_up(home):
    code = write_code(SharedGame(ENDING, VENUS, (Step(LINE[:1]),), is_face_down=True))
    said = await transcript(home, f"{code}\nfrom 1")
    assert said.count("Bed 1: ?? K♠") == 2


async def test_someone_elses_moves_are_not_practised(home):
    said = await transcript(home, f"{MOVE_LIST}\nnew\npractice")
    assert "Nothing to practise" in said
