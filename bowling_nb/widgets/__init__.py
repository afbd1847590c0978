"""The widgets. Their public names are at the top of the package: `bn.play` and the rest."""

__all__: list[str] = []
