import numpy as np
import pytest

from samehand.corpus import read_corpus
from samehand.errors import InputError
from samehand.methods.fraglets import Fraglets
from samehand.simulation.synthetic import synthetic_scan
from samehand.training.codebook import cluster, fit_codebook


def test_codes_settle_on_the_means_of_two_clouds():
    shapes = np.random.default_rng(0).normal(size=(400, 3)) + np.repeat([[-10], [10]], 200, axis=0)
    codes = np.sort(cluster(shapes, 2, seed=0), axis=0)
    assert codes == pytest.approx(shapes.reshape(2, 200, 3).mean(axis=1))


def test_a_seed_gives_one_codebook_and_an_unreadable_page_is_passed_over(tmp_path):
    for writer, data in enumerate([synthetic_scan(0, 0, 40).data, b"not a scan"]):
        (tmp_path / str(writer)).mkdir()
        (tmp_path / str(writer) / "page.png").write_bytes(data)
    pages = read_corpus(tmp_path)
    for name in "ab":
        fit_codebook(pages, tmp_path / f"{name}.npy", seed=1)
    assert (tmp_path / "a.npy").read_bytes() == (tmp_path / "b.npy").read_bytes()
    assert len(Fraglets(np.load(tmp_path / "a.npy")).codes) > 20
    with pytest.raises(InputError, match="handwriting"):
        fit_codebook(pages[1:], tmp_path / "c.npy")
