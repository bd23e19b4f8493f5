"""These functions turn the decoder's inputs into Textual's events."""

from textual import events
from textual.keys import _character_to_key

from flowertui.terminal.decoder import Input, Key, Mouse, Paste

RIGHT_BUTTON = 3
_MOUSE = {
    "press": (events.MouseDown, 1),
    "drag": (events.MouseMove, 1),
    "release": (events.MouseUp, 1),
    "right": (events.MouseDown, RIGHT_BUTTON),
    "wheel-up": (events.MouseScrollUp, 0),
    "wheel-down": (events.MouseScrollDown, 0),
}


def key_name(key: str) -> str:
    """Return Textual's name for a key. It has words for signs: `?` is `question_mark`."""
    return _character_to_key(key) if len(key) == 1 else key


def textual_event(found: Input) -> events.Event:
    match found:
        case Key("space"):
            return events.Key("space", " ")
        case Key(name):
            return events.Key(key_name(name), name if len(name) == 1 else None)
        case Paste(text):
            return events.Paste(text)
        case Mouse(action, x, y):
            kind, button = _MOUSE[action]
            return kind(None, x, y, 0, 0, button, shift=False, meta=False, ctrl=False)
