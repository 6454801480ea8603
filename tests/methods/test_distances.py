import numpy as np
import pytest

from samehand.methods.distances import chi_square, city_block


def sparse_profiles(rows, bins, seed):
    random = np.random.default_rng(seed)
    return random.dirichlet(np.ones(bins), rows) * (random.random((rows, bins)) < 0.6)


def by_definition(questioned, known):
    q, k = questioned[:, None], known[None]
    return np.sum((q - k) ** 2 / np.where(q + k > 0, q + k, 1), axis=2)


def test_chi_square_is_its_definition_across_blocks_and_empty_bins():
    questioned, known = sparse_profiles(5, 300, 0), sparse_profiles(2000, 300, 1)
    questioned[0] = known[3] = 0
    assert chi_square(questioned, known) == pytest.approx(by_definition(questioned, known), abs=1e-11)


def test_a_million_pairs_agree_with_one_to_five_decimals():
    profiles = sparse_profiles(1000, 30, 2)
    assert chi_square(profiles, profiles)[:3] == pytest.approx(chi_square(profiles[:3], profiles), abs=1e-5)


@pytest.mark.parametrize("distance", [chi_square, city_block])
def test_equal_profiles_are_at_0_and_disjoint_ones_at_2(distance):
    profiles = np.array([[0.3, 0.7, 0, 0], [0, 0, 0.1, 0.9]])
    assert distance(profiles, profiles).tolist() == [[0, 2], [2, 0]]
    assert distance(profiles, profiles[:0]).shape == (2, 0)


def test_city_block_gives_a_pair_the_same_distance_alone_and_among_many():
    questioned, known = np.random.default_rng(0).random((2, 100, 40), np.float32)
    assert city_block(questioned[:2], known[:3]) == pytest.approx(
        city_block(questioned, known)[:2, :3], rel=1e-12
    )
