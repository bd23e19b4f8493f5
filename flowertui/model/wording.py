"""Formats counts and times for messages."""


def plural(number: int, noun: str, *, grouped: bool = False) -> str:
    """Return `1 move` or `2 moves`. `grouped` writes thousands as `1,000`."""
    figure = f"{number:,}" if grouped else str(number)
    return f"{figure} {noun}" if number == 1 else f"{figure} {noun}s"


def minutes(seconds: float) -> str:
    """Return a time as `1 h 05 min`. It omits seconds, so that a clock is rarely redrawn."""
    hours, rest = divmod(int(seconds // 60), 60)
    return f"{hours} h {rest:02} min" if hours else f"{rest} min"


def stopwatch(seconds: float) -> str:
    """Return a time as minutes and seconds: `65:07`."""
    return f"{int(seconds // 60)}:{int(seconds % 60):02}"
