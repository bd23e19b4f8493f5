"""Numbers in sentences."""


def counted(number: int, noun: str, *, grouped: bool = False) -> str:
    """`1 move`, `2 moves`; `grouped` writes thousands as `1,000`."""
    figure = f"{number:,}" if grouped else str(number)
    return f"{figure} {noun}" if number == 1 else f"{figure} {noun}s"
