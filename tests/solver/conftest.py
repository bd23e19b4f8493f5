import pytest


@pytest.fixture(autouse=True)
def _with_presets(presets):
    """Every test of the solver runs apart from the user's presets."""
