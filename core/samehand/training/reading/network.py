"""The line network in PyTorch."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from samehand.ink.description import ANSWERS, FORMS, UNITS
from samehand.ink.strips import HEIGHT, STEP
from samehand.training.loop import layer
from samehand.training.reading.batches import FLIP_SHARES, LETTERS, UNKNOWN

OUTPUTS = "answers", "forms"


def _along(inputs: int, outputs: int, height: int, width: int, dilation: int = 1) -> nn.Sequential:
    padding = 0, dilation * (width // 2)
    convolution = nn.Conv2d(inputs, outputs, (height, width), 1, padding, (1, dilation), bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class LineNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.letters = nn.Sequential(
            layer(1, 32, 6, 2),
            layer(32, 48, stride=2),
            layer(48, 48),
            layer(48, 80, stride=2),
            layer(80, 80),
            _along(80, 160, HEIGHT // STEP, 1),
        )
        self.words = nn.Sequential(_along(160, 160, 1, 3), _along(160, 160, 1, 3, 2))
        self.forms = layer(160, FORMS, 1, rectified=False)
        self.answers = nn.Conv2d(160, sum(ANSWERS), 1)

    def forward(self, image: Tensor) -> tuple[Tensor, Tensor]:
        letters = self.letters(image)
        return self.answers(letters + self.words(letters)), self.forms(letters)


class LineLearner(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.network = LineNetwork()
        self.letters = nn.Conv2d(FORMS, len(LETTERS), 1)

    def forward(
        self,
        image: Tensor,
        fits: Tensor,
        script: Tensor,
        flip: Tensor,
        size: Tensor,
        counts: Tensor,
        letters: Tensor,
    ) -> Tensor:
        answers, forms = self.network(image)
        inked = (functional.max_pool2d(image, (HEIGHT, STEP))[:, 0] > 0).float()
        answers = answers.float()[:, :, 0] * torch.from_numpy(UNITS).to(inked)[:, None] * inked
        means = answers.sum(2) / inked.sum(2).clamp(min=1)
        kinds, scripts, flips, larger, _ = means.split(list(ANSWERS), 1)
        miscounts = torch.where(counts.isnan(), 0, answers[:, -1] - counts.nan_to_num())

        def choice(odds: Tensor, truth: Tensor) -> Tensor:
            total = functional.cross_entropy(
                odds, truth, ignore_index=UNKNOWN, reduction="sum", label_smoothing=0.01
            )
            return total / (truth != UNKNOWN).sum().clamp(min=1)

        total: Tensor = (
            -((kinds.softmax(1) * (fits + 2e-3)).sum(1)).log().mean()
            + choice(scripts, script)
            + choice(flips + torch.from_numpy(FLIP_SHARES).to(flips).log(), flip)
            + 20 * (larger[:, 0] - size).square().mean()
            + 0.2 * functional.smooth_l1_loss(miscounts.sum(1), torch.zeros_like(size), beta=2)
            + miscounts.square().mean()
            + 0.5 * choice(self.letters(forms).float()[:, :, 0], letters)
        )
        return total
