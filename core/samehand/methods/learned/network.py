"""Running the network on one line of ink."""

import os
from functools import cached_property
from typing import Any

import cv2
import numpy as np

from samehand.arrays import Floats, Integers, Mask, Pixels

REDUCTION = 3
"""The network sees the share of ink in each square of this side, which makes 100 dpi."""
STRIDE = 8
CELL = REDUCTION * STRIDE
"""The side in page pixels of a cell. The network describes each cell that holds ink."""
MARGIN = CELL // 2
"""Paper added round a line."""
FLOOR = 1e-3
"""Added to mean features before their square root, whose slope at zero is infinite."""


def reduced(ink: Pixels) -> Floats:
    """The network's input, from an image that is 255 on ink and whose sides are whole cells."""
    # OpenCV's reduction gives the same, but is slow for any factor but two.
    means = cv2.blur(ink, (REDUCTION, REDUCTION), anchor=(0, 0))[::REDUCTION, ::REDUCTION]
    return means.astype(np.float32) / 255


def cell_grid(mask: Mask) -> tuple[int, int]:
    """The rows and columns of cells that cover a mask and its margin."""
    rows, columns = (-(-(side + 2 * MARGIN) // CELL) for side in mask.shape)
    return rows, columns


class Network:
    """The trained network, in ONNX Runtime on one thread, so that results do not depend on the cores."""

    def __init__(self, onnx: bytes) -> None:
        self.onnx = onnx

    def __reduce__(self) -> tuple[type["Network"], tuple[bytes]]:
        """A worker process opens a session of its own."""
        return Network, (self.onnx,)

    @cached_property
    def _session(self) -> Any:
        # The runtime's official builds send usage data over the network unless this is set before they load.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # No two lines have the same shape.
        return onnxruntime.InferenceSession(self.onnx, options, providers=["CPUExecutionProvider"])

    def features(self, mask: Mask) -> tuple[Integers, Floats]:
        """The cells that hold ink, numbered row by row in `cell_grid`, and the features of each."""
        rows, columns = cell_grid(mask)
        ink = np.zeros((rows * CELL, columns * CELL), np.uint8)
        ink[MARGIN : MARGIN + mask.shape[0], MARGIN : MARGIN + mask.shape[1]] = mask * np.uint8(255)
        image = reduced(ink)
        cells = np.flatnonzero(image.reshape(rows, STRIDE, columns, STRIDE).sum(axis=1).any(axis=2))
        (features,) = self._session.run(None, {"image": image[None, None], "cells": cells.astype(np.int64)})
        return cells, features
