"""What `samehand train` does: fits each part of the resources on corpora of known writers."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import msgspec

from samehand.batch import in_parallel
from samehand.corpus import CorpusPage, by_writer, digest_of, read_corpora, read_ink
from samehand.corpus.seen import SEEN_FOLDER
from samehand.errors import InputError
from samehand.files import make_folder, write_file
from samehand.progress import Progress, silent
from samehand.training.background_forms import fit_background_forms
from samehand.training.codebook import fit_codebook
from samehand.training.fitted_files import FILES
from samehand.training.hands import fit_hands
from samehand.training.lettering.fonts import SYSTEM_FOLDERS, Fonts
from samehand.training.material import Material

PARTS = tuple(FILES)
_NETWORKS = {"ink": "ink", "reading": "reading", "model": "writers"}
"""The package that trains each part that is a network."""
BACKGROUND_FOLD = 0
"""Its writers are never trained on: the model would tell them apart better than it does strangers."""
FEWEST_WRITERS = 4


@dataclass(frozen=True)
class Training:
    parts: tuple[str, ...] = PARTS
    seed: int = 0
    steps: int | None = None
    """Of each network, in place of its own number."""
    fonts: tuple[Path, ...] = SYSTEM_FOLDERS
    from_shipped: bool = False
    """Go on from the shipped networks, in place of random weights."""


def train(
    corpora: Sequence[Path], out: Path, work: Path, training: Training, progress: Progress = silent
) -> list[InputError]:
    """Writes the parts into `out`, named as in the resources, and returns why any page was skipped.

    Pages are read by the installed ink step. `work` keeps their ink and the networks' checkpoints, from which
    the same call resumes.
    """
    if unknown := sorted(set(training.parts) - set(PARTS)):
        raise InputError(f"There is no part '{unknown[0]}'; choose from {', '.join(PARTS)}")
    if _NETWORKS.keys() & training.parts and not (find_spec("torch") and find_spec("onnx")):
        raise InputError("Training a network needs PyTorch and ONNX: install SameHand with its extra 'train'")
    listed = read_corpora(corpora)
    make_folder(out / SEEN_FOLDER)
    make_folder(work, private=True)

    results = list(in_parallel(partial(_readable, work), listed, "Reading pages", progress))
    pages = [page for page in results if isinstance(page, CorpusPage)]
    fitting = [page for page in pages if page.fold != BACKGROUND_FOLD]
    if (count := len(by_writer(fitting))) < FEWEST_WRITERS:
        raise InputError(f"Training needs at least {FEWEST_WRITERS} writers outside fold 0, not {count}")
    material = Material(
        fitting, Fonts.in_folders(training.fonts), training.seed, work, progress, training.from_shipped
    )

    for part in (part for part in PARTS if part in training.parts):
        path = make_folder((out / FILES[part]).parent) / FILES[part].name
        if part in ("forms", "hands"):
            background = by_writer(page for page in pages if page.fold == BACKGROUND_FOLD)
            inks = {name: [read_ink(page, work) for page in own[:3]] for name, own in background.items()}
            if part == "forms":
                fit_background_forms(inks, path)
            else:
                write_file(path, msgspec.json.encode(fit_hands(inks, training.seed)))
            continue
        if part == "codebook":
            fit_codebook(fitting, path, training.seed, work, progress)
        else:
            network = import_module(f"samehand.training.{_NETWORKS[part]}.fit")
            write_file(path, network.fit(material, training.steps or network.STEPS))
        write_file(
            out / SEEN_FOLDER / f"{part}.txt",
            "".join(sorted(f"{digest_of(page)}\n" for page in fitting)).encode(),
        )
    return [error for error in results if isinstance(error, InputError)]


def _readable(work: Path, page: CorpusPage) -> CorpusPage:
    if not read_ink(page, work).lines:
        raise InputError(f"{page.path}: no handwriting found")
    return page
