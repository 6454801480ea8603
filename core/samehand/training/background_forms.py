"""Fits the letter forms and traits of the background writers, for the comparison chart."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from samehand.errors import InputError
from samehand.evidence.explain.background import Background, save_background
from samehand.evidence.explain.forms import find_forms
from samehand.evidence.explain.traits import measure_traits
from samehand.ink.values import Ink

FORMS_A_WRITER = 500
"""About 300 characters. Ranks are fair only between equal amounts, so a writer with fewer is left out."""
AXES = 56


def fit_background(writers: Mapping[str, Sequence[Ink]], forms_a_writer: int = FORMS_A_WRITER) -> Background:
    names = sorted(writers)
    found = [np.concatenate([find_forms(ink).shapes for ink in writers[name][:3]]) for name in names]
    shapes = np.array([forms[:forms_a_writer] for forms in found if len(forms) >= forms_a_writer])
    if len(shapes) < 2:
        raise InputError(f"The background needs at least two writers with {forms_a_writer} letter forms each")
    every = shapes.reshape(-1, shapes.shape[-1])
    mean = every.mean(axis=0)
    axes = np.linalg.eigh(np.cov(every.T))[1][:, : -AXES - 1 : -1]
    axes = (axes * np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(AXES)])).astype(np.float32)
    traits = np.array([measure_traits(writers[name][:3]) for name in names])
    return Background(mean, axes, (shapes - mean) @ axes, traits)


def fit_background_forms(writers: Mapping[str, Sequence[Ink]], path: Path) -> None:
    """Writes what `load_background` reads. It holds no image, and does not depend on any method."""
    save_background(fit_background(writers), path)
