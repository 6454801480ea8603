"""What `samehand train` does: fits each part of the resources on corpora of known writers."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from samehand.batch import in_parallel
from samehand.corpus import CorpusPage, by_writer, read_corpora, read_ink
from samehand.errors import InputError
from samehand.evidence.explain.background import SHIPPED as BACKGROUND_PATH
from samehand.files import make_folder
from samehand.methods.fraglets import CODEBOOK
from samehand.methods.learned.extractor import Extractor
from samehand.methods.learned.method import MODEL_FOLDER
from samehand.methods.learned.model import Model
from samehand.methods.learned.network import Network
from samehand.progress import Progress, silent
from samehand.training.background_forms import fit_background_forms
from samehand.training.codebook import fit_codebook
from samehand.training.model.crops import Batches
from samehand.training.model.material import Writer, read_writer
from samehand.training.model.projections import fit_projections
from samehand.training.model.vocabularies import fit_vocabularies
from samehand.training.reading.fit import fit_reading

PARTS = "reading", "codebook", "forms", "model"
BACKGROUND_FOLD = 0
"""Its writers are never trained on: the model would tell them apart better than it does strangers."""
FEWEST_WRITERS = 4


@dataclass(frozen=True)
class Training:
    parts: tuple[str, ...] = PARTS
    seed: int = 0
    steps: int = 14_000
    batch: int = 128


def train(
    corpora: Sequence[Path], out: Path, work: Path, training: Training, progress: Progress = silent
) -> list[InputError]:
    """Writes the parts into `out`, named as in the resources, and returns why any page was skipped.

    `work` keeps the pages' ink and the network's checkpoint, from which the same call resumes.
    """
    if unknown := sorted(set(training.parts) - set(PARTS)):
        raise InputError(f"There is no part '{unknown[0]}'; choose from {', '.join(PARTS)}")
    if "model" in training.parts and not (find_spec("torch") and find_spec("onnx")):
        raise InputError("Training the model needs PyTorch and ONNX: install SameHand with its extra 'train'")
    listed = read_corpora(corpora)
    make_folder(out / MODEL_FOLDER)
    make_folder(work, private=True)

    results = list(in_parallel(partial(_readable, work), listed, "Reading pages", progress))
    pages = [page for page in results if isinstance(page, CorpusPage)]
    fitting = [page for page in pages if page.fold != BACKGROUND_FOLD]
    if (count := len(by_writer(fitting))) < FEWEST_WRITERS:
        raise InputError(f"Training needs at least {FEWEST_WRITERS} writers outside fold 0, not {count}")

    if "reading" in training.parts:
        fit_reading(fitting, out, training.seed, work, progress)
    if "codebook" in training.parts:
        fit_codebook(fitting, out / CODEBOOK.name, training.seed, work, progress)
    if "forms" in training.parts:
        background = by_writer([page for page in pages if page.fold == BACKGROUND_FOLD])
        inks = {name: [read_ink(page, work) for page in own] for name, own in background.items()}
        fit_background_forms(inks, out / BACKGROUND_PATH.name)
    if "model" in training.parts:
        _fit_model(fitting, work, training, progress).save(out / MODEL_FOLDER)
    return [error for error in results if isinstance(error, InputError)]


def _fit_model(pages: Sequence[CorpusPage], work: Path, training: Training, progress: Progress) -> Model:
    from samehand.training.model.optimise import train_network

    read = in_parallel(
        partial(read_writer, cache=work), list(by_writer(pages).values()), "Preparing lines", progress
    )
    writers = [writer for writer in read if isinstance(writer, Writer)]
    if len(writers) < FEWEST_WRITERS:
        raise InputError(f"Only {len(writers)} writers have lines of handwriting to train on")
    batches = Batches(writers, training.batch, training.seed)
    network = Network(
        train_network(batches, training.steps, checkpoint_path(work, pages, training), progress)
    )
    extractor = Extractor(network, fit_vocabularies(writers, training.seed))
    return Model(extractor, fit_projections(extractor, writers, training.seed, progress))


def checkpoint_path(work: Path, pages: Sequence[CorpusPage], training: Training) -> Path:
    """Other pages or settings start a run of their own."""
    run = (
        [(page.corpus, page.writer, page.name) for page in pages],
        training.seed,
        training.steps,
        training.batch,
    )
    return work / f"network-{hashlib.sha256(repr(run).encode()).hexdigest()[:12]}.pt"


def _readable(work: Path, page: CorpusPage) -> CorpusPage:
    if not read_ink(page, work).lines:
        raise InputError(f"{page.path}: no handwriting found")
    return page
