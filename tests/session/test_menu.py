"""The menu's size, its search, and the commands that the releases had."""

import pytest

from flowertui.layouts.arrangements import ARRANGEMENTS
from flowertui.session.commands import COMMANDS
from flowertui.session.menu import MENU, Group, search
from flowertui.storage.settings import HEADINGS, SETTINGS

RELEASED_KEYS = {
    "undo": "u", "redo": "U", "collect": "c", "sweep": "x", "find": "/", "prompt": ":", "new": "n",
    "easy": "E", "hint": "h", "nudge": ".", "rescue": "R", "verdict": "v", "needed": "*",
    "redraw": "ctrl+l", "help": "?", "quit": "q", "menu": "m",
}  # fmt: skip
RELEASED_WITHOUT_KEYS = (
    "sort rules default pause daily calendar deal restart recent winnable difficulty plan demo"
    " grade review learn puzzle stats share board name export copy laughing autoplay obvious"
    " keyboard clock layout table faces four-colours flower animation terminal-cursor words"
)
SEARCHES = {
    "laughing": "face down, Face-Down, down face, FACEDOWN, turn cards face up, hidden",
    "table": "theme, themes, colours, colors, color, colou, dark, light, dark theme, thme,"
    " change the background, ｔｈｅｍｅ",
    "learn": "tutorial, tutorail, lesson, beginner",
    "board": "leaderboard, leaderboards, ranking",
    "difficulty": "difficulty, level, hard, make it easier",
    "restart": "restart, start over, try again",
    "game": "give up, new game, resign, game new",
    "demo": "solve, show me the solution",
    "quit": "save, save my game, exit",
    "recent": "history, load, continue",
    "calendar": "streak, today",
    "terminal-cursor": "accessibility",
    "words": "screen reader",
    "help": "mouse, how to play, how do I play, shortcuts",
    "four-colours": "colorblind, color blind, four color",
    "faces": "bigger cards, contrast",
    "practice": "practise, practice",
    "review": "analyze, analyse",
    "stats": "score, high score, statistics",
    "clock": "timer, hide the clock",
    "animation": "turn off animations, motion",
    "rules": "moon, variant",
    "settings": "options, preferences, config",
    "hint": "stuck, hints",
}


def test_the_menu_has_at_most_30_rows_on_two_levels():
    inner = [name for row in MENU if isinstance(row, Group) for name in row.commands]
    names = [row for row in MENU if not isinstance(row, Group)] + inner
    assert len(MENU) + len(inner) <= 30
    assert set(names) <= set(COMMANDS)
    assert len(set(names)) == len(names)


def test_every_command_of_the_releases_is_still_there_with_its_key():
    released = RELEASED_KEYS | dict.fromkeys(RELEASED_WITHOUT_KEYS.split())
    assert {name: COMMANDS[name].key for name in released} == released


@pytest.mark.parametrize("name", SEARCHES)
def test_a_newcomers_words_find_the_right_command_first(name):
    texts = SEARCHES[name].split(", ")
    assert {text: search(text)[0].name for text in texts} == dict.fromkeys(texts, name)


def test_a_commands_name_finds_it_first_and_so_does_its_title_unless_that_is_a_name():
    for name in COMMANDS.keys() - {"menu"}:
        title = COMMANDS[name].title.lower()
        assert search(name)[0].name == name
        assert search(title)[0].name == (title if title in COMMANDS else name)


@pytest.mark.parametrize("text", ["xyzzy", "[/]", "花", "\\"])
def test_other_text_finds_nothing(text):
    assert search(text) == []


def test_every_setting_with_a_command_has_a_heading_a_line_and_search_words():
    rows = [info for info in SETTINGS.values() if info.command]
    assert [i.command for i in rows if not (i.heading in HEADINGS and i.about and i.words)] == []


def test_each_layout_says_where_its_foundations_are():
    for name, layout in ARRANGEMENTS.items():
        assert SETTINGS["layout"].in_words(name).endswith(layout.foundations.name.lower())
