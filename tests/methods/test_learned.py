import os
import subprocess
import sys
from dataclasses import replace

import cv2
import numpy as np
import pytest

from samehand.calibration.metrics import equal_error_rate
from samehand.corpus import read_corpus, read_ink
from samehand.ink.reading import ink_from_pixels
from samehand.ink.values import Box, Line
from samehand.ink.wipe import wipe
from samehand.methods import method_named
from samehand.simulation.pens import with_pen
from samehand.simulation.synthetic import synthetic_page
from samehand_resources import FOLDER


@pytest.fixture(scope="module")
def method():
    return method_named("default")


@pytest.fixture(scope="module")
def ink():
    return ink_from_pixels(synthetic_page(1, 0, characters=150).pixels, "synthetic")


def test_the_pieces_cover_the_line_and_add_up_to_its_tally(method, ink):
    line = ink.lines[1]
    pieces = method.pieces(line)
    assert (pieces.cuts[0], pieces.cuts[-1]) == (0, line.box.width) and (np.diff(pieces.cuts) > 0).all()
    assert len(pieces.tallies) == len(pieces.cuts) - 1 > 1
    np.testing.assert_allclose(pieces.tallies.sum(axis=0), method.tally(line), rtol=1e-4, atol=1e-3)


@pytest.mark.parametrize("factor", [0.6, 2])
def test_the_size_of_the_writing_counts_for_less_than_its_writer(method, ink, factor):
    pixels = cv2.resize(ink.picture(), None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA)
    others = pixels, synthetic_page(2, 0, characters=150).pixels
    profiles = np.array([method.profile([ink_from_pixels(each, "other")]) for each in others])
    rescaled, stranger = method.distances(method.profile([ink])[None], profiles)[0]
    assert rescaled < 0.2 * stranger


def test_wiped_ink_cannot_reach_a_profile(method, ink):
    """Whatever stood in the wiped part of a line, what remains measures the same."""
    line = ink.lines[0]
    left = np.broadcast_to(np.arange(line.box.width) < line.box.width // 2, line.mask.shape)
    scribbled = Line(line.box, np.where(left, line.mask, np.roll(line.mask, 300, axis=1)), line.grey)
    assert not np.allclose(method.tally(line), method.tally(scribbled))
    np.testing.assert_array_equal(method.tally(line.keeping(left)), method.tally(scribbled.keeping(left)))


def test_several_samples_are_one_writing(method, ink):
    halves = [replace(ink, lines=ink.lines[:2]), replace(ink, lines=ink.lines[2:])]
    np.testing.assert_allclose(method.profile(halves), method.profile([ink]), atol=1e-5)


@pytest.mark.parametrize("shape", [(1, 1), (1, 700), (300, 2), (48, 48)])
def test_any_mark_gives_a_profile_of_unit_length(method, shape):
    line = Line(Box(0, 0, *shape[::-1]), np.ones(shape, bool), np.zeros(shape, np.uint8))
    tally = method.tally(line)
    lengths = np.linalg.norm(method.finish(np.stack([tally, 0 * tally])), axis=1)
    assert lengths == pytest.approx([1, 0], abs=1e-4)


def test_the_shipped_model_is_small():
    assert 0 < sum(path.stat().st_size for path in (FOLDER / "networks").iterdir()) <= 15_000_000


def test_the_runtime_loads_with_its_telemetry_off_and_without_pytorch():
    script = """
import os, sys
seen = []
class Watcher:
    def find_spec(self, name, *_):
        if name == "onnxruntime":
            seen.append(os.environ.get("ORT_DISABLE_TELEMETRY"))
sys.meta_path.insert(0, Watcher())
from samehand.measurement.fingerprint import fingerprint
fingerprint("default")
print(seen, "torch" in sys.modules)
"""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("ORT_")}
    done = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True)
    assert done.stdout.strip() == "['1'] False", done.stderr


def test_on_real_writers_a_snippet_in_another_pen_beats_hinge_by_far(method, corpus):
    by_writer = {}
    for page in read_corpus(corpus / "iam"):
        if page.fold >= 2 and page.path.suffix == ".jpg":
            by_writer.setdefault(page.writer, []).append(page)
    pairs = [[read_ink(page) for page in pages[:2]] for pages in by_writer.values() if len(pages) > 1][:16]
    felt = [with_pen(first, "felt-tip", seed) for seed, (first, _) in enumerate(pairs)]

    def error(method, questioned):
        known = np.array([method.profile([second]) for _, second in pairs])
        distances = method.distances(np.array([method.profile([ink]) for ink in questioned]), known)
        return equal_error_rate(distances.diagonal(), distances[~np.eye(len(pairs), dtype=bool)])

    snippets = [wipe(ink, 25, seed=0) for ink in felt]
    assert error(method, snippets) <= 0.07 < error(method_named("hinge"), snippets)
