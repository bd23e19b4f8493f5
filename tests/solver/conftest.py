import pytest


@pytest.fixture(autouse=True)
def presets(tmp_path, monkeypatch):
    """An empty folder for the user's presets, and a scratch folder to run in."""
    monkeypatch.setenv("FLOWERTUI_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    folder = tmp_path / "home" / "presets"
    folder.mkdir(parents=True)
    return folder
