"""The projection from the network's features to the directions in which writers differ more than days do."""

from collections.abc import Sequence

import numpy as np
import onnx
import scipy.linalg
from onnx import helper, numpy_helper

from samehand.arrays import Floats
from samehand.ink.strips import inked_columns
from samehand.networks import Network
from samehand.training.bands import Band, Pen, Style
from samehand.training.writers.batches import DAY, redrawn
from samehand.training.writers.network import FLOOR

DAYS, PIECES = 12, 3
"""For each writer, and on each of those days."""
WIDER_DAY = Style(*(1.25 * spread for spread in DAY))._replace(size=0.06)
DIMENSIONS = 192
RIDGE = 0.3
"""Added to the within-writer covariance, in units of its mean variance."""
SCRIPT_WEIGHT, MADE_UP_WEIGHT = 3.0, 0.3
DAMPING = 0.45
"""Each axis is scaled by its separation to the minus this, as training writers separate too well."""


def daily_features(network: Network, seed: int, numbered: tuple[int, Sequence[Band]]) -> Floats:
    """Days x features, for one writer."""
    number, bands = numbered
    random = np.random.default_rng([seed, number, 2])

    def day(band: Band) -> Floats:
        style, pen = Style().varied(WIDER_DAY, random), Pen.drawn(random)
        strip = np.hstack(
            [redrawn([band], style.varied(Style(size=0.04), random), pen, 0, random) for _ in range(PIECES)]
        )
        columns, inked = network(strip[..., None])[0][0, :, 0].T, inked_columns(strip)[:, None]
        sums, counts = (
            each.reshape(PIECES, -1, each.shape[1]).sum(axis=1) for each in (columns * inked, inked)
        )
        return np.asarray(np.sqrt(sums / np.maximum(counts, 1) + FLOOR).mean(axis=0), np.float32)

    return np.array([day(bands[n % len(bands)]) for n in range(DAYS)])


def discriminant(real: Floats, made_up: Floats, scripts: Sequence[str]) -> tuple[Floats, Floats]:
    """The centre and the axes of a regularised linear discriminant, from writers x days x features.

    What the made-up writers of one of the `scripts` share counts as variation within a writer, so that two
    strangers are not alike for writing the same script or kind.
    """
    means = real.mean(axis=1)
    centre = means.mean(axis=0)
    within, between = _scatter(real - means[:, None]), _scatter(means - centre)
    within += RIDGE * within.trace() / len(centre) * np.eye(len(centre))
    if len(made_up):
        own, (names, numbers) = made_up.mean(axis=1), np.unique(scripts, return_inverse=True)
        shared = np.array([own[numbers == n].mean(axis=0) for n in range(len(names))])
        within += SCRIPT_WEIGHT * _scatter(shared - centre)
        between += MADE_UP_WEIGHT * _scatter(own - shared[numbers])
    strongest = len(centre) - min(DIMENSIONS, len(centre), len(means) + len(made_up) - 1), len(centre) - 1
    separation, axes = scipy.linalg.eigh(between, within, subset_by_index=strongest)
    axes *= (1 + separation) ** -DAMPING
    return centre, axes / np.sqrt(np.square((means - centre) @ axes).sum(axis=1).mean())


def _scatter(deviations: Floats) -> Floats:
    rows = deviations.reshape(-1, deviations.shape[-1])
    return (rows.T @ rows).astype(np.float64) / len(rows)


def with_projection(network: bytes, centre: Floats, axes: Floats) -> bytes:
    """The network with a second input, columns x pieces of weights, that gives each piece's embedding."""
    model = onnx.load_from_string(network)
    graph = model.graph
    constants = {"floor": np.array(FLOOR), "axes": axes.T, "origin": (centre @ axes)[:, None]}
    graph.initializer.extend(
        numpy_helper.from_array(value.astype(np.float32), name) for name, value in constants.items()
    )
    graph.initializer.append(numpy_helper.from_array(np.array([len(centre), -1]), "table"))
    steps = [
        ("Reshape", graph.output[0].name, "table", "columns"),
        ("MatMul", "columns", "pieces", "means"),
        ("Add", "means", "floor", "raised"),
        ("Sqrt", "raised", "roots"),
        ("MatMul", "axes", "roots", "projected"),
        ("Sub", "projected", "origin", "embeddings"),
    ]
    graph.node.extend(helper.make_node(operator, names[:-1], names[-1:]) for operator, *names in steps)
    graph.input.append(helper.make_tensor_value_info("pieces", onnx.TensorProto.FLOAT, ["columns", "count"]))
    graph.output[0].CopyFrom(helper.make_tensor_value_info("embeddings", onnx.TensorProto.FLOAT, None))
    return bytes(model.SerializeToString())
