import shutil
from functools import partial

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image

from samehand.errors import InputError
from samehand.experiments import run
from samehand.experiments.values import Plan
from samehand.methods.hinge import Hinge
from tests.experiments.corpora import write_corpus, write_table

SMALL = Plan(
    methods=("hinge", "run-length"), experiments=("amounts",), splits=("all",), amounts=(2, 30), repeats=2
)
PAGES = replace(SMALL, experiments=("pages",))
run_study = partial(run.run_study, workers=1)


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    return write_corpus(tmp_path_factory.mktemp("corpus"))


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def folder(original, tmp_path):
    return shutil.copytree(original, tmp_path / "corpus")


def test_more_text_gives_fewer_errors_and_each_method_is_set_against_hinge(original, cache):
    study = run_study(original, SMALL, cache)
    rows = {(row.method, row.characters, row.equal_amounts): row for row in study.amounts}
    assert len(rows) == 2 * 5
    assert rows["hinge", 2, True].equal_error.rate > rows["hinge", None, True].equal_error.rate
    assert rows["hinge", 2, True].equal_error != rows["hinge", 2, False].equal_error
    assert {(row.same_pairs, row.different_pairs, row.writers) for row in study.amounts} == {(24, 108, 4)}
    hinge, other = rows["hinge", 2, True], rows["run-length", 2, True]
    assert other.against_hinge.rate == pytest.approx(other.equal_error.rate - hinge.equal_error.rate)


def test_a_stopped_study_resumes_where_it_was_and_ends_the_same(original, cache, tmp_path, monkeypatch):
    expected, measured, measure = run_study(original, SMALL, cache), [], Hinge.measure
    monkeypatch.setattr(Hinge, "measure", lambda self, line: measured.append(1) or measure(self, line))

    def stop(step, done, total):
        if done == 9:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run_study(original, SMALL, tmp_path, stop)
    before = len(measured)
    next(tmp_path.glob("profiles/*/*.npy")).write_bytes(b"\x93NUMPY cut short")
    assert run_study(original, SMALL, tmp_path) == expected
    assert 0 < len(measured) - before < before


def test_the_cache_never_answers_for_another_seed_count_or_writer(folder, cache):
    results = [run_study(folder, SMALL, cache), run_study(folder, replace(SMALL, seed=1), cache)]
    write_table(folder, characters=lambda writer, page: 20)
    results.append(run_study(folder, SMALL, cache))
    write_table(folder, characters=lambda writer, page: 20, writer=lambda writer, page: f"x{writer // 2}")
    results.append(run_study(folder, SMALL, cache))
    assert len({study.amounts[0].equal_error for study in results}) == 4
    assert [study.true_counts for study in results] == [0, 0, 12, 12]


def test_unreadable_blank_and_copied_pages_are_listed_and_change_nothing(folder, cache):
    expected = run_study(folder, PAGES, cache)
    (folder / "w0" / "broken.jpg").write_bytes(b"\xff\xd8\xff")
    Image.new("L", (900, 600), 255).save(folder / "w1" / "blank.png", dpi=(300, 300))
    shutil.copy(folder / "w2" / "p0.png", folder / "w2" / "z.png")
    study = run_study(folder, PAGES, cache)
    assert [each.page for each in study.skipped] == ["w0/broken.jpg", "w1/blank.png", "w2/z.png"]
    assert study.amounts == expected.amounts


def test_brush_has_figures_for_grey_pages_only_and_says_why(folder, cache):
    for path in folder.glob("w[23]/*.png"):
        Image.fromarray(np.asarray(Image.open(path)) > 160).save(path, dpi=(300, 300))
    study = run_study(folder, replace(PAGES, methods=("hinge", "brush")), cache)
    kinds = [(row.method, row.kind) for row in study.amounts]
    assert kinds == [("hinge", "grey"), ("hinge", "bitonal"), ("hinge", "both"), ("brush", "grey")]
    assert any("Brush" in note and "6 of the 12" in note for note in study.notes)


def test_named_pens_are_real_and_the_others_are_labelled_simulated(folder, cache):
    write_table(folder, pen=lambda writer, page: ["Biro", "biro", "pencil"][page])
    study = run_study(folder, replace(SMALL, experiments=("pens",), pens=("felt-tip",)), cache)
    rows = {r.pen: r for r in study.pens if r.method == "run-length" and not (r.half_text or r.both_sides)}
    assert {pen: (row.simulated, row.same_pairs) for pen, row in rows.items()} == {
        "as written": (False, 24),
        "same pen": (False, 8),
        "another pen": (False, 16),
        "felt-tip": (True, 24),
    }
    assert all(row.two_sample and row.common for row in rows.values())
    assert rows["felt-tip"].change.rate > 0
    assert rows["felt-tip"].unchanged.false_rejects.rate == 1
    assert {row.half_text for row in study.pens} == {False, True}
    assert {row.writers for row in study.sizes} == {2, 3, 4}


def test_folds_leave_the_other_writers_out(original, cache):
    assert run_study(original, replace(PAGES, folds=(1, 2)), cache).pages == 6


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"folds": (0,)}, "needs two writers"),
        ({"folds": (7,)}, "no writer is in fold 7"),
        ({"known": ("*.tif",)}, "no page's name fits"),
        ({"questioned": ("p0.png",), "known": ("p0.png",)}, "needs two writers"),
    ],
)
def test_a_study_with_nothing_to_compare_says_why(original, cache, change, message):
    with pytest.raises(InputError, match=message):
        run_study(original, replace(PAGES, **change), cache)


def test_too_many_comparisons_are_refused_before_any_page_is_read(tmp_path):
    (tmp_path / "w").mkdir()
    for number in range(710):
        (tmp_path / "w" / f"{number}.png").touch()
    with pytest.raises(InputError, match="fewer repeats"):
        run_study(tmp_path, replace(SMALL, repeats=100))
