"""From a PyTorch module to the ONNX file that `samehand.networks.Network` runs, in 8-bit integers."""

import logging
import tempfile
import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper
from torch import nn

from samehand.networks import PRODUCER, onnx_runtime
from samehand.training.loop import as_input


def exported(network: nn.Module, examples: Iterable[np.ndarray], outputs: Sequence[str]) -> bytes:
    """`examples` are batches of images, from which the range of each activation is found.

    Weights keep to 7 bits, so that processors without VNNI cannot overflow and give the same answers.
    """
    onnx_runtime()
    from onnxruntime import quantization

    images = [as_input(image[None]).contiguous() for batch in examples for image in batch]
    feeds = iter([{"shades": image.numpy()} for image in images])
    reader = type(
        "Examples", (quantization.CalibrationDataReader,), {"get_next": lambda _: next(feeds, None)}
    )
    logging.disable(logging.WARNING)
    try:
        with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings():
            # The newer exporter would add a dependency, and writes the paths of source files into the model.
            warnings.simplefilter("ignore", DeprecationWarning)
            plain, small = Path(folder, "plain.onnx"), Path(folder, "small.onnx")
            torch.onnx.export(
                network.eval(),
                (images[0],),
                plain,
                input_names=["shades"],
                output_names=list(outputs),
                dynamic_axes={"shades": {2: "height", 3: "width"}},
                opset_version=17,
                dynamo=False,
            )
            quantization.quantize_static(
                plain,
                small,
                reader(),
                quantization.QuantFormat.QOperator,
                per_channel=True,
                reduce_range=True,
                activation_type=quantization.QuantType.QUInt8,
                extra_options={"CalibMovingAverage": True, "CalibMovingAverageConstant": 0.1},
            )
            return _taking_bytes(onnx.load(small), images[0].shape[1])
    finally:
        logging.disable(logging.NOTSET)


def _taking_bytes(model: onnx.ModelProto, channels: int) -> bytes:
    """An image's bytes are the quantised input already, so they go in as they are."""
    graph = model.graph
    first = next(node for node in graph.node if "shades" in node.input)
    scale = next(each for each in graph.initializer if each.name == first.input[1])
    scale.CopyFrom(onnx.numpy_helper.from_array(np.array(1 / 255, np.float32), scale.name))
    first.CopyFrom(helper.make_node("Transpose", ["image"], first.output, perm=[0, 3, 1, 2]))
    shape: list[int | str] = [1, "height", "width", channels]
    graph.input[0].CopyFrom(helper.make_tensor_value_info("image", onnx.TensorProto.UINT8, shape))
    del graph.value_info[:]
    model.producer_name = PRODUCER
    for output in graph.output:
        output.type.tensor_type.ClearField("shape")
    return bytes(model.SerializeToString())
