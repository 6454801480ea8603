"""The default method: a small network and contour fragments, fused. docs/model-card.md describes it."""

import numpy as np

from samehand.arrays import Floats
from samehand.ink.values import Line
from samehand.methods.base import Method
from samehand.methods.learned.extractor import LocalTerms
from samehand.methods.learned.model import Model
from samehand_resources import FOLDER

MODEL_FOLDER = "model"


class Learned(Method):
    name = "default"
    title = "Learned"

    def __init__(self, model: Model | None = None) -> None:
        super().__init__()
        self.model = model or Model.load(FOLDER / MODEL_FOLDER)

    @property
    def version(self) -> str:
        return self.model.digest

    def measure(self, line: Line) -> Floats:
        return self.model.extractor.tally(line)

    def finish(self, tallies: Floats) -> Floats:
        return self.model.profiles(tallies)

    def distances(self, questioned: Floats, known: Floats) -> Floats:
        """One minus the cosine: about 1 between different writers."""
        return np.maximum(1 - questioned @ known.T, 0)

    def local_terms(self, line: Line) -> LocalTerms:
        """The line's tally, place by place."""
        return self.model.extractor.local_terms(line)
