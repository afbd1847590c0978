"""Arrays that belong to a finished record."""

from typing import Any, TypeVar

from numpy.typing import NDArray

Array = TypeVar("Array", bound=NDArray[Any])


def read_only(array: Array) -> Array:
    """The same array, which can no longer be changed."""
    array.flags.writeable = False
    return array
