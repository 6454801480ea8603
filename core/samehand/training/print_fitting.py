"""Fit the small network that tells type from handwriting. Needs the `train` extra.

python -m samehand.training.print_fitting CORPUS... --fonts FONT...
"""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from samehand.arrays import Floats, Mask, Pixels
from samehand.corpus import by_writer, read_corpora
from samehand.ink.strokes.cells import grow
from samehand.ink.strokes.clutter import specks
from samehand.ink.strokes.glyphs import Glyphs, describe_glyphs
from samehand.ink.strokes.marks import find_marks
from samehand.ink.strokes.paper import even_out
from samehand.ink.strokes.printed import ROUNDS, WEIGHTS, log_odds
from samehand.ink.strokes.rules import lift_rules
from samehand.ink.strokes.threshold import marked_pixels
from samehand.scans.read import decode, read_scan
from samehand.simulation.synthetic import synthetic_page
from samehand.training.print_samples import SHAPE, handwritten, scanned, typeset

HEADER = 0.12
"""The share of a sheet's height that is skipped, because a printed header may stand there."""
SCRAPS = 12
"""For each writer."""
DRAUGHTSMEN = range(5000, 5050)
"""Synthetic writers of neat block capitals and figures, which the real pages have few of."""
WIDTH = 24
EPOCHS = 14
BATCH = 8
LOSS_OF_WRITING = 2.0
"""Handwriting taken for type costs this many times as much as the reverse."""

Scrap = tuple[Glyphs, Mask]
"""Glyphs, and which of them are type."""


def writings(corpora: Sequence[Path]) -> Iterator[Pixels]:
    """The darkness of one page by each writer outside fold 0, without header and rules, and of neat hands."""
    for own in by_writer(page for page in read_corpora(corpora) if page.fold).values():
        pixels = decode(read_scan(own[-1].path), 1).pixels
        top = int(HEADER * len(pixels))
        darkness = even_out(pixels[top : top + 1400]).darkness
        lift_rules(darkness)
        yield darkness
    for writer in DRAUGHTSMEN:
        yield ~synthetic_page(writer, 0, 130, style="capitals" if writer % 5 else "digits").pixels


def scraps_with(writing: Pixels, fonts: Sequence[Path], random: np.random.Generator) -> Iterator[Scrap]:
    for kind in random.choice(["hand", "type", "both"], SCRAPS, p=[0.5, 0.15, 0.35]):
        blank = np.zeros(SHAPE, np.uint8)
        hand = blank if kind == "type" else handwritten(writing, random)
        text = blank if kind == "hand" else typeset(fonts, random)
        if kind == "both":
            # The writing follows a label, fills a gap in the text, or stands below it, as on a form.
            x, y, gap = random.integers(150, 700), random.integers(90, 250), random.integers(200, 600)
            filled = (np.s_[:, x:], np.s_[:, x : x + gap], np.s_[:, x : x + gap], np.s_[y:])[
                random.integers(4)
            ]
            text[filled], blank[filled] = 0, hand[filled]
            hand = blank
        darkness, bitonal = scanned(np.maximum(hand, text), random)
        marks = find_marks(marked_pixels(darkness, bitonal), darkness)
        if glyphs := describe_glyphs(marks, darkness, ~specks(marks)):
            yield glyphs, marks.mean(grow(text > 40, 2).ravel()[marks.at])[glyphs.mark] > 0.7


def fit(scraps: Sequence[Scrap], seed: int) -> dict[str, Floats]:
    import torch

    torch.manual_seed(seed)
    torch.set_num_threads(1)
    random = np.random.default_rng(seed)
    matrices = {
        "own": (scraps[0][0].own.shape[1], WIDTH),
        "pair": (ROUNDS, scraps[0][0].pair.shape[2], WIDTH),
        **dict.fromkeys(("speaker", "hearer", "update"), (ROUNDS, WIDTH, WIDTH)),
    }
    weights = {name: torch.randn(shape) * 0.7 / shape[-2] ** 0.5 for name, shape in matrices.items()}
    weights |= {"own_bias": torch.zeros(WIDTH), "bias": torch.zeros(ROUNDS, WIDTH)}
    weights |= {"out": torch.randn(WIDTH) / WIDTH, "out_bias": torch.zeros(1)}
    optimiser = torch.optim.AdamW([value.requires_grad_() for value in weights.values()], weight_decay=0.05)
    batches = -(-len(scraps) // BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, total_steps=EPOCHS * batches)
    for _ in range(EPOCHS):
        for batch in np.array_split(random.permutation(len(scraps)), batches):
            glyphs, labels = zip(*(scraps[index] for index in batch), strict=True)
            starts = np.cumsum([0, *map(len, labels)])
            own, neighbour, present, pair, typed = (
                torch.from_numpy(np.concatenate(arrays))
                for arrays in (
                    [each.own for each in glyphs],
                    [each.neighbour + start for each, start in zip(glyphs, starts, strict=False)],
                    [each.present for each in glyphs],
                    [each.pair for each in glyphs],
                    labels,
                )
            )
            odds = log_odds(weights, own + 0.05 * torch.randn_like(own), neighbour, present, pair)
            cost = torch.where(typed, 1.0, LOSS_OF_WRITING)
            loss = torch.nn.functional.binary_cross_entropy_with_logits(odds, typed.float(), cost)
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            optimiser.step()
            schedule.step()
    return {name: value.detach().numpy() for name, value in weights.items()}


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Fit the network that tells type from handwriting.")
    parser.add_argument("corpora", nargs="+", type=Path, help="folders of writers, scanned at 300 dpi")
    parser.add_argument("--fonts", nargs="+", type=Path, required=True, help="TrueType files")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    given = parser.parse_args(arguments)
    random = np.random.default_rng(given.seed)
    fonts = sorted(given.fonts, key=lambda font: font.name)
    scraps = [scrap for writing in writings(given.corpora) for scrap in scraps_with(writing, fonts, random)]
    np.savez(given.out, allow_pickle=False, **fit(scraps, given.seed))


if __name__ == "__main__":
    main()
