"""The network in PyTorch, and its export to the form that the product runs."""

import io
import warnings

import torch
from torch import Tensor, nn
from torch.nn import functional

from samehand.methods.learned.network import FLOOR, STRIDE

FEATURES = 1024
EMBEDDING = 256


def _layer(
    inputs: int, outputs: int, side: int = 3, stride: int = 1, rectified: bool = True
) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, side, stride, (side - 1) // 2, bias=False)
    return nn.Sequential(
        convolution, nn.BatchNorm2d(outputs), *([nn.ReLU(inplace=True)] if rectified else [])
    )


class _Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        last = _layer(channels, channels, rectified=False)
        nn.init.constant_(last.get_parameter("1.weight"), 0.3)
        self.change = nn.Sequential(_layer(channels, channels), last)

    def forward(self, features: Tensor) -> Tensor:
        return functional.relu(features + self.change(features))


class WriterNetwork(nn.Module):
    """Fully convolutional up to `wide`, which gives the features of a cell. `head` serves training alone."""

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            _layer(1, 32, 6, 2),
            _layer(32, 32),
            _layer(32, 64, stride=2),
            _Residual(64),
            _layer(64, 128, stride=2),
            _Residual(128),
        )
        self.wide = _layer(128, FEATURES, 1)
        self.head = nn.Sequential(
            nn.BatchNorm1d(FEATURES),
            nn.Linear(FEATURES, EMBEDDING, bias=False),
            nn.BatchNorm1d(EMBEDDING, affine=False),
        )

    def forward(self, crops: Tensor) -> Tensor:
        """A unit vector for each crop, from the root of its mean features over the cells that hold ink."""
        features = self.wide(self.body(crops))
        inked = (functional.avg_pool2d(crops, STRIDE) > 0).to(features.dtype).flatten(2)
        sums = torch.bmm(inked, features.permute(0, 2, 3, 1).flatten(1, 2))[:, 0].float()
        means = sums / inked.sum(dim=2).float().clamp(min=1)
        return functional.normalize(self.head((means + FLOOR).sqrt()).float())


class _CellFeatures(nn.Module):
    """The wide layer is costly, so it runs only on the cells asked for."""

    def __init__(self, network: WriterNetwork) -> None:
        super().__init__()
        self.body = network.body
        convolution, norm, _ = network.wide
        assert isinstance(convolution, nn.Conv2d) and isinstance(norm, nn.BatchNorm2d)
        fused = nn.utils.fuse_conv_bn_eval(convolution, norm)
        self.wide = nn.Linear(fused.in_channels, FEATURES)
        self.wide.load_state_dict({"weight": fused.weight.flatten(1), "bias": fused.bias})

    def forward(self, image: Tensor, cells: Tensor) -> Tensor:
        return functional.relu(self.wide(self.body(image)[0].flatten(1).T[cells]))


def exported(network: WriterNetwork) -> bytes:
    """The ONNX file that `methods.learned.network.Network` runs."""
    file = io.BytesIO()
    with warnings.catch_warnings():
        # The newer exporter would add a dependency, and writes the paths of source files into the model.
        warnings.simplefilter("ignore", DeprecationWarning)
        torch.onnx.export(
            _CellFeatures(network.cpu().eval()).eval(),
            (torch.zeros(1, 1, 32, 64), torch.arange(3)),
            file,  # type: ignore[arg-type]
            input_names=["image", "cells"],
            output_names=["features"],
            dynamic_axes={
                "image": {2: "height", 3: "width"},
                "cells": {0: "count"},
                "features": {0: "count"},
            },
            opset_version=17,
            dynamo=False,
        )
    return file.getvalue()
