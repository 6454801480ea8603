"""Array types. Images are indexed `[y, x]`; points and boxes are given x first."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
"""True on ink."""
Pixels = NDArray[np.uint8]
"""Height x width grey, or height x width x 3 RGB; 255 is white."""
Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
