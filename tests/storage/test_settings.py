import tomllib
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flowertui.model import InputError
from flowertui.model.decoding import MAX_FILE_BYTES
from flowertui.screens import keymap
from flowertui.screens.keymap import Keymap
from flowertui.storage.settings import Settings
from flowertui.storage.settings_file import SettingsFile
from tests.model.test_boards import spliced
from tests.support.cards import DATA


@pytest.fixture
def file(home):
    return SettingsFile(home / "config.toml")


def test_a_save_keeps_comments_and_everything_else(file):
    file.path.write_text(
        '# mine\nlayout = "77"  # wide\nfuture = 1\n\n[keys]\nhint = "H" # why not\n'
    )
    file.save("layout", "87")
    file.save("autoplay", True)
    assert file.path.read_text() == (
        '# mine\nlayout = "87"  # wide\nfuture = 1\nautoplay = true\n'
        '\n[keys]\nhint = "H" # why not\n'
    )


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ('rules = "mars"', "rules cannot be 'mars'; choose from original, venus, moon, master"),
        ("autoplay = 3", "autoplay cannot be '3'; choose true or false"),
        ('flower = "#12"', "flower cannot be '#12'; choose \"#rrggbb\" or from rose"),
        ("keys = 1", "keys cannot be '1'; choose a table"),
        ("colour = 1", "there is no setting 'colour'; there are layout, table"),
    ],
)
def test_a_wrong_value_names_its_key_and_the_choices_and_costs_only_itself(file, line, problem):
    file.path.write_text(f'{line}\ntable = "light"\n')
    settings, problems = file.load()
    assert problem in problems[0]
    assert settings == Settings(table="light")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_settings_as_people_write_them(file, encoding):
    text = '# réglages\r\nlayout =\xa077\r\nrules = "Moon"\r\nautoplay = "yes"\r\n'
    file.path.write_bytes(text.encode(encoding))
    assert file.load() == (Settings(layout="77", rules="moon", autoplay=True), [])
    file.save("table", "light")
    assert "# réglages" in file.path.read_text(encoding="utf-8")


@pytest.mark.parametrize("text", ["rules = venus\n", "a = " + "[" * 9000])
def test_a_file_that_is_not_toml_is_reported_and_never_overwritten(file, text):
    file.path.write_text(text)
    settings, (problem,) = file.load()
    assert (settings, str(file.path) in problem) == (Settings(), True)
    with pytest.raises(InputError):
        file.save("autoplay", True)
    assert file.path.read_text() == text


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("rules = moon", 'rules = "moon"'),
        ("rules = “moon”", 'rules = "moon"'),
        ("rules = „moon“  # mine", 'rules = "moon"  # mine'),
        ("rules = 'moon", 'rules = "moon"'),
        ('rules = "moon",', 'rules = "moon"'),
        ("rules: moon", 'rules = "moon"'),
        ("rules moon", 'rules = "moon"'),
        ("autoplay = True", "autoplay = true"),
        ("animation = off", 'animation = "off"'),
        ("layout = 96l", 'layout = "96l"'),
        ("flower = #ff87af", 'flower = "#ff87af"'),
        ("four colours = true", "four_colours = true"),
        ('solver = "@C:\\Users\\mine"', 'solver = "@C:\\\\Users\\\\mine"'),
        ("keys.undo = [u, ctrl+u]", 'keys.undo = ["u", "ctrl+u"]'),
        ('keys.undo = ["u", "z"', 'keys.undo = ["u", "z"]'),
        ("[keys", "[keys]"),
        ("; mine", "# mine"),
    ],
)
@pytest.mark.parametrize("below", ["", "\n\nclock = false\n"])
def test_a_syntax_error_shows_its_line_and_how_to_write_it(file, line, cure, below):
    file.path.write_text(f'# mine\ntable = "light"\n{line}{below}', encoding="utf-8")
    _, (problem,) = file.load()
    assert f"at line 3, '{line}': write {cure}. Using the default" in problem


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("clock = true\nclock = false", "line 2, 'clock = false': that name is given above too"),
        ("[keys]\n[keys]", "line 2, '[keys]': that name is given above too"),
        ('solver = """\n--beam 3\n', 'line 1, \'solver = """\': close the quotes'),
        ("my own settings", "line 1, 'my own settings': write each line as name ="),
    ],
)
def test_a_syntax_error_with_no_one_cure_is_explained(file, text, problem):
    file.path.write_text(text)
    assert problem in file.load()[1][0]


@pytest.mark.parametrize(
    "line",
    ['rules = "moon"', "layout = 77", "autoplay = true", 'faces = "floral"', "live_verdict = true"],
)
@pytest.mark.parametrize("heading", ["keys", "settings"])
def test_a_setting_below_a_heading_is_told_where_it_belongs(file, heading, line):
    file.path.write_text(f"[{heading}]\n{line}\n")
    problem = f"config.toml: the line that sets {line.split()[0]} belongs above [{heading}]"
    assert file.load() == (Settings(), [problem])


def test_a_setting_by_its_commands_name_below_keys_is_told_its_own_name(file):
    file.path.write_text('[keys]\nlaughing = false\nhint = "H"\n')
    settings, (problem,) = file.load()
    assert problem.endswith("laughing belongs above [keys], as laughing_flowers")
    assert settings.keys == {"hint": "H"}


@pytest.mark.parametrize("action", ["rules", "layout", "faces", "clock"])
def test_an_action_that_shares_a_settings_name_takes_any_key(file, action):
    for key in ("M", 7, "", [], ["M", "ctrl+r"], "ctrl+r", *keymap._NAMED):
        file.path.write_text(f"[keys]\n{action} = {key!r}\n")
        settings, problems = file.load()
        assert (settings.keys, problems, Keymap(settings.keys).problems) == ({action: key}, [], [])


def test_a_linked_file_stays_linked(file, home):
    (home / "dotfile").write_text("")
    file.path.symlink_to(home / "dotfile")
    file.save("autoplay", True)
    assert (home / "dotfile").read_text() == "autoplay = true\n"


@pytest.mark.slow
@given(st.binary() | spliced((DATA / "format-1" / "config.toml").read_bytes()))
def test_any_bytes_give_settings_and_clear_lines(tmp_path_factory, data):
    file = SettingsFile(tmp_path_factory.getbasetemp() / "config.toml")
    file.path.write_bytes(data)
    settings, problems = file.load()
    assert all(line.isprintable() for line in problems + Keymap(settings.keys).problems)


def test_copies_that_change_different_settings_at_once_lose_none(file):
    def change(copy):
        for number in range(10):
            SettingsFile(file.path).save(f"setting_{copy}_{number}", True)

    with ThreadPoolExecutor(4) as copies:
        list(copies.map(change, range(4)))
    assert len(tomllib.loads(file.path.read_text())) == 40


UNUSUAL = [
    "a.b.c = 1",
    'keys.hint = "H"',
    'keys.hint = "H"\nrules = "moon"\nkeys.undo = "z"\n',
    'keys = { hint = "H" }',
    '[keys]\nhint = "H"',
    '"layout" = """\n77"""\n',
    "layout.wide = true\nlayout.tall = false\n[keys]\n",
    '[keys]\nhint = "H"\n[layout]\nwide = true\n',
    "[[layout]]\na = 1\n[other]\n[[layout]]\na = 2\n",
    "[layout.a]\n[other]\nb = 1\n[layout.c]\n",
    "a.b.c = 1\nd = nan\na.e = 1979-05-27T07:32:00Z\n[a.f]\n# the end",
    "# only a comment",
]


@pytest.mark.parametrize("text", UNUSUAL)
def test_a_setting_written_into_unusual_toml_changes_nothing_else(file, text):
    file.path.write_text(text)
    file.save("layout", "87")
    before, after = (tomllib.loads(t, parse_float=str) for t in (text, file.path.read_text()))
    assert after == {**before, "layout": "87"}


def test_a_setting_that_would_make_the_file_too_large_to_load_is_not_written(file):
    text = "#" * (MAX_FILE_BYTES - 1) + "\n"
    file.path.write_text(text)
    with pytest.raises(InputError, match="it would be over 64 KB"):
        file.save("layout", "87")
    assert (file.path.read_text(), file.load()) == (text, (Settings(), []))
