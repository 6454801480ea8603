"""The file that each part of a training writes, and how an earlier training's is known."""

import zipfile
from collections.abc import Iterable
from pathlib import Path

from samehand.networks import NETWORKS_FOLDER, PRODUCER
from samehand.outputs import Kind, Output, has_fields, start_of

FILES = {
    "ink": Path(NETWORKS_FOLDER, "ink.onnx"),
    "reading": Path(NETWORKS_FOLDER, "lines.onnx"),
    "model": Path(NETWORKS_FOLDER, "writers.onnx"),
    "hands": Path("hands.json"),
    "codebook": Path("fraglets_codebook.npy"),
    "forms": Path("background_forms.npz"),
}
"""Inside the resources, in the order in which they rest on each other."""


def check_fitted_files(out: Path, parts: Iterable[str], overwrite: bool = False) -> None:
    """Raises `OccupiedError` if fitting these parts into `out` would replace a file of another kind."""
    for part in FILES.keys() & parts:
        Output(out / FILES[part], Kind("an earlier training's result", _is_fitted), overwrite).check()


def _is_fitted(path: Path) -> bool:
    if path.suffix == ".json":
        return has_fields(path, "weights", "limit")
    if path.suffix == ".npz" and zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            return "traits.npy" in archive.namelist()
    return (
        start_of(path).startswith(b"\x93NUMPY")
        if path.suffix == ".npy"
        else PRODUCER.encode() in start_of(path)
    )
