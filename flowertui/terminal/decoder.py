"""The decoder turns bytes from the terminal into keys, clicks and pastes.

Textual's own parser turns the tail of a split or unknown sequence into key presses, and here nearly
every letter moves a card. This one follows the states of ECMA-48, so it knows where a sequence ends
without knowing what it means, and never takes a part of one for a key.
"""

import codecs
from enum import Enum, auto

from flowertui.terminal import inputs
from flowertui.terminal.inputs import Input, Key, Mouse, MouseAction, Paste

__all__ = ["Decoder", "Input", "Key", "Mouse", "MouseAction", "Paste"]

ESCAPE_TIMEOUT_SECONDS = 0.05  # for the rest of a sequence, before a lone Esc counts as that key
SEQUENCE_TIMEOUT_SECONDS = 5.0  # for a sequence or a control string to end, from its first byte
PASTE_TIMEOUT_SECONDS = 60.0  # of silence, before a paste is given up
MAX_PASTE_BYTES = 1 << 16  # the rest is dropped
_MAX_SEQUENCE_LENGTH = 64  # no key or click is as long
_TYPING_PAUSE_SECONDS = 1.0  # one byte that comes alone after this long was typed

_ESC = "\x1b"
_INTERRUPT = "\x03"
_PASTE_START = "200~"  # after `Esc [`
_PASTE_END = b"\x1b[201~"
_STRING_ENDS = "\a\x18\x1a\x9c"  # BEL, CAN, SUB, and ST as one byte


class _State(Enum):
    GROUND = auto()
    ESCAPE = auto()
    ESCAPED = auto()  # Esc has acted as a key, but a slow link may yet bring its sequence
    CHORD = auto()  # Alt and a character of several bytes
    EIGHT_BIT = auto()  # an introducer as one byte, or else a byte of another encoding
    SEQUENCE = auto()  # CSI
    SINGLE_SHIFT = auto()  # SS3
    OLD_MOUSE = auto()
    STRING = auto()
    STRING_ESCAPE = auto()
    PASTE = auto()


# What follows Esc in CSI and SS3, and in OSC, DCS, SOS, PM and APC.
_INTRODUCERS = {
    "[": _State.SEQUENCE,
    "O": _State.SINGLE_SHIFT,
    **dict.fromkeys("]PX^_", _State.STRING),
}
_EIGHT_BIT_INTRODUCERS = {chr(ord(c) + 0x40): _INTRODUCERS[c] for c in "[]PX^_"}
# A C1 control is the same whether it comes as UTF-8 or as a bare byte.
_BARE_CONTROLS = {0xDC00 + code: code for code in range(0x80, 0xA0)}


class Decoder:
    """A decoder is a state machine over a terminal's input. Its caller supplies the time."""

    def __init__(self) -> None:
        self._state = _State.GROUND
        self._utf8 = codecs.getincrementaldecoder("utf-8")("surrogateescape")
        self._now = 0.0  # when the last bytes came
        self._began = 0.0  # when the first byte of this sequence came
        self._escape_at = 0.0
        self._body = ""
        self._is_escape_sent = False  # the Esc of this sequence has acted, so the rest must not
        self._maybe_typed: list[str] = []  # what came after that Esc, if one byte at a time
        self._pasted = self._paste_tail = b""
        self._found: list[Input] = []

    @property
    def timeout(self) -> float | None:
        """The seconds of silence after which to call `give_up`, or None if nothing is pending."""
        if self._state in (_State.GROUND, _State.ESCAPED):
            return None
        return (
            ESCAPE_TIMEOUT_SECONDS
            if self._state is _State.ESCAPE
            else max(self._deadline - self._now, 0)
        )

    def feed(self, data: bytes, now: float) -> list[Input]:
        """Take the bytes that arrived at time `now`, and return the inputs that they complete."""
        if self._state is not _State.ESCAPE and now > self._deadline:
            self._abandon()
        has_paused = now - self._now > _TYPING_PAUSE_SECONDS
        self._now = now
        if self._state is _State.PASTE and has_paused and data == _INTERRUPT.encode():
            return [Key("ctrl+c")]  # the way out of a paste whose end mark was lost
        if self._state is _State.ESCAPED and has_paused and data == b"O":
            self._state = _State.GROUND
        if len(data) == 1 and (self._maybe_typed or self._state is _State.ESCAPED):
            self._maybe_typed.append(data.decode("ascii", "ignore"))
        else:
            self._maybe_typed.clear()
        at = 0
        while at < len(data):
            at = self._paste(data, at) if self._state is _State.PASTE else self._byte(data, at)
        return self._take()

    def give_up(self, now: float) -> list[Input]:
        """Stop waiting for the rest of a sequence, and return any keys that it turns out to be."""
        if self._state is _State.ESCAPE:
            self._state = _State.ESCAPED
            self._found.append(Key("escape"))
        else:
            self._abandon()
        return self._take()

    @property
    def _deadline(self) -> float:
        return (
            self._now + PASTE_TIMEOUT_SECONDS
            if self._state is _State.PASTE
            else self._began + SEQUENCE_TIMEOUT_SECONDS
        )

    def _take(self) -> list[Input]:
        found, self._found = self._found, []
        return found

    def _end(self, event: Input | None = None) -> None:
        """End the sequence, emit its event if it has one, and return to the ground state."""
        if event and not self._is_escape_sent:
            self._found.append(event)
        self._state = _State.GROUND
        self._body = ""
        self._is_escape_sent = False
        self._pasted = self._paste_tail = b""
        self._maybe_typed.clear()

    def _abandon(self) -> None:
        """End an unfinished sequence. If it came a byte at a time after Esc, emit it as typing.

        Esc and then `P`, for example, starts a control string, but a player can type it too.
        """
        typed = "".join(self._maybe_typed) if self._maybe_typed[:1] != ["]"] else ""
        self._found += filter(None, (inputs.character(ord(c)) for c in typed))
        self._end()

    def _byte(self, data: bytes, at: int) -> int:
        """Decode the byte at index `at`, and return the index of the next."""
        if self._state is _State.OLD_MOUSE:  # raw bytes, which need not be UTF-8
            self._body += chr(data[at])
            if len(self._body) == 3:
                self._end(inputs.old_mouse(self._body))
            return at + 1
        if self._state is _State.ESCAPE and data[at] > 0x7F and self._is_chord:
            self._state = _State.CHORD
        for c in self._utf8.decode(data[at : at + 1]).translate(_BARE_CONTROLS):
            self._step(c)
        return at + 1

    @property
    def _is_chord(self) -> bool:
        return self._now - self._escape_at <= ESCAPE_TIMEOUT_SECONDS

    def _step(self, c: str) -> None:
        match self._state:
            case _State.ESCAPE | _State.ESCAPED if c in _INTRODUCERS:
                self._is_escape_sent = self._state is _State.ESCAPED
                self._state = _INTRODUCERS[c]
            case _State.ESCAPE if c.isprintable() and self._is_chord:
                self._end()
            case _State.ESCAPE:
                self._end(Key("escape"))
                self._ground(c)
            case _State.CHORD:
                self._end()
            case _State.EIGHT_BIT:
                self._eight_bit(c)
            case _State.SEQUENCE | _State.SINGLE_SHIFT if " " <= c <= "~":
                self._sequence(c)
            case _State.STRING if c != _INTERRUPT:
                self._string(c)
            case _State.STRING_ESCAPE if c == "\\":
                self._end()
            case _State.STRING_ESCAPE:  # the string is broken off, and something else begins
                self._end()
                self._state, self._began = _State.ESCAPE, self._now
                self._step(c)
            case _:
                self._end()
                self._ground(c)

    def _ground(self, c: str) -> None:
        self._began = self._now
        if c == _ESC:
            self._state, self._escape_at = _State.ESCAPE, self._now
        elif c in _EIGHT_BIT_INTRODUCERS:
            self._state, self._body = _State.EIGHT_BIT, c
        else:
            self._end(inputs.character(ord(c)))

    def _eight_bit(self, c: str) -> None:
        """Follow an eight-bit introducer only if the next character could continue a reply."""
        state, self._body = _EIGHT_BIT_INTRODUCERS[self._body], ""
        goes_on = "0" <= c <= "?" if state is _State.SEQUENCE else c.isprintable()
        self._state = state if goes_on else _State.GROUND
        self._step(c)

    def _sequence(self, c: str) -> None:
        is_shift = self._state is _State.SINGLE_SHIFT
        body = self._body + c
        # Three forms break the standard. `Esc [ M` (an old mouse report) and `Esc [ [` (the Linux
        # console's function keys) go on past a final character, and rxvt ends some keys with `$`.
        if not is_shift and body == "M":
            self._state = _State.OLD_MOUSE
        elif not is_shift and body == "[":
            self._body = body
        elif self._body == "[" or (c == "$" and self._body.isdigit()):
            self._end()
        elif c < "@":
            self._body = body[:_MAX_SEQUENCE_LENGTH]
        elif len(body) > _MAX_SEQUENCE_LENGTH:
            self._end()
        elif is_shift:
            self._end(inputs.single_shift(body))
        elif body == _PASTE_START:
            self._end()
            self._state = _State.PASTE
        else:
            self._end(inputs.control_sequence(body))

    def _string(self, c: str) -> None:
        if c == _ESC:
            self._state, self._escape_at = _State.STRING_ESCAPE, self._now
        elif c in _STRING_ENDS:
            self._end()

    def _paste(self, data: bytes, at: int) -> int:
        """Add `data[at:]` to the paste, up to its end mark. Return the index of the next byte."""
        text, end, rest = (self._paste_tail + data[at:]).partition(_PASTE_END)
        if not end:  # the last bytes may be the start of the mark
            text, self._paste_tail = text[: -len(_PASTE_END)], text[-len(_PASTE_END) :]
        self._pasted += text[: MAX_PASTE_BYTES - len(self._pasted)]
        if end:
            self._end(Paste(self._pasted.decode(errors="ignore")))
        return len(data) - len(rest)
