"""The throttle, with no network."""

from flowertui.hosting.server.throttle import ThrottledProtocol
from tests.support.servers import LOOPBACK
from tests.support.waiting import until


class Recorder:
    """Stands in for a socket, or for the SSH connection over it."""

    def __init__(self):
        self.calls = []

    def __getattr__(self, name):
        return lambda *arguments: self.calls.append((name, *arguments)) or [LOOPBACK]


async def test_a_link_reads_only_so_fast_and_drops_a_client_that_takes_nothing():
    transport, ssh = Recorder(), Recorder()
    link = ThrottledProtocol(lambda _: ssh)
    link.connection_made(transport)
    for _ in range(10_000):
        link.buffer_updated(len(link.get_buffer(-1)))
        if ("pause_reading",) in transport.calls:
            break
    assert 200_000 < sum(len(call[1]) for call in ssh.calls[1:]) < 1_000_000
    await until(lambda: ("resume_reading",) in transport.calls)
    link.pause_writing()
    assert ssh.calls[-1][0] == "connection_lost"
