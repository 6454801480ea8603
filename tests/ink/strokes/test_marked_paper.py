"""Papers that other code draws than the training's, judged by what they do to a finding."""

import numpy as np
import pytest

from samehand.ink.reading import ink_from_pixels
from samehand.simulation.papers import PAPERS, with_paper
from tests.evidence.inks import finding, ink, pixels
from tests.ink.strokes.sheets import beyond


@pytest.mark.parametrize("kind", PAPERS)
def test_a_paper_neither_hides_a_writer_nor_makes_two_alike(kind):
    first, other = (ink_from_pixels(with_paper(pixels(writer, 1), kind, 1), kind) for writer in (1, 2))
    assert beyond(ink(1, 1).mask(), first.mask()) < 0.08
    assert first.characters.count == pytest.approx(ink(1, 1).characters.count, rel=0.2)
    assert finding(first, ink(1, 2)).decision == "same"
    assert np.sign(finding(first, other).score) == -1
