import numpy as np
import pytest
from samehand.ink.strokes.printed import log_odds
from samehand.training.print_fitting import fit, scraps_with

from tests.ink.strokes.sheets import FONTS, writing


def scraps(writers):
    random = np.random.default_rng(writers[0])
    fonts = [FONTS / "DejaVuSans.ttf", FONTS / "DejaVuSerif.ttf"]
    return [scrap for writer in writers for scrap in scraps_with(255 - writing(writer), fonts, random)]


def test_a_network_fitted_on_some_writers_tells_another_from_type():
    pytest.importorskip("torch")
    weights = fit(scraps([3, 4]), seed=0)
    right = [
        (log_odds(weights, glyphs.own, glyphs.neighbour, glyphs.present, glyphs.pair) > 0) == typed
        for glyphs, typed in scraps([5])
    ]
    assert np.concatenate(right).mean() > 0.85
