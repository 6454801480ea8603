"""The default method's fitted numbers, and the two files that hold them."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np

from samehand.arrays import Floats
from samehand.files import replacing
from samehand.methods.learned.extractor import Extractor, unit
from samehand.methods.learned.fragments import Vocabulary
from samehand.methods.learned.network import Network

NETWORK_FILE = "network.onnx"
NUMBERS_FILE = "model.npz"


@dataclass(frozen=True, eq=False)
class Projection:
    """From one part of a tally to the directions in which writers differ more than a writer's pages do."""

    centre: Floats
    axes: Floats
    share: Floats
    """This part's share of the profiles' cosine."""

    def __call__(self, part: Floats) -> Floats:
        projected: Floats = unit((part - self.centre) @ self.axes) * np.sqrt(self.share)
        return projected


@dataclass(frozen=True, eq=False)
class Model:
    extractor: Extractor
    projections: tuple[Projection, ...]
    """One for each of `Extractor.parts`."""

    def profiles(self, tallies: Floats) -> Floats:
        parts = zip(self.projections, self.extractor.parts(tallies), strict=True)
        return np.concatenate([project(part) for project, part in parts], axis=-1)

    @cached_property
    def digest(self) -> str:
        digest = hashlib.sha256(self.extractor.network.onnx)
        for array in self._arrays().values():
            digest.update(array.tobytes())
        return digest.hexdigest()[:12]

    def save(self, folder: Path) -> None:
        with replacing(folder / NETWORK_FILE) as file:
            file.write(self.extractor.network.onnx)
        with replacing(folder / NUMBERS_FILE) as file:
            np.savez(file, **self._arrays())

    @classmethod
    def load(cls, folder: Path) -> Self:
        with np.load(folder / NUMBERS_FILE) as stored:

            def each(kind: type[Any]) -> tuple[Any, ...]:
                names = [f"{kind.__name__}.{field.name}" for field in fields(kind)]
                count = sum(key.startswith(names[0]) for key in stored)
                return tuple(kind(*(stored[f"{name}.{index}"] for name in names)) for index in range(count))

            network = Network((folder / NETWORK_FILE).read_bytes())
            return cls(Extractor(network, each(Vocabulary)), each(Projection))

    def _arrays(self) -> dict[str, Any]:
        groups: list[Sequence[Vocabulary | Projection]] = [self.extractor.vocabularies, self.projections]
        return {
            f"{type(piece).__name__}.{field.name}.{index}": getattr(piece, field.name)
            for pieces in groups
            for index, piece in enumerate(pieces)
            for field in fields(piece)
        }
