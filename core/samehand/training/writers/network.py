"""The writer network in PyTorch, which learns to name the writer of a crop with a cosine-margin loss."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from samehand.ink.description import FLIPS
from samehand.ink.strips import HEIGHT, STEP
from samehand.training.loop import layer

WIDTHS, FEATURES, EMBEDDING = (32, 64, 128), 1024, 256
FLOOR = 1e-3
"""Added to mean features before their square root, whose slope at zero is infinite."""
MARGIN, SHARPNESS = 0.1, 20.0


class _Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        last = layer(channels, channels, rectified=False)
        nn.init.constant_(last.get_parameter("1.weight"), 0.3)
        self.change = nn.Sequential(layer(channels, channels), last)

    def forward(self, features: Tensor) -> Tensor:
        return functional.relu(features + self.change(features))


class WriterNetwork(nn.Module):
    """The features of each column of a strip."""

    def __init__(self) -> None:
        super().__init__()
        fine, middle, coarse = WIDTHS
        self.body = nn.Sequential(
            layer(1, fine, 6, 2),
            layer(fine, fine),
            layer(fine, middle, stride=2),
            _Residual(middle),
            layer(middle, coarse, stride=2),
            _Residual(coarse),
        )
        self.wide = layer(coarse, FEATURES, 1)

    def forward(self, image: Tensor) -> Tensor:
        return functional.avg_pool2d(self.wide(self.body(image)), (HEIGHT // STEP, 1))


class WriterLearner(nn.Module):
    def __init__(self, real: int, made_up: int) -> None:
        super().__init__()
        self.network = WriterNetwork()
        self.head = nn.Sequential(
            nn.BatchNorm1d(FEATURES),
            nn.Linear(FEATURES, EMBEDDING, bias=False),
            nn.BatchNorm1d(EMBEDDING, affine=False),
        )
        self.prototypes = nn.Parameter(0.05 * torch.randn(len(FLIPS) * real + made_up, EMBEDDING))

    def forward(self, image: Tensor, classes: Tensor) -> Tensor:
        inked = (functional.max_pool2d(image, (HEIGHT, STEP))[:, 0] > 0).float()
        means = (self.network(image).float()[:, :, 0] * inked).sum(2) / inked.sum(2).clamp(min=1)
        embeddings = functional.normalize(self.head((means + FLOOR).sqrt()).float())
        with torch.autocast(image.device.type, enabled=False):
            cosines = embeddings @ functional.normalize(self.prototypes).T
            margins = torch.full_like(cosines[:, :1], -MARGIN)
            return functional.cross_entropy(
                SHARPNESS * cosines.scatter_add(1, classes[:, None], margins), classes
            )
