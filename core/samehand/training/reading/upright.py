"""Fits the table that tells which way is up, on writing redrawn at other slants, sizes and weights."""

from collections.abc import Sequence

import cv2
import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import log_softmax

from samehand.arrays import Floats, Integers, Mask
from samehand.ink.layout.glimpse import glimpse
from samehand.ink.layout.upright import shapes_of, turned_shapes

REDRAWINGS = 3
PASSAGE = 400
"""Stretches in one example, about a dozen letters: so few that no single shape can settle it."""
DECAY = 2e-7


def upright_passages(mask: Mask, random: np.random.Generator) -> list[Integers]:
    """Runs of shapes from redrawings of one upright page's ink."""
    x, y, width, height = cv2.boundingRect(mask.view(np.uint8))
    grey = np.where(np.pad(mask[y : y + height, x : x + width], 20), np.uint8(0), np.uint8(255))
    passages = []
    for _ in range(REDRAWINGS):
        scale, slant, tilt = random.uniform(0.3, 0.6), random.uniform(-0.3, 0.3), random.uniform(-0.08, 0.08)
        thick = cv2.erode(grey, np.ones((random.integers(1, 5),) * 2, np.uint8))
        small = cv2.resize(
            thick, None, fx=scale * random.uniform(0.85, 1.2), fy=scale, interpolation=cv2.INTER_AREA
        )
        rows, columns = small.shape
        shear = np.array([[1, slant, max(-slant, 0) * rows], [tilt, 1, max(-tilt, 0) * columns]])
        size = (round(columns + abs(slant) * rows), round(rows + abs(tilt) * columns))
        seen = glimpse(np.asarray(cv2.warpAffine(small, shear, size, borderValue=(255,)), np.uint8))
        if seen and not seen.sideways:
            shapes = shapes_of(seen.marks, seen.band)
            starts = random.permutation(shapes.shape[1] // PASSAGE)[:12] * PASSAGE
            passages += [shapes[:, start : start + PASSAGE].ravel() for start in starts]
    return passages


def fit_weights(passages: Sequence[Integers]) -> Floats:
    """The weights under which each passage's mean is likeliest to be highest as it stands."""
    turned = turned_shapes()
    shapes = np.array(passages)
    rows = np.repeat(np.arange(len(shapes)), shapes.shape[1])
    shares = csr_array(
        (np.full(shapes.size, 1 / PASSAGE), (rows, shapes.ravel())), (len(shapes), turned.shape[1])
    )

    def objective(weights: Floats) -> tuple[float, Floats]:
        belief = log_softmax(shares @ weights[turned].T, axis=1)
        slope = shares.T @ ((np.exp(belief) - (1, 0, 0, 0)) / len(shapes))
        gradient = np.bincount(turned.ravel(), slope.T.ravel()) + 2 * DECAY * weights
        return float(DECAY * weights @ weights - belief[:, 0].mean()), gradient

    start = np.zeros(turned.shape[1])
    best = minimize(objective, start, jac=True, method="L-BFGS-B", options={"maxiter": 100, "gtol": 1e-8})
    return best.x.astype(np.float16)
