"""The settings in force, and what follows when the player changes one."""

from flowertui.model import InputError
from flowertui.model.bouquet_order import Order
from flowertui.model.broadcast import Broadcaster
from flowertui.model.game import Game, PlayOptions
from flowertui.model.messages import MessageLog
from flowertui.storage.settings import SettingChanged, Settings
from flowertui.storage.settings_file import SettingsFile


class Preferences(Broadcaster[SettingChanged]):
    """The preferences hold the settings. A change is applied, broadcast and saved."""

    def __init__(self, settings: Settings, file: SettingsFile, game: Game, messages: MessageLog):
        super().__init__()
        self.settings = settings
        self._file, self._game, self._messages = file, game, messages

    def change(self, name: str, value: object) -> None:
        """Raises InputError if the value is wrong. One that cannot be saved still takes effect."""
        self.settings = self.settings.changed(name, value)
        if name == "sort":  # even to the same order, since cards may have left their slots
            self._game.sort(Order(self.settings.sort))
        self._game.set_options(play_options(self.settings))
        self.broadcast(SettingChanged(name, self.settings))
        try:
            self._file.save(name, getattr(self.settings, name))
        except InputError as error:
            self._messages.say(f"Not saving this setting: {error}")

    def preview(self, name: str, value: object) -> None:
        """Put a value in force, unsaved and unannounced. Previewing the old one takes it back."""
        self.settings = self.settings.changed(name, value)
        if name == "sort":
            self._game.try_order(Order(self.settings.sort))
        elif play_options(self.settings) != self._game.options:
            self._game.set_options(play_options(self.settings))


def play_options(settings: Settings) -> PlayOptions:
    return PlayOptions(settings.laughing_flowers, settings.autoplay, settings.obvious_move)
