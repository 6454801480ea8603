import os

import numpy as np
import pytest
from samehand.methods.learned.model import Model
from samehand.methods.learned.network import Network, reduced
from samehand.training.model import projections
from samehand.training.model.redrawing import Field, Hand, Occasion, redrawn_line

from samehand.errors import InputError
from samehand.ink.reading import ink_from_pixels
from samehand.methods.learned import Learned
from samehand.scans.write import write_png
from samehand.simulation.synthetic import synthetic_page
from samehand.training.fitted_files import check_fitted_files
from samehand.training.train import Training, train

PLAIN = Occasion(0, 0, 0, 0, 0, 0, 0, 0)
BRIEF = Training(parts=("model",), steps=4, batch=8)


def stem(width):
    mask = np.zeros((80, 120), bool)
    mask[:, 60 : 60 + width] = True
    return Field.of(mask)


@pytest.mark.parametrize(("width", "spread", "expected"), [(6, 0, 6), (6, 2, 10), (6, -1, 4), (2, -1.6, 2)])
def test_another_pen_changes_the_width_and_loses_no_stroke(width, spread, expected):
    mask = redrawn_line(stem(width), Hand(), PLAIN._replace(spread=spread), np.random.default_rng(0)).mask
    assert set(mask[20:70].sum(axis=1)) == {expected}


def test_a_sheared_hand_leans_to_the_right():
    y, x = np.nonzero(redrawn_line(stem(4), Hand(shear=0.3), PLAIN, np.random.default_rng(0)).mask)
    assert np.polyfit(y, x, 1)[0] == pytest.approx(-0.3, abs=0.01)


def test_the_discriminant_finds_what_tells_writers_apart_under_larger_noise():
    random = np.random.default_rng(0)
    samples = random.normal(size=(200, 8, 3)) * (10, 0.1, 10) + random.normal(size=(200, 1, 1)) * (0, 1, 0)
    axis = projections.discriminant(samples, projections.Recipe(1, 1, 0.001, 0)).axes[:, 0]
    assert abs(axis[1]) > 0.99 * np.linalg.norm(axis)


def test_the_exported_network_gives_the_features_of_the_trained_one():
    torch = pytest.importorskip("torch")
    from samehand.training.model.network import WriterNetwork, exported

    torch.manual_seed(0)
    network = WriterNetwork()
    network(torch.rand(4, 1, 32, 96))  # Moves the batch statistics off their neutral start.
    mask = np.random.default_rng(0).random((72, 240)) < 0.002
    cells, features = Network(exported(network)).features(mask)
    image = torch.from_numpy(reduced(np.pad(mask, 12) * np.uint8(255)))[None, None]
    expected = network.wide(network.body(image))[0].flatten(1).T.detach().numpy()
    assert 0 < len(cells) < len(expected)
    np.testing.assert_allclose(features, expected[cells], atol=1e-4)


@pytest.fixture
def writers(tmp_path):
    for writer in range(5):
        (folder := tmp_path / "writers" / f"w{writer}").mkdir(parents=True)
        write_png(folder / "page.png", synthetic_page(writer, 0, characters=80).pixels, 300)
    return tmp_path / "writers"


def test_an_interrupted_run_ends_in_the_model_of_an_unbroken_one(writers, tmp_path, monkeypatch):
    pytest.importorskip("torch")
    monkeypatch.setattr("samehand.training.model.optimise.CHECKPOINT_EVERY", 2)
    monkeypatch.setattr(projections, "SNIPPETS", 2)
    (writers / "w1" / "broken.png").write_bytes(b"not an image")
    steps = []

    def interrupt(step, done, total):
        if step == "Training the network":
            steps.append(done)
            if steps == [1, 2, 3]:
                raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train([writers], tmp_path / "resumed", tmp_path / "work", BRIEF, interrupt)
    (skipped,) = train([writers], tmp_path / "resumed", tmp_path / "work", BRIEF, interrupt)
    assert steps == [1, 2, 3, 3, 4]
    assert "broken.png" in str(skipped)
    check_fitted_files(tmp_path / "resumed", BRIEF.parts)
    if os.name == "posix":
        assert not [
            p for p in (tmp_path / "work", *(tmp_path / "work").iterdir()) if p.stat().st_mode & 0o077
        ]

    # The background writer's page may change freely: nothing is trained on it.
    write_png(writers / "w0" / "page.png", synthetic_page(9, 9, characters=80).pixels, 300)
    train([writers], tmp_path / "unbroken", tmp_path / "other work", BRIEF)
    resumed, unbroken = (Learned(Model.load(tmp_path / name / "model")) for name in ("resumed", "unbroken"))
    assert resumed.version == unbroken.version
    ink = ink_from_pixels(synthetic_page(7, 0, characters=40).pixels, "stranger")
    assert np.linalg.norm(resumed.profile([ink])) == pytest.approx(1, abs=1e-4)


def test_too_few_writers_and_unknown_parts_are_refused(writers, tmp_path):
    (writers / "w4" / "page.png").unlink()
    with pytest.raises(InputError, match="at least 4 writers outside fold 0, not 3"):
        train([writers], tmp_path / "out", tmp_path / "work", Training(parts=("codebook",)))
    with pytest.raises(InputError, match="no part 'weights'"):
        train([writers], tmp_path / "out", tmp_path / "work", Training(parts=("weights",)))
