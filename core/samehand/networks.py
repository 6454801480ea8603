"""Running a trained network."""

import hashlib
import os
from functools import cache, cached_property
from typing import Any

import numpy as np

from samehand_resources import FOLDER

NETWORKS_FOLDER = "networks"
PRODUCER = "samehand train"
"""Stands at the start of each network's file."""


class Network:
    """An ONNX model, run on one thread so that its results do not depend on the cores."""

    def __init__(self, onnx: bytes) -> None:
        self.onnx = onnx

    def __reduce__(self) -> tuple[type["Network"], tuple[bytes]]:
        """A worker process opens a session of its own."""
        return Network, (self.onnx,)

    def __call__(self, image: np.ndarray, **further: np.ndarray) -> list[np.ndarray]:
        """The outputs for one image of height x width x channels bytes."""
        outputs: list[np.ndarray] = self._session.run(None, {"image": image[None], **further})
        return outputs

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.onnx).hexdigest()

    @cached_property
    def _session(self) -> Any:
        runtime = onnx_runtime()
        options = runtime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # No two images have the same shape.
        return runtime.InferenceSession(self.onnx, options, providers=["CPUExecutionProvider"])


def onnx_runtime() -> Any:
    """The module. Its official builds send usage data over the network unless told not to as they load."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    return onnxruntime


@cache
def shipped_network(name: str) -> Network:
    return Network((FOLDER / NETWORKS_FOLDER / f"{name}.onnx").read_bytes())
