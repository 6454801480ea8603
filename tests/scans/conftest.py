import pytest

from samehand.simulation.synthetic import synthetic_page


@pytest.fixture(scope="session")
def snippet():
    """A few words, of odd width and height so that padding shows."""
    return synthetic_page(1, 1, 120).pixels[110:361, 110:713].copy()
