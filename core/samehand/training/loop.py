"""The one training loop: seeded, resumable, and the same for every network."""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor, nn

from samehand.files import caching
from samehand.networks import shipped_network
from samehand.training.material import Material
from samehand.training.warm_start import take_weights

Batches = Callable[[int], tuple[np.ndarray, ...]]
"""The batch of a step. Its first array holds images of height x width x channels bytes."""

LEARNING_RATE = 4e-3
WEIGHT_DECAY = 0.05
WARM_UP, COOL_DOWN = 0.02, 0.7
"""The shares of the steps over which the learning rate rises and falls."""
CHECKPOINT_EVERY = 100


def layer(inputs: int, outputs: int, side: int = 3, stride: int = 1, rectified: bool = True) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, side, stride, (side - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), *[nn.ReLU(inplace=True)] * rectified)


def as_input(images: np.ndarray) -> Tensor:
    return torch.from_numpy(images).permute(0, 3, 1, 2) / 255


def optimise(learner: nn.Module, batches: Batches, steps: int, name: str, material: Material) -> None:
    """Trains `learner`, which gives the loss of a batch, and whose `network` ships as `name`. It goes on
    from its checkpoint if that exists.

    The hidden convolutions take Muon's orthogonalised steps, which need about half as many as AdamW's.
    """
    checkpoint, title = material.checkpoint(name, steps), f"Training the {name.removesuffix('s')} network"
    if material.from_shipped:
        take_weights(
            learner.get_submodule("network"), shipped_network(name).onnx, as_input(batches(steps)[0])
        )
    device = "cuda" if torch.cuda.is_available() else "cpu"
    learner.to(device, memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    hidden = [each[0].weight for each in learner.modules() if _is_hidden(each)]  # type: ignore[index]
    matrices = [_as_matrix(weight.detach()) for weight in hidden]
    others = [each for each in learner.parameters() if all(each is not weight for weight in hidden)]
    groups = [
        {"params": [each for each in others if each.ndim > 1], "weight_decay": WEIGHT_DECAY},
        {"params": [each for each in others if each.ndim == 1], "weight_decay": 0.0},
    ]
    optimisers = [
        torch.optim.Muon(matrices, weight_decay=WEIGHT_DECAY, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True),
    ]
    parts: list[nn.Module | torch.optim.Optimizer] = [learner, *optimisers]
    done = 0
    if checkpoint.exists():
        done, *states = torch.load(checkpoint, device, weights_only=True)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)

    halved = device == "cuda" or torch.cpu._is_avx512_bf16_supported()
    for step in range(done, steps):
        images, *truths = batches(step)
        with torch.autocast(device, torch.bfloat16, enabled=halved):
            loss = learner(
                as_input(images).to(device), *(torch.from_numpy(each).to(device) for each in truths)
            )
        learner.zero_grad()
        loss.backward()
        for matrix, weight in zip(matrices, hidden, strict=True):
            matrix.grad = _as_matrix(weight.grad)
        rate = LEARNING_RATE * min((step + 1) / (WARM_UP * steps), 1, (steps - step) / (COOL_DOWN * steps))
        for optimiser in optimisers:
            for group in optimiser.param_groups:
                group["lr"] = rate
            optimiser.step()
        if (step + 1) % CHECKPOINT_EVERY == 0 or step + 1 == steps:
            with caching(checkpoint) as file:
                torch.save([step + 1, *(part.state_dict() for part in parts)], file)
        material.progress(title, step + 1, steps)
    learner.cpu().eval()


def _is_hidden(module: nn.Module) -> bool:
    first = module[0] if isinstance(module, nn.Sequential) else None
    return isinstance(first, nn.Conv2d) and first.in_channels > 4


def _as_matrix(weight: Tensor) -> Tensor:
    """A row for each filter. For weights that are stored channels last, it shares their memory."""
    return weight.permute(0, 2, 3, 1).flatten(1)
