"""What the ink and line networks learn from must be true of its own pixels."""

import shutil
from pathlib import Path

import matplotlib
import numpy as np
import pytest

from samehand.corpus.seen import SEEN_FOLDER
from samehand.ink.description import ANSWERS, KINDS
from samehand.ink.strips import HEIGHT, STEP
from samehand.ink.strokes.network import Mark
from samehand.networks import Network
from samehand.scans.write import write_png
from samehand.training.fitted_files import FILES
from samehand.training.ink.composites import Batches
from samehand.training.ink.stock import Stock, handwriting_of, words_in_type
from samehand.training.lettering import lettering
from samehand.training.lettering.fonts import Fonts
from samehand.training.train import Training, train
from tests.evidence.inks import ink, pixels


@pytest.fixture(scope="module")
def font_folder(tmp_path_factory):
    """One font, under the names of a hand and of a type."""
    folder = tmp_path_factory.mktemp("fonts")
    for name in "DejaVuSans-ExtraLight", "DancingScript-Regular":
        shutil.copy(Path(matplotlib.get_data_path(), "fonts/ttf/DejaVuSans.ttf"), folder / f"{name}.ttf")
    return folder


def test_composites_follow_their_seed_and_label_the_ink_that_they_show(font_folder):
    fonts = Fonts.in_folders([font_folder])
    stock = Stock(
        [handwriting_of(ink(1, 1))],
        [lettering(fonts, 0, number) for number in range(3)],
        [words_in_type(fonts, 0, number) for number in range(2)],
        [np.full((80, 80), 255, np.uint8)],
    )
    images, cover, marks, direction = Batches(stock, 24, 0)(5)
    assert np.array_equal(Batches(stock, 2, 0)(5)[0], images[:2])
    assert not np.array_equal(Batches(stock, 2, 0)(6)[0], images[:2])
    assert {Mark.RULES, Mark.PRINT, Mark.SHOW_THROUGH} <= set(np.unique(marks))

    darkness, written = images[..., 3], cover[:, ::2, ::2]
    assert 0.005 < np.mean(written > 0) < 0.2
    assert np.median(darkness[written == 4]) > 3 * np.median(darkness[written == 0]) + 60
    assert np.unique(np.hypot(*direction.swapaxes(0, 1)).round(3)).tolist() == [0, 1]


def test_made_up_writers_come_in_every_kind(font_folder):
    fonts = Fonts.in_folders([font_folder])
    made = [lettering(fonts, 0, number) for number in range(24)]
    assert {each.kind for each in made} == set(KINDS)
    assert all(path.any() for each in made for path in each.paths)


def test_the_ink_and_line_networks_are_trained_by_one_call(font_folder, tmp_path, monkeypatch):
    pytest.importorskip("torch")
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    monkeypatch.setattr("samehand.training.ink.fit.BATCH", 1)
    monkeypatch.setattr("samehand.training.reading.fit.BATCH", 4)
    for writer in range(5):
        (folder := tmp_path / "writers" / f"w{writer}").mkdir(parents=True)
        write_png(folder / "page.png", pixels(writer, 0, 60), 300)
    out, training = tmp_path / "out", Training(("ink", "reading"), steps=2, fonts=(font_folder,))
    assert not train([tmp_path / "writers"], out, tmp_path / "work", training)

    inks, lines = (Network((out / FILES[part]).read_bytes()) for part in training.parts)
    assert inks(np.zeros((32, 48, 16), np.uint8))[1].shape == (1, len(Mark), 16, 24)
    assert lines(np.zeros((HEIGHT, 5 * STEP, 1), np.uint8))[0].shape == (1, sum(ANSWERS), 1, 5)
    assert len((out / SEEN_FOLDER / "ink.txt").read_text().split()) == 4
