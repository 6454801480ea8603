from itertools import product

import numpy as np

from samehand.calibration.shipped import SYNTHETIC_WRITERS
from samehand.classroom.deck import PUPILS
from samehand.ink.reading import ink_from_pixels
from samehand.simulation.synthetic.schools import CLASS_SIZE, habits_of, pupil_page, school_of


def test_a_hand_is_nearest_itself_then_a_classmates_then_a_strangers():
    def apart(step, day):
        couples = [(habits_of(pupil, 0), habits_of(pupil + step, day)) for pupil in PUPILS[::CLASS_SIZE]]
        slants = np.mean([abs(a.traits.slant - b.traits.slant) for a, b in couples])
        return slants, -np.mean([a.shared_forms(b) for a, b in couples])

    steps = np.diff([apart(0, 0), apart(0, 1), apart(1, 1), apart(CLASS_SIZE, 1)], axis=0)
    assert (steps > 0).all()


def test_no_school_that_is_shown_is_in_the_calibration():
    assert not set(map(school_of, PUPILS)) & set(map(school_of, SYNTHETIC_WRITERS))


def test_a_pages_own_ink_is_what_reading_it_gives():
    for pupil, day in product(PUPILS[:2], (0, 1)):
        page = pupil_page(pupil, day, 80)
        assert np.array_equal(page.pixels, pupil_page(pupil, day, 80).pixels)
        drawn, read = page.ink("").mask(), ink_from_pixels(page.pixels, "").mask()
        assert (drawn & read).sum() > 0.8 * (drawn | read).sum()
