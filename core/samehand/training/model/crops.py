"""The batches that the network learns from."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from samehand.arrays import Floats, Integers
from samehand.methods.learned.network import reduced
from samehand.training.model.material import Writer
from samehand.training.model.redrawing import Hand, Occasion, redrawn_crop

HANDS = tuple(Hand(shear, stretch) for shear in (0, 0.3, -0.3) for stretch in (0, 0.35, -0.35))
"""Each writer also appears slanted, widened and narrowed, as eight further writers."""
CROP = 96, 288
"""Height and width in page pixels: about six characters."""


@dataclass(frozen=True, eq=False)
class Batches:
    """A step's batch depends on the seed and the step alone, so a run can resume anywhere."""

    writers: Sequence[Writer]
    size: int
    seed: int

    @property
    def classes(self) -> int:
        return len(self.writers) * len(HANDS)

    def __getitem__(self, step: int) -> tuple[Floats, Integers]:
        random = np.random.default_rng([self.seed, step])
        labels = random.integers(self.classes, size=self.size)
        crops = []
        for writer, hand in zip(*np.divmod(labels, len(HANDS)), strict=True):
            field = self.writers[writer].any_field(random)
            crops.append(reduced(redrawn_crop(field, CROP, HANDS[hand], Occasion.drawn(random), random)))
        return np.stack(crops)[:, None], labels
