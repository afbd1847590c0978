"""Static views: HTML score sheets, shapes for the stage, and figures."""

__all__: list[str] = []
