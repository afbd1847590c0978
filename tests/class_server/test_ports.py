"""The ports on which a class's kernels listen."""

import socket
from contextlib import closing
from itertools import islice

from bowling_nb.commands.class_server.ports import PORTS, free_ports


def test_a_kernel_has_no_port_that_a_connection_could_take_while_it_starts(room, seat):
    seat(room, "Ann")
    lines = (line for kernel in room.kernels() for line in kernel.net_connections())
    ports = [line.laddr.port for line in lines if line.status == "LISTEN"]
    assert sum(port in PORTS for port in ports) >= 5


def test_two_servers_share_no_port_and_one_in_use_is_passed_over():
    with closing(free_ports()) as one, closing(free_ports()) as other:
        with socket.create_server(("127.0.0.1", taken := next(one))):
            ours, theirs = set(islice(one, 2000)), set(islice(other, 2000))
        assert min(len(ours), len(theirs)) > 200
        assert not ours & {taken, *theirs}
