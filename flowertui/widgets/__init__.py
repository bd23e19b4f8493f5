"""Everything that is drawn. It reads the game and never changes it. No public names."""

__all__: list[str] = []
