"""Counts in words."""


def plural(thing: str, count: int) -> str:
    """The word for `count` of a thing: pin, pins."""
    return thing if count == 1 else f"{thing}s"


def counted(count: int, thing: str) -> str:
    """A number of things: 1 pin, 1,200 games."""
    return f"{count:,} {plural(thing, count)}"
