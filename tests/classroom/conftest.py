import pytest

from samehand.classroom.deck import synthetic_deck
from samehand.classroom.lesson import synthetic_lesson


@pytest.fixture(scope="package")
def lesson():
    return synthetic_lesson(same_writer=True)


@pytest.fixture(scope="package")
def deck():
    return synthetic_deck()
