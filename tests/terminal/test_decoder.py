import random
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flowertui.terminal.decoder import Decoder, Key, Mouse, Paste


def decode(*chunks):
    """A number among the chunks is that many seconds of silence."""
    decoder, now, found = Decoder(), 0, []
    for chunk in (*chunks, 100):
        if isinstance(chunk, bytes):
            found += decoder.feed(chunk, now)
            continue
        if decoder.timeout is not None and decoder.timeout <= chunk:
            found += decoder.give_up(now + decoder.timeout)
        now += chunk
    return [event.name if isinstance(event, Key) else event for event in found]


@pytest.mark.parametrize(
    ("name", "encodings"),
    [
        ("h", [b"h", b"\x1b[104u", b"\x1b[104;1;104u", b"\x1b[104;65u", b"\x1b[104;129u"]),
        ("U", [b"U", b"\x1b[117;2u", b"\x1b[117:85;2u", b"\x1b[117;2;85u"]),
        (":", [b":", b"\x1b[59;2u", b"\x1b[46:58;2u", b"\x1b[46;2;58u"]),
        ("?", [b"?", b"\x1b[47;2;63u"]),
        ("1", [b"1", b"\x1b[49u", b"\x1b[57400;129u", b"\x1bOq"]),
        ("enter", [b"\r", b"\n", b"\x1b[13u", b"\x1bOM"]),
        ("space", [b" ", b"\x1b[32u"]),
        ("escape", [b"\x1b", b"\x1b[27u"]),
        ("backspace", [b"\x7f", b"\x08", b"\x1b[127u"]),
        ("ctrl+c", [b"\x03", b"\x1b[99;5u", b"\x1b[99;69u"]),
        ("up", [b"\x1b[A", b"\x1bOA", b"\x1b[1;129A"]),
        ("0", [b"\x1bOp", b"\x1b[57399u"]),
        ("5", [b"\x1bOu", b"\x1bO2u"]),
        ("9", [b"\x1bOy"]),
        ("/", [b"\x1bOo", b"\x1b[57410u"]),
        ("right", [b"\x1b[1;5C", b"\x1bO5C", b"\x1bO1;2C", b"\x1b[57418u"]),
        ("home", [b"\x1b[H", b"\x1bOH", b"\x1b[1~", b"\x1b[7~"]),
        ("delete", [b"\x1b[3~", b"\x1b[3;2~"]),
        ("shift+tab", [b"\x1b[Z"]),
        ("é", ["é".encode()]),
    ],
)
def test_every_key_works_in_both_encodings(name, encodings):
    for data in encodings:
        assert decode(data) == decode(*(bytes([byte]) for byte in data)) == [name]


STRINGS = [
    b"\x1b]11;rgb:1f1f/1f1f/1f1f\x1b\\",
    b"\x1b]4;1;rgb:cdcd/0000/0000\a",
    b"\x1b]52;c;MWYzZg==\x1b\\",
    "\x1b]l✿ 1f\r\n3f\x1b\\".encode(),  # the second byte of the flower is ST's
    b"\x1bP>|XTerm(379)\x1b\\",
    b"\x1bP1$r0m\x1b\\",
    b"\x1b_Gi=31;OK\x1b\\",
    b"\x1b^1f\x1b\\",
    b"\x1bX1f\x1b\\",
    b"\x9d11;rgb:1f/1f/1f\x9c",
    "\x901$r0m\x9c".encode(),
]
SEQUENCES = [
    b"\x1b[57358u",  # Caps Lock
    b"\x1b[57441;2u",  # Shift
    b"\x1b[104;1:3u",  # a key coming up
    b"\x1b[15~",
    b"\x1b[[A",
    b"\x1b[3$",
    b"\x1b[?2026;2$y",
    b"\x1b[4;1$y",
    b"\x1b[?62;1;4c",
    b"\x9b?62;1;4c",
    b"\x1b[24;80R",
    b"\x1b[32;10;10M",
    b"\x1b[" + b"0" * 500 + b"1A",
    b"\x1b[I",
    b"\x1b[<1;5;5M",
    b"\x1b[M\x21\xe1\x71",
    b"\x1b[1;3A",  # Alt, in three more ways
    b"\x1b[110;3u",
    b"\x1b[27;3;110~",
]
CHORDS = [b"\x1bn", b"\x1b1", b"\x1b ", b"\x1b/", b"\x1bN", b"\x1b\\", "\x1bé".encode()]


@pytest.mark.parametrize(
    "noise", [b"\xe9", b"\xff\xfe\x9b", b"\x1bOP", b"\x1bO3A", *STRINGS, *SEQUENCES, *CHORDS]
)
def test_noise_never_acts_as_a_key(noise):
    assert decode(b"1" + noise + b"f") == ["1", "f"]


@pytest.mark.parametrize("reply", STRINGS + SEQUENCES)
def test_a_reply_may_stall_anywhere(reply):
    for cut in range(1, len(reply)):
        escape = ["escape"] if reply[:cut] == b"\x1b" else []
        assert decode(reply[:cut], 4.9, reply[cut:] + b"f") == [*escape, "f"]


@pytest.mark.parametrize("seed", range(5))
def test_only_the_keys_come_out_of_a_stream_split_at_random(seed):
    dice = random.Random(seed)
    keys = {b"\r": "enter", b"\x1b[A": "up", b"\x1bOq": "1", b"\x1b[104u": "h"}
    keys |= {c.encode(): c for c in "16fqnOPX[]_\\éж♥"}
    keys |= {b"\x1b[<0;3;4M": Mouse("press", 2, 3)}
    keys |= {b"\x1b[200~1f\x1b[A\x1b]q\x1b[201~": Paste("1f\x1b[A\x1b]q")}
    for _ in range(50):
        parts = [
            dice.choice(dice.choice([list(keys), list(keys), STRINGS, SEQUENCES, CHORDS]))
            for _ in range(20)
        ]
        chunks, share = [b""], dice.choice([0.02, 0.3, 1])
        for part in parts:
            for at, byte in enumerate(part):
                chunks[-1] += bytes([byte])
                if dice.random() < share:
                    # Silence after a first Esc makes it the Esc key, which is tested above.
                    longest = 0.04 if at == 0 and byte == 27 else 4.9 / len(part)
                    chunks += [dice.uniform(0, longest), b""]
        assert decode(*chunks) == [keys[part] for part in parts if part in keys]


def test_a_string_that_never_ends_has_five_seconds_however_the_player_types():
    assert decode(b"\x1b]11;rgb:", 2, b"1", 2, b"2", 2, b"3") == ["3"]
    assert decode(b"\x1b]11;rgb:", b"\x03") == ["ctrl+c"]
    assert decode(b"\x1b]11;rgb:", b"\x1b[A1") == ["up", "1"]
    assert decode(b"\x1b", 1, b"]", 0.1, b"1", 0.1, b"1") == ["escape"]
    assert decode(b"\x1b", 1, b"P1$r") == ["escape"]


def test_a_deadline_holds_even_if_nobody_calls_give_up():
    decoder = Decoder()
    assert decoder.feed(b"\x1b]1", 0) + decoder.feed(b"2\x1b", 6) == [Key("2")]
    assert decoder.feed(b"3", 7) == [Key("escape"), Key("3")]


def test_a_split_arrow_only_cancels():
    assert decode(b"\x1b", 0.5, b"[", 0.5, b"D1") == ["escape", "1"]
    assert decode(b"\x1b", 0.9, b"OR") == ["escape"]
    assert decode(b"\x1b", 0.3, b"O", 0.3, b"A") == ["escape"]
    assert decode(b"\x1b[", 0.9, b"A") == ["up"]
    assert decode(b"\x1b", 6, b"[A") == ["escape", "[", "A"]


@pytest.mark.parametrize("key", "hOPX_é")
@pytest.mark.parametrize("pause", [0.1, 2, 6])
def test_a_key_typed_after_esc_is_a_key(key, pause):
    assert decode(b"\x1b", pause, key.encode(), 0.2, b"3") == ["escape", key, "3"]


def test_esc_with_a_key_that_is_not_printable_is_two_keys():
    assert decode(b"\x1b\r\x1b\x1b[C") == ["escape", "enter", "escape", "right"]


def test_mouse_reports_old_and_new():
    found = decode(b"\x1b[<0;3;4M\x1b[<32;4;4M\x1b[<0;4;4m\x1b[M \xe1$\x1b[M#\xe1$")
    new = [Mouse("press", 2, 3), Mouse("drag", 3, 3), Mouse("release", 3, 3)]
    assert found == [*new, Mouse("press", 192, 3), Mouse("release", 192, 3)]


def test_a_paste_is_not_keys():
    assert decode(b"\x1b[200~qu", b"it\x1b[20", b"1~h") == [Paste("quit"), "h"]


def test_a_paste_is_given_up_only_after_a_minute_of_silence():
    assert decode(b"\x1b[200~1", 59, b"f", 59, b"3f\x1b", 59, b"[201~h") == [Paste("1f3f"), "h"]
    assert decode(b"\x1b", 2, b"[200~1f\x1b[201~") == ["escape", Paste("1f")]
    assert decode(b"\x1b[200~1f", 61, b"h") == ["h"]


def test_ctrl_c_gets_out_of_a_paste_only_when_typed():
    assert decode(b"\x1b[200~1", 2, b"\x03") == ["ctrl+c"]
    assert decode(b"\x1b[200~1", b"\x03", b"\x1b[201~") == [Paste("1\x03")]


@pytest.mark.slow
@pytest.mark.parametrize(("start", "reads"), [(b"\x1b[200~", 500), (b"\x1b]", 3), (b"\x1b[", 3)])
def test_what_has_no_end_is_not_kept(start, reads):
    decoder = Decoder()
    tracemalloc.start()
    found = [decoder.feed(data, 0) for data in (start, *[b"1" * 4096] * reads)]
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert not any(found)
    assert kept < reads * 4096 / 4


@given(
    st.lists(
        st.binary(max_size=4)
        | st.sampled_from([b"\x1b]", b"\x1b[", b"\x1b[<", b"99999;", b"u", b"M"])
    )
)
def test_any_bytes_give_only_printable_keys_and_leave_the_decoder_working(chunks):
    *found, last = decode(*chunks, 100, b"q")
    assert last == "q"
    assert all(event.isprintable() for event in found if isinstance(event, str))
