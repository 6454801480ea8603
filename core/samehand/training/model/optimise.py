"""Training the network to tell the training writers apart, with a cosine-margin loss."""

import os
import sys
from pathlib import Path
from typing import Any, cast

import torch
from torch import nn
from torch.nn import functional
from torch.utils.data import DataLoader, Dataset

from samehand.files import caching
from samehand.progress import Progress
from samehand.training.model.crops import Batches
from samehand.training.model.network import EMBEDDING, WriterNetwork, exported

LEARNING_RATE = 3e-3
WEIGHT_DECAY = 0.05
MARGIN = 0.1
SHARPNESS = 20.0
"""Cosines are multiplied by this before the softmax."""
CHECKPOINT_EVERY = 250


def train_network(batches: Batches, steps: int, checkpoint: Path, progress: Progress) -> bytes:
    """The trained network as ONNX. It goes on from `checkpoint` if that exists, and keeps it up to date."""
    device = "cuda" if torch.cuda.is_available() else "cpu"
    torch.manual_seed(batches.seed)
    network = WriterNetwork()
    prototypes = nn.ParameterList([torch.randn(batches.classes, EMBEDDING) * 0.05])
    learner = nn.ModuleList([network, prototypes]).to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]
    weights = list(learner.parameters())
    groups = [
        {"params": [each for each in weights if each.ndim > 1], "weight_decay": WEIGHT_DECAY},
        {"params": [each for each in weights if each.ndim == 1], "weight_decay": 0.0},
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    done = 0
    if checkpoint.exists():
        state = torch.load(checkpoint, device, weights_only=True)
        learner.load_state_dict(state["learner"])
        optimiser.load_state_dict(state["optimiser"])
        done = state["done"]

    # A GPU learns faster than one core draws. Only forked workers share the writers' fields.
    drawers = (os.cpu_count() or 1) - 1 if device == "cuda" and sys.platform == "linux" else 0
    loader = DataLoader(
        cast("Dataset[Any]", batches),
        batch_size=None,
        sampler=range(done, steps),
        num_workers=drawers,
        multiprocessing_context="fork" if drawers else None,
    )
    halved = device == "cuda" or torch.cpu._is_avx512_bf16_supported()
    for step, (crops, labels) in enumerate(loader, done):
        for group in optimiser.param_groups:
            group["lr"] = LEARNING_RATE * min((step + 1) / (0.03 * steps), 1, (steps - step) / (0.7 * steps))
        labels = labels.to(device)
        with torch.autocast(device, torch.bfloat16, enabled=halved):
            embeddings = network(crops.to(device, memory_format=torch.channels_last))
        cosines = embeddings @ functional.normalize(prototypes[0]).T
        margins = MARGIN * functional.one_hot(labels, batches.classes)
        optimiser.zero_grad()
        torch.autograd.backward(functional.cross_entropy(SHARPNESS * (cosines - margins), labels))
        optimiser.step()
        if (step + 1) % CHECKPOINT_EVERY == 0 or step + 1 == steps:
            with caching(checkpoint) as file:
                torch.save(
                    {"learner": learner.state_dict(), "optimiser": optimiser.state_dict(), "done": step + 1},
                    file,
                )
        progress("Training the network", step + 1, steps)
    return exported(network)
