from functools import cache

import pytest

from samehand.ink.reading import ink_from_pixels
from samehand.simulation.synthetic import synthetic_page


@pytest.fixture(scope="session")
def page():
    """The ink of a synthetic page; the writers are in no calibration."""

    @cache
    def page(writer, seed, characters=200, pen_width=4.5, text=None):
        pixels = synthetic_page(9000 + writer, seed, characters, pen_width, text=text).pixels
        return ink_from_pixels(pixels, f"{writer}-{seed}.png")

    return page
