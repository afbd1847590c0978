"""Score files, class statistics and the lessons' exercises."""

__all__: list[str] = []
