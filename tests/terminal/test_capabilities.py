import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
from rich.cells import cell_len

from flowertui.terminal.capabilities import TRUE_COLOUR, detect, login_environment
from flowertui.terminal.charset import Charset

DRAWN = "▶▸◀▲▼›…•▁▔▏▕▌▐─│┌┐└┘╭╮╰╯═║━┃┄┆✿❀❁♚♛♞↑↓←→╱╲♣♦♥♠█▀▄▒░·×"
# The kernel's drivers/tty/vt/cp437.uni gives these glyphs to the first 32 codes, and to 127.
CONSOLE_FONT = set(bytes(range(256)).decode("cp437") + "☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼⌂")


@pytest.mark.parametrize(
    ("environ", "colours", "in_screen"),
    [
        ({"TERM": "screen-256color", "STY": "1.pts-0.host"}, 256, True),
        ({"TERM": "screen.xterm-256color"}, 256, True),
        ({"TERM": "screen.linux", "STY": "1.tty1.host"}, 16, True),
        ({"TERM": "screen-256color", "TMUX": "/tmp/socket,1,0"}, TRUE_COLOUR, False),
    ],
)
def test_gnu_screen_gets_no_true_colour(environ, colours, in_screen):
    capabilities = detect(environ | {"COLORTERM": "truecolor"})
    assert (capabilities.colours, capabilities.in_screen) == (colours, in_screen)


@pytest.mark.parametrize("term", ["linux", "linux-16color", "screen.linux"])
def test_the_console_goes_by_several_names(term):
    assert detect({"TERM": term, "LANG": "C.UTF-8"}).charset == "console"


@pytest.mark.slow
def test_the_c_library_is_asked_about_a_locale_with_no_suffix(launch, home):
    if not Path("/usr/lib/locale/C.utf8").is_dir():
        pytest.skip("needs a compiled UTF-8 locale to copy")
    shutil.copytree("/usr/lib/locale/C.utf8", home / "locales" / "en_IN")
    launch("--deal 2 --plain", LANG="en_IN", LOCPATH=home / "locales").expect("10♥")


@pytest.mark.parametrize("name", ["C", "xx_YY", "de_DE.ISO-8859-1", "../C.x", "a\0b"])
def test_any_other_locale_gets_ascii(name):
    assert detect({"LANG": name}).charset == "ascii"


def test_any_text_becomes_characters_that_the_font_has():
    everything = "".join(map(chr, range(0x20000)))
    assert set(Charset.CONSOLE.convert(everything)) <= CONSOLE_FONT
    assert Charset.ASCII.convert(everything).isascii()


@pytest.mark.parametrize("charset", [Charset.CONSOLE, Charset.ASCII])
def test_substitutes_are_chosen_and_keep_their_cells(charset):
    assert "?" not in charset.convert(DRAWN)
    assert charset.convert("╱╲ Łódź")[:3] == "/\\ "
    for text in (*DRAWN, "花", "e\u0301", "ő"):
        assert len(charset.convert(text)) == cell_len(text)


def test_the_console_keeps_what_it_has():
    assert Charset.CONSOLE.convert("10♥ é ╭─▶ ő") == "10♥ é ┌─► o"


@pytest.mark.parametrize(
    ("environ", "colours", "charset"),
    [
        ({}, TRUE_COLOUR, "unicode"),
        ({"TERM": "xterm-256color", "LANG": "C.UTF-8"}, TRUE_COLOUR, "unicode"),  # as under WSL
        ({"LC_ALL": "C", "NO_COLOR": "1"}, 0, "ascii"),
    ],
)
def test_windows_terminal(environ, colours, charset):
    assert detect(environ | {"WT_SESSION": "0f3c"})[:2] == (colours, charset)


@pytest.mark.parametrize(
    ("version", "variables", "charset"),
    [
        ((3, 15), {}, "unicode"),
        ((3, 15), {"LANG": "en_GB.UTF-8"}, "unicode"),
        ((3, 15), {"LANG": "C"}, "ascii"),
        ((3, 14), {"PYTHONUTF8": "1"}, "unicode"),
        ((3, 14), {}, "ascii"),  # only the C locale can have brought UTF-8 mode on
    ],
)
def test_utf8_mode_with_no_proc(monkeypatch, version, variables, charset):
    def missing(_):
        raise FileNotFoundError

    python = SimpleNamespace(version_info=version, flags=SimpleNamespace(utf8_mode=1), _xoptions={})
    monkeypatch.setattr("flowertui.terminal.capabilities.sys", python)
    monkeypatch.setattr("os.environ", {"LC_CTYPE": "C.UTF-8", **variables})
    monkeypatch.setattr(Path, "read_bytes", missing)
    assert detect(login_environment()).charset == charset
