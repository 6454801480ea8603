"""The background writers' letter forms and traits, as they ship."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from samehand.arrays import Floats
from samehand_resources import FOLDER

SHIPPED = FOLDER / "background_forms.npz"
STEP = 1 / 180
"""What one unit of a stored form is worth."""


@dataclass(frozen=True, eq=False)
class Background:
    mean: Floats
    axes: Floats
    """The main axes of variation among shapes, one a column."""
    forms: Floats
    """Writers x forms x axes: the same number of forms from each, in reading order."""
    traits: Floats
    """Writers x traits."""

    def compact(self, shapes: Floats) -> Floats:
        """Shapes in the terms of `forms`."""
        compact: Floats = (shapes - self.mean) @ self.axes
        return compact


def save_background(background: Background, path: Path) -> None:
    with path.open("wb") as file:
        forms = np.rint(background.forms / STEP).clip(-127, 127).astype(np.int8)
        np.savez_compressed(
            file, mean=background.mean, axes=background.axes, forms=forms, traits=background.traits
        )


@cache
def load_background(path: Path = SHIPPED) -> Background:
    with np.load(path) as stored:
        return Background(
            stored["mean"], stored["axes"], stored["forms"] * np.float32(STEP), stored["traits"]
        )
