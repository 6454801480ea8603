import os

import numpy as np
import pytest

from samehand.errors import InputError
from samehand.ink.reading import ink_from_pixels
from samehand.ink.strokes.network import network_input
from samehand.ink.strokes.paper import darkness_of
from samehand.methods.learned import Learned
from samehand.networks import Network, shipped_network
from samehand.scans.write import write_png
from samehand.simulation.synthetic import synthetic_page
from samehand.training.fitted_files import FILES, check_fitted_files
from samehand.training.train import Training, train

BRIEF = Training(parts=("model",), steps=4, fonts=())


def test_the_discriminant_finds_what_tells_writers_apart_under_larger_noise():
    pytest.importorskip("torch")
    from samehand.training.writers.projection import discriminant

    random = np.random.default_rng(0)
    days = random.normal(size=(200, 8, 3)) * (2, 0.1, 2) + random.normal(size=(200, 1, 1)) * (0, 1, 0)
    axis = discriminant(days, days[:0], [])[1][:, -1]
    assert abs(axis[1]) > 0.99 * np.linalg.norm(axis)


def test_the_exported_network_gives_the_features_of_the_trained_one():
    torch = pytest.importorskip("torch")
    from samehand.training.export import exported
    from samehand.training.loop import as_input
    from samehand.training.writers.network import WriterNetwork

    torch.manual_seed(0)
    network = WriterNetwork()
    images = np.uint8(255) * (np.random.default_rng(0).random((9, 48, 128, 1)) < 0.2)
    for _ in range(20):  # The batch statistics settle.
        network(as_input(images))
    features = Network(exported(network, [images[1:]], ["features"]))(images[0])[0]
    expected = network(as_input(images[:1])).detach().numpy()
    assert np.linalg.norm(features - expected) < 0.1 * np.linalg.norm(expected)


def test_a_training_can_start_from_the_shipped_weights():
    pytest.importorskip("torch")
    from samehand.training.ink.network import InkNetwork
    from samehand.training.loop import as_input
    from samehand.training.warm_start import take_weights

    pixels = synthetic_page(1, 1).pixels[100:612, 100:1124]
    image, network = network_input(pixels, darkness_of(pixels), 200), InkNetwork()
    take_weights(network, shipped_network("ink").onnx, as_input(image[None]))
    found, expected = (
        network.train()(as_input(image[None]))[0].detach().numpy(),
        shipped_network("ink")(image)[0],
    )
    assert np.sum((found > 0) != (expected > 0)) < 0.05 * np.sum(expected > 0)


@pytest.fixture
def writers(tmp_path):
    for writer in range(5):
        (folder := tmp_path / "writers" / f"w{writer}").mkdir(parents=True)
        write_png(folder / "page.png", synthetic_page(writer, 0, characters=80).pixels, 300)
    return tmp_path / "writers"


def test_an_interrupted_run_ends_in_the_model_of_an_unbroken_one(writers, tmp_path, monkeypatch):
    pytest.importorskip("torch")
    monkeypatch.setattr("samehand.training.loop.CHECKPOINT_EVERY", 2)
    monkeypatch.setattr("samehand.training.writers.fit.BATCH", 8)
    (writers / "w1" / "broken.png").write_bytes(b"not an image")
    steps = []

    def interrupt(step, done, total):
        if step == "Training the writer network":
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
    resumed, unbroken = (
        Learned(Network((tmp_path / name / FILES["model"]).read_bytes())) for name in ("resumed", "unbroken")
    )
    assert resumed.version == unbroken.version
    ink = ink_from_pixels(synthetic_page(7, 0, characters=40).pixels, "stranger")
    assert np.linalg.norm(resumed.profile([ink])) == pytest.approx(1, abs=1e-4)


def test_too_few_writers_and_unknown_parts_are_refused(writers, tmp_path):
    (writers / "w4" / "page.png").unlink()
    with pytest.raises(InputError, match="at least 4 writers outside fold 0, not 3"):
        train([writers], tmp_path / "out", tmp_path / "work", Training(parts=("codebook",)))
    with pytest.raises(InputError, match="no part 'weights'"):
        train([writers], tmp_path / "out", tmp_path / "work", Training(parts=("weights",)))
