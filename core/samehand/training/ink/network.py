"""The ink network in PyTorch: a U-Net that works from 75 dpi down, and answers at 150."""

from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional

from samehand.ink.strokes.network import REDUCTION, Mark
from samehand.training.loop import layer

WIDTHS = 32, 48, 64, 96, 96
OUTPUTS = "cover", "marks", "direction"
BLANK_WEIGHT, EDGE_WEIGHT = 0.25, 0.3
"""In the loss: for paper that is far from any mark, and for just where a stroke's edge lies."""


class InkNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        steps = [
            nn.Sequential(layer(fine, coarse, 3, 2), layer(coarse, coarse))
            for fine, coarse in pairwise(WIDTHS)
        ]
        self.down = nn.ModuleList([layer(16, WIDTHS[0]), *steps])
        self.across = nn.ModuleList(layer(coarse, fine, 1) for fine, coarse in pairwise(WIDTHS))
        self.up = nn.ModuleList(layer(width, width) for width in WIDTHS[:-1])
        self.cover = nn.Conv2d(WIDTHS[0], 2 * REDUCTION**2, 1)
        self.marks = nn.Conv2d(WIDTHS[1], len(Mark), 1)
        self.direction = nn.Conv2d(WIDTHS[2], 2, 1)

    def forward(self, image: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The log odds that any, and that all, of four page pixels are handwriting; the marks; the direction.

        The first has those two for each of the four input pixels of its cell.
        """
        levels = []
        for down in self.down:
            image = down(image)
            levels.append(image)
        for n in reversed(range(len(self.up))):
            context = functional.interpolate(self.across[n](levels[n + 1]), scale_factor=2)
            levels[n] = self.up[n](levels[n] + context)
        return self.cover(levels[0]), self.marks(levels[1]), self.direction(levels[2])


class InkLearner(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.network = InkNetwork()

    def forward(self, image: Tensor, cover: Tensor, marks: Tensor, direction: Tensor) -> Tensor:
        odds, kinds, heading = (each.float() for each in self.network(image))
        truth = functional.pixel_unshuffle(torch.stack([cover > 0, cover == REDUCTION**2], 1).float(), 2)
        near = functional.max_pool2d(truth[:, :4].amax(1, keepdim=True), 3, 1, 1) > 0
        weights = torch.where(near | (image[:, 3::4].amax(1, keepdim=True) > 0.2), 1.0, BLANK_WEIGHT)
        edges = truth[:, :4].amax(1, keepdim=True) > truth[:, 4:].amin(1, keepdim=True)
        weights = torch.cat(
            [
                weights.expand(-1, 4, -1, -1),
                (weights * torch.where(edges, EDGE_WEIGHT, 1.0)).expand(-1, 4, -1, -1),
            ],
            1,
        )
        written = direction.square().sum(1, keepdim=True)
        total: Tensor = (
            functional.binary_cross_entropy_with_logits(odds, truth, weights)
            + 0.05 * functional.cross_entropy(kinds, marks.long())
            + 0.04 * ((heading - direction).square() * written).mean()
        )
        return total
