"""The crops that the writer network learns from."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from samehand.arrays import Pixels
from samehand.ink.description import FLIPS
from samehand.ink.geometry import flipped
from samehand.training.bands import ZOOM, Band, Pen, Style, crop
from samehand.training.noise import Random, one_of

WIDTH = 128
"""About seven characters."""
FLIP_SHARES = 0.58, 0.14, 0.14, 0.14
"""Each real writer also appears in each of `FLIPS`, as a further writer."""
DAY = Style(slant=0.07, width=0.07, size=0.08, tilt=0.018, ascenders=0.07, descenders=0.07, bow=0.025)
"""By how much one writer differs from day to day. The size is that by which a line's estimate errs."""
WOBBLE = 0.8
MADE_UP_SHARE = 0.2


def redrawn(bands: Sequence[Band], style: Style, pen: Pen, wobble: float, random: Random) -> Pixels:
    band = one_of(bands, random)
    length = band.levels.shape[1]
    inset = min(0.4 * ZOOM * WIDTH, length / 2)
    return crop(band, random.uniform(inset, length - inset), WIDTH, style, pen, wobble, random)


@dataclass(frozen=True, eq=False)
class Batches:
    """Each crop with its class: a real writer in some flip, and after all those a made-up one."""

    real: Sequence[Sequence[Band]]
    made_up: Sequence[Band]
    size: int
    seed: int

    def __call__(self, step: int) -> tuple[np.ndarray, ...]:
        random = np.random.default_rng([self.seed, step])
        amounts = np.sqrt([min(sum(band.levels.shape[1] for band in own), 12_000) for own in self.real])
        crops, classes = [], []
        for writer in random.choice(len(amounts), self.size, p=amounts / amounts.sum()):
            flip = one_of(range(len(FLIPS)), random, FLIP_SHARES)
            bands, number = self.real[writer], flip * len(self.real) + writer
            if self.made_up and random.random() < MADE_UP_SHARE:
                number, flip = int(random.integers(len(self.made_up))), 0
                bands, number = [self.made_up[number]], len(FLIPS) * len(self.real) + number
            style, pen = Style().varied(DAY, random), Pen.drawn(random)
            image = redrawn(bands, style, pen, WOBBLE * random.random(), random)
            crops.append(flipped(image, flip)[..., None])
            classes.append(number)
        return np.stack(crops), np.array(classes)
