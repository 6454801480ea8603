"""The default method of format 1: a network and contour fragments, by which its calibrations hold."""

from functools import cache

import cv2
import numpy as np

from samehand.arrays import Floats
from samehand.format1.fragments import Vocabulary, curves_of
from samehand.ink.values import Ink, Line
from samehand.methods import method_named
from samehand.methods.base import Method
from samehand.methods.learned import unit
from samehand.networks import Network
from samehand_resources import FOLDER

PREFIX = "format1-"
"""With a method's name, the name of what a format 1 calibration for that method is measured by."""
VERSION = "f4c3b3b11bb8"
"""Of the model, as those calibrations name it."""
REDUCTION, STRIDE, FEATURES, FLOOR = 3, 8, 1024, 1e-3
CELL = REDUCTION * STRIDE


class Format1(Method):
    """A tally is the old model's, which its checks need, followed by that of a paper's method, if any."""

    name = "format1"
    title = "Learned (0.1.0)"
    sees_size = False
    in_pixels = True

    def __init__(self, paper: Method | None) -> None:
        super().__init__()
        self._paper, self._network = paper, Network((FOLDER / "format1" / "network.onnx").read_bytes())
        with np.load(FOLDER / "format1" / "model.npz") as stored:
            self._vocabularies = [
                Vocabulary(*(stored[f"Vocabulary.{field}.{n}"] for field in ("reaches", "axes", "centres")))
                for n in range(2)
            ]
            self._projections = [
                [stored[f"Projection.{field}.{n}"] for field in ("centre", "axes", "share")] for n in range(3)
            ]
        self._ends = np.cumsum([1, FEATURES, *(each.centres.size for each in self._vocabularies)])

    @property
    def version(self) -> str:
        return f"{VERSION} {self._paper.version if self._paper else ''}"

    def measure(self, line: Line) -> Floats:
        rows, columns = (-(-(side + CELL) // CELL) for side in line.mask.shape)
        ink = np.zeros((rows * CELL, columns * CELL), np.uint8)
        ink[CELL // 2 :, CELL // 2 :][: line.box.height, : line.box.width] = line.mask * np.uint8(255)
        image = (
            cv2.blur(ink, (REDUCTION, REDUCTION), anchor=(0, 0))[::REDUCTION, ::REDUCTION].astype(np.float32)
            / 255
        )
        cells = np.flatnonzero(image.reshape(rows, STRIDE, columns, STRIDE).any(axis=(1, 3)))
        (features,) = self._network(image[None], cells=cells.astype(np.int64))
        fragments = [
            each.sums(curves) for each, curves in zip(self._vocabularies, curves_of(line), strict=True)
        ]
        return np.hstack(
            [len(cells), features.sum(axis=0), *fragments, self._paper.measure(line) if self._paper else []]
        )

    def parts(self, tallies: Floats) -> list[Floats]:
        """The network's part and each vocabulary's, freed of the amount of text."""
        cells, features, *fragments, _ = np.split(tallies, self._ends, axis=-1)
        means = np.maximum(features, 0) / np.maximum(cells, 1)
        return [np.sqrt(means + FLOOR), *(unit(np.sign(sums) * np.sqrt(np.abs(sums))) for sums in fragments)]

    def finish(self, tallies: Floats) -> Floats:
        if self._paper:
            return self._paper.finish(tallies[..., self._ends[-1] :])
        parts = zip(self.parts(tallies), self._projections, strict=True)
        return np.concatenate(
            [unit((part - centre) @ axes) * np.sqrt(share) for part, (centre, axes, share) in parts], axis=-1
        )

    def distances(self, questioned: Floats, known: Floats) -> Floats:
        return (self._paper or method_named("default")).distances(questioned, known)

    def obstacle(self, ink: Ink) -> str | None:
        return self._paper.obstacle(ink) if self._paper else None


@cache
def measurer(name: str) -> Method:
    """`method_named`, which also knows the names that start with `PREFIX`."""
    if not name.startswith(PREFIX):
        return method_named(name)
    name = name.removeprefix(PREFIX)
    return Format1(None if name == "default" else method_named(name))
