"""The files that each part of a training writes, and how an earlier training's are known."""

import zipfile
from collections.abc import Iterable
from pathlib import Path

import msgspec

from samehand.evidence.explain.background import SHIPPED as BACKGROUND_PATH
from samehand.ink.characters import ESTIMATOR_PATH
from samehand.ink.layout.upright import WEIGHTS_PATH
from samehand.methods.fraglets import CODEBOOK
from samehand.methods.learned.method import MODEL_FOLDER
from samehand.methods.learned.model import NETWORK_FILE, NUMBERS_FILE
from samehand.outputs import Kind, Output, has_fields, start_of
from samehand_resources import FOLDER

SHIPPED = {
    "reading": (ESTIMATOR_PATH, WEIGHTS_PATH),
    "codebook": (CODEBOOK,),
    "forms": (BACKGROUND_PATH,),
    "model": (FOLDER / MODEL_FOLDER / NUMBERS_FILE, FOLDER / MODEL_FOLDER / NETWORK_FILE),
}


def check_fitted_files(out: Path, parts: Iterable[str], overwrite: bool = False) -> None:
    """Raises `OccupiedError` if fitting these parts into `out` would replace a file of another kind."""
    for part in parts:
        for shipped in SHIPPED.get(part, ()):
            Output(out / shipped.relative_to(FOLDER), _like(shipped), overwrite).check()


def _like(shipped: Path) -> Kind:
    def recognises(path: Path) -> bool:
        match shipped.suffix:
            case ".json":
                return has_fields(path, *msgspec.json.decode(shipped.read_bytes()))
            case ".npy":
                return start_of(path).startswith(b"\x93NUMPY")
            case ".npz":
                return _arrays_in(path) == _arrays_in(shipped)
            case _:  # A network is known by the numbers that were fitted with it.
                return _arrays_in(path.with_name(NUMBERS_FILE)) == _arrays_in(shipped.with_name(NUMBERS_FILE))

    return Kind("an earlier training's result", recognises)


def _arrays_in(path: Path) -> set[str]:
    if not zipfile.is_zipfile(path):
        return set()
    with zipfile.ZipFile(path) as archive:
        return {name.partition(".")[0] for name in archive.namelist()}
