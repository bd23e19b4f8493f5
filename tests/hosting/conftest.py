import sys
from contextlib import ExitStack

import pytest

from tests.support.servers import Server, new_key

if sys.platform != "linux":
    collect_ignore_glob = ["*"]  # they count processes in /proc


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """For the tests that need no limit of their own."""
    limits = ("--per-address", "100", "--login-seconds", "600", "--solver-seconds", "600")
    with Server(tmp_path_factory.mktemp("served"), *limits) as server:
        yield server


@pytest.fixture
def serve(home):
    with ExitStack() as servers:
        yield lambda *arguments, **options: servers.enter_context(
            Server(home, *arguments, **options)
        )


@pytest.fixture
def key():
    return new_key()


@pytest.fixture
def key_file(home, key):
    path = home / "key"
    path.touch(0o600)
    path.write_bytes(key.export_private_key())
    return path
