"""The ports on which a class's kernels listen."""

import socket
from collections.abc import Iterator
from itertools import cycle, islice

# Jupyter would pick from the ports that the system also lends to connections, and in a rush one
# is taken before its kernel has started. Linux, macOS and Windows all lend higher ones than these.
PORTS, _PORTS_EACH = range(20_000, 32_000), 1000


def free_ports() -> Iterator[int]:
    """Round and round one block of `PORTS`. Holding its first keeps other servers out of it.

    When none is free it gives 0, or ends, and the choice is left to Jupyter.
    """
    for first in PORTS[::_PORTS_EACH]:
        with socket.socket() as claim:
            if _binds(claim, first):
                block = cycle(range(first + 1, first + _PORTS_EACH))
                while True:
                    yield next(filter(_is_free, islice(block, _PORTS_EACH)), 0)


def _is_free(port: int) -> bool:
    with socket.socket() as trial:
        return _binds(trial, port)


def _binds(line: socket.socket, port: int) -> bool:
    try:
        line.bind(("127.0.0.1", port))
    except OSError:
        return False
    return True
