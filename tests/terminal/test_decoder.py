import pytest
from hypothesis import given
from hypothesis import strategies as st

from flowertui.terminal.decoder import Decoder, Key, Mouse, Paste


def decode(*chunks):
    """A number among the chunks is that many seconds of silence."""
    decoder, now, found = Decoder(), 0, []
    for chunk in (*chunks, 5):
        if isinstance(chunk, bytes):
            found += decoder.feed(chunk, now)
            continue
        if decoder.patience is not None and decoder.patience <= chunk:
            found += decoder.give_up(now + decoder.patience)
        now += chunk
    return [event.name if isinstance(event, Key) else event for event in found]


@pytest.mark.parametrize(
    ("name", "encodings"),
    [
        ("h", [b"h", b"\x1b[104u", b"\x1b[104;1;104u", b"\x1b[104;65u", b"\x1b[104;129u"]),
        ("U", [b"U", b"\x1b[117;2u", b"\x1b[117:85;2u", b"\x1b[117;2;85u"]),
        (":", [b":", b"\x1b[59;2u", b"\x1b[46:58;2u", b"\x1b[46;2;58u"]),
        ("?", [b"?", b"\x1b[47;2;63u"]),
        ("1", [b"1", b"\x1b[49u", b"\x1b[57400;129u"]),
        ("enter", [b"\r", b"\n", b"\x1b[13u", b"\x1bOM"]),
        ("space", [b" ", b"\x1b[32u"]),
        ("escape", [b"\x1b", b"\x1b[27u"]),
        ("backspace", [b"\x7f", b"\x08", b"\x1b[127u"]),
        ("ctrl+c", [b"\x03", b"\x1b[99;5u", b"\x1b[99;69u"]),
        ("up", [b"\x1b[A", b"\x1bOA", b"\x1b[1;129A"]),
        ("é", ["é".encode()]),
    ],
)
def test_every_key_works_in_both_encodings(name, encodings):
    for data in encodings:
        assert decode(data) == decode(*(bytes([byte]) for byte in data)) == [name]


@pytest.mark.parametrize(
    "noise",
    [
        b"\xe9",
        b"\xff\xfe\x9b",
        b"\x1b[57358u",  # Caps Lock
        b"\x1b[57441;2u",  # Shift
        b"\x1b[104;1:3u",  # a key coming up
        b"\x1b[15~",
        b"\x1bOP",
        b"\x1b[[A",
        b"\x1b[?2026;2$y",
        b"\x1b[I",
        b"\x1b[<1;5;5M",
        b"\x1b[M\x21\xe1\x71",
    ],
)
def test_noise_never_acts_as_a_key(noise):
    assert decode(b"1" + noise + b"f") == ["1", "f"]


def test_a_split_arrow_only_cancels():
    assert decode(b"\x1b", 0.5, b"[", 0.5, b"D1") == ["escape", "1"]
    assert decode(b"\x1b", 0.9, b"OR") == ["escape"]
    assert decode(b"\x1b[", 0.9, b"A") == ["up"]
    assert decode(b"\x1b", 2, b"[A") == ["escape", "[", "A"]


def test_a_key_right_after_esc_is_a_key():
    assert decode(b"\x1bh\x1b\x1b[C") == ["escape", "h", "escape", "right"]


def test_mouse_reports_old_and_new():
    found = decode(b"\x1b[<0;3;4M\x1b[<32;4;4M\x1b[<0;4;4m\x1b[M \xe1$\x1b[M#\xe1$")
    new = [Mouse("press", 2, 3), Mouse("drag", 3, 3), Mouse("release", 3, 3)]
    assert found == [*new, Mouse("press", 192, 3), Mouse("release", 192, 3)]


def test_a_paste_is_not_keys():
    assert decode(b"\x1b[200~qu", b"it\x1b[20", b"1~h") == [Paste("quit"), "h"]


@given(
    st.lists(st.binary(max_size=4) | st.sampled_from([b"\x1b[", b"\x1b[<", b"99999;", b"u", b"M"]))
)
def test_any_bytes_give_only_printable_keys_and_leave_the_decoder_working(chunks):
    *found, last = decode(*chunks, 5, b"q")
    assert last == "q"
    assert all(event.isprintable() for event in found if isinstance(event, str))
