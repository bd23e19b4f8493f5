import pytest

from tests.support.computers import Computer


@pytest.fixture
def a(tmp_path):
    return Computer(tmp_path / "a")


@pytest.fixture
def b(tmp_path):
    return Computer(tmp_path / "b")
