"""The private names of Textual that the package relies on. docs/architecture.md says why."""

import pytest
from textual import keys
from textual._styles_cache import StylesCache
from textual.app import App
from textual.drivers.headless_driver import HeadlessDriver

NAMES = [
    "App._disable_notifications",
    "App._disable_tooltips",
    "App._driver",
    "Driver._app",
    "Driver._loop",
    "Driver._mouse",
    "Driver._size",
    "StylesCache.get_inner_outer",
    "keys._character_to_key",
]


@pytest.mark.parametrize("name", NAMES)
async def test_textual_still_has(name):
    app = App()
    owner, attribute = name.split(".")
    owners = {"App": app, "Driver": HeadlessDriver(app), "StylesCache": StylesCache, "keys": keys}
    assert hasattr(owners[owner], attribute)
