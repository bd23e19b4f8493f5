import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flowertui.model import InputError
from flowertui.model.decoding import decode
from flowertui.widgets.art.face import SHIPPED_FACES

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
TEXTS = [
    "",
    "-l venus",
    "\n\nK♠ Q♠\n\n\n\nBouquet: ",
    '[keys]\nhint = "é"\n',
    '[art]\nK=["«°»","·×·"]\n',
    "# 花園の設定 ✿✿✿ ───────\nautoplay = true\n",
    *(path.read_text(encoding="utf-8") for path in sorted(SHIPPED_FACES.glob("*.toml"))),
]


@pytest.mark.parametrize("encoding", UNICODE)
def test_unicode_in_any_form(encoding):
    assert [decode(text.encode(encoding)) for text in TEXTS] == TEXTS


@pytest.mark.parametrize("text", ['# “Größe”\nhint = "é"\n', '[art]\nK=["«°»","·×·"]\n'])
def test_windows_1252(text):
    assert decode(text.encode("cp1252")) == text


@pytest.mark.parametrize("encoding", ["cp1251", "cp866", "shift_jis"])
def test_a_comment_in_another_code_page_costs_only_itself(encoding):
    assert decode("# Настройки\r\nautoplay = true".encode(encoding)).endswith("\nautoplay = true")


def test_a_no_break_space_is_a_space():
    assert decode("a\xa0b") == decode("a\xa0b".encode()) == decode(b"a\xa0b") == "a b"


@given(st.binary(max_size=40))
def test_any_bytes_in_a_comment_have_a_reading(data):
    assert decode(b"a = 1 # " + data + b"\xff").startswith("a = 1 # ")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_broken_unicode_is_refused_and_never_read_in_a_code_page(encoding):
    with pytest.raises(InputError, match="it is not text"):
        decode("1 2 3 4 5 6".encode(encoding) + b"\xff")


@pytest.mark.slow
def test_a_start_with_no_files_does_not_import_the_decoding_library():
    command = [sys.executable, "-X", "importtime", "-m", "flowertui", "--plain"]
    result = subprocess.run(command, input="", capture_output=True, text=True, check=True)
    assert "charset_normalizer" not in result.stderr
