"""A change of setting: it is checked, applied to the game, broadcast and saved."""

import pytest

from flowertui.model import (
    InputError,
    parse_card,
    parse_move,
)
from flowertui.model.messages import InterfaceStyle, MessageLog
from flowertui.session.preferences import Preferences
from flowertui.storage.settings import Settings
from flowertui.storage.settings_file import SettingsFile
from tests.support.cards import dealt


@pytest.fixture
def game():
    return dealt()


@pytest.fixture
def messages():
    return MessageLog(InterfaceStyle())


@pytest.fixture
def preferences(home, game, messages):
    return Preferences(Settings(), SettingsFile(home / "config.toml"), game, messages)


def test_a_change_is_saved_as_its_checked_value(preferences, home):
    preferences.change("autoplay", "on")
    assert preferences.settings.autoplay is True
    assert SettingsFile(home / "config.toml").load() == (preferences.settings, [])


def test_listeners_hear_of_a_change_once_the_game_has_it(preferences, game):
    heard = []
    preferences.listen(lambda change: heard.append((change, len(game.face_down))))
    preferences.change("laughing_flowers", False)
    ((change, face_down),) = heard
    assert (change.name, change.settings) == ("laughing_flowers", preferences.settings)
    assert face_down == 30


def test_a_wrong_value_changes_nothing(preferences, home):
    heard = []
    preferences.listen(heard.append)
    with pytest.raises(InputError, match="layout cannot be '99'"):
        preferences.change("layout", "99")
    assert (preferences.settings, heard) == (Settings(), [])
    assert not (home / "config.toml").exists()


def test_a_change_that_cannot_be_saved_still_takes_effect(preferences, messages, home):
    (home / "config.toml").mkdir()
    preferences.change("layout", "77")
    assert preferences.settings.layout == "77"
    (message,) = messages.lines
    assert message.startswith("Not saving this setting: ")


def test_choosing_the_same_order_again_closes_the_gaps_in_the_bouquet(preferences, game):
    preferences.change("sort", "rank")
    game.play(parse_move("AD-f"))
    assert game.position.slots[0] is None
    preferences.change("sort", "rank")
    assert game.position.slots[0] == parse_card("AS")
