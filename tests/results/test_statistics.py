import re
from datetime import date, timedelta

from flowertui.model import VENUS
from flowertui.results.statistics import tallies
from flowertui.results.streaks import daily_streaks
from tests.support.cards import keys_for, winning_line


def tally(player, rules="venus"):
    return tallies(player.session.store.played())[rules]


async def win(player):
    deal = player.game.history.deal
    await player.press("".join(keys_for(deal.position, deal.line or winning_line(deal.id, VENUS))))
    assert player.game.position.is_won


async def test_winning_undoing_and_winning_again_counts_once(sit):
    player = await sit()
    player.time = 100
    await win(player)
    moves = player.moves
    player.time = 200
    await player.type("uUuh\r")
    result = tally(player)
    assert (result.played, result.won, result.won_with_help) == (1, 1, 0)
    assert (result.best_seconds, result.fewest_moves, result.streak) == (100, moves, 1)


async def test_a_deal_only_looked_at_is_not_played(sit):
    player = await sit()
    await player.press("nnn")
    assert tally(player).played == 0


async def test_helped_wins_easy_deals_and_changed_rules_are_counted_apart(sit):
    player = await sit()
    await player.type("h")
    await win(player)
    await player.press(":deal easy-1\r")
    await win(player)
    await player.type(":deal 2\r1f:rules master\r:demo\r")
    result = tally(player)
    assert (result.played, result.won, result.won_with_help) == (1, 0, 1)
    assert (result.easy, result.rules_changed, result.fewest_moves) == ((1, 1), (1, 1), None)
    assert tally(player, "master").played == 0


async def test_rules_chosen_before_the_first_move_are_no_change(sit):
    player = await sit()
    await player.press(":rules moon\r1f")
    assert (tally(player, "moon").played, tally(player).played) == (1, 0)


async def test_a_change_of_rules_that_is_undone_does_not_count(sit):
    player = await sit()
    await player.press("1f:rules moon\ru")
    assert (tally(player).played, tally(player).rules_changed) == (1, (0, 0))


async def test_an_abandoned_game_ends_a_streak_but_the_one_in_play_does_not(sit):
    player = await sit()
    for _ in range(2):
        await win(player)
        await player.press(":deal 2\r")
    await player.press("1f")
    assert tally(player).streak == 2
    await player.press(":deal 2\r")
    await win(player)
    assert (tally(player).streak, tally(player).best_streak) == (1, 2)


async def test_deals_lost_from_the_start_are_shown_apart(sit):
    player = await sit("1", "original")
    await player.type(":3s-5\r:stats\r")
    assert "lost from the start" not in player.screen  # that would spoil the game in play
    await player.type("\x1b", ":default original\r:deal 2\r1f:stats\r")
    assert "0 of 1, 1 more lost from the start" in player.screen


async def test_the_daily_deal_has_a_streak_and_a_line_to_share(sit):
    player = await sit(None)
    for day in (20, 21, 22, 24, 25):
        player.today = date(2026, 12, day)
        await player.type(":daily\r:demo\r")
    played = player.session.store.played()
    assert daily_streaks(played, player.today) == (2, 3)
    assert daily_streaks(played, player.today + timedelta(1)) == (2, 3)
    assert daily_streaks(played, player.today + timedelta(2)) == (0, 3)
    await player.press(":deal 3\r:daily\r")
    assert "You have won today's deal" in player.screen
    await player.press(":share\r")
    line = r"flowertui daily 2026-12-25 \(Venus\): won in \d+ moves, 0:00, with help, streak 2"
    assert re.fullmatch(line + r", par \d+, (gentle|fair|hard|fierce)", player.clipboard)
    assert player.clipboard in " ".join(player.screen.split())
