"""The widgets that draw a game. They read it and listen to it, and never change it."""

__all__: list[str] = []
