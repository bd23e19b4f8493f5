"""Numbers in sentences."""


def plural(number: int, noun: str, *, grouped: bool = False) -> str:
    """`1 move`, `2 moves`; `grouped` writes thousands as `1,000`."""
    figure = f"{number:,}" if grouped else str(number)
    return f"{figure} {noun}" if number == 1 else f"{figure} {noun}s"


def minutes(seconds: float) -> str:
    """Coarse on purpose: a clock that showed seconds would cost bytes for ever."""
    hours, rest = divmod(int(seconds // 60), 60)
    return f"{hours} h {rest:02} min" if hours else f"{rest} min"


def stopwatch(seconds: float) -> str:
    return f"{int(seconds // 60)}:{int(seconds % 60):02}"
