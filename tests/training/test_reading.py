import msgspec
import numpy as np
import pytest
from samehand.ink.characters.terms import line_terms
from samehand.ink.layout.upright import shapes_of, uprightness
from samehand.training.reading.labels import Label, matched

from samehand.corpus import read_corpus
from samehand.errors import InputError
from samehand.ink.characters import Estimator, split_terms
from samehand.ink.lines import halved
from samehand.ink.values import Box, Line
from samehand.scans.write import write_png
from samehand.training.reading.fit import fit_reading
from tests.ink.drawn import lines_of, written


@pytest.fixture
def pages(tmp_path):
    rows = ["file\twriter\tcharacters\tfold"]
    for writer, characters in enumerate((200, 200, 40, 40)):
        page = written(writer, characters)
        (tmp_path / f"w{writer}").mkdir()
        write_png(tmp_path / f"w{writer}" / "page.png", page.pixels, 300)
        rows.append(f"w{writer}/page.png\tw{writer}\t{page.characters}\t{1 + writer % 2}")
    (tmp_path / "pages.tsv").write_text("\n".join(rows))
    return read_corpus(tmp_path)


def test_fitting_is_repeatable_and_carries_over_to_new_text(pages, tmp_path):
    outputs = [tmp_path / "characters.json", tmp_path / "upright.npy"]
    fit_reading(pages, tmp_path)
    first = [path.read_bytes() for path in outputs]
    fit_reading(pages, tmp_path)
    assert [path.read_bytes() for path in outputs] == first

    page = written(0, 300)
    base, ratios = split_terms(np.array([line_terms(halved(line.mask)) for line in lines_of(page.pixels)]))
    regression = msgspec.json.decode(first[0], type=Estimator).regression
    assert base @ np.exp(regression(ratios)) == pytest.approx(page.characters, rel=0.15)
    shapes = shapes_of(halved(np.rot90(page.pixels < 150)), 13)
    assert uprightness(shapes, np.load(outputs[1]).astype(float)).mean(axis=1).argmax() == 1


def test_one_fold_cannot_give_an_interval(pages, tmp_path):
    with pytest.raises(InputError, match="two folds"):
        fit_reading(pages[2:3], tmp_path)


def test_a_line_matches_only_its_best_label():
    line = Line(Box(0, 0, 100, 10), np.ones((10, 100), bool), np.zeros((10, 100), np.uint8))
    near, nearer, far = (Label(Box(0, 0, width, 10), 5) for width in (70, 90, 40))
    assert matched([near, nearer], [line], 0.5) == [(nearer, line)]
    assert matched([far], [line], 0.5) == []
