"""Lays out the benchmarks' scans: `python -m tests.benchmarks.inputs CORPUS FOLDER`.

Each size gets a folder, whose first two scans are one writer's. Each batch gets `writers`, a corpus, and the
same pages as a `gallery` of each writer's first page and the `questioned` rest.
"""

import shutil
import sys
from itertools import groupby
from pathlib import Path

from PIL import Image

from samehand.corpus import read_corpus
from samehand.scans.folders import scans_below

PAGES = 20
SNIPPET = 0, 0, 1200, 300
"""Half of two lines, or about 40 characters."""
A3_AT_1200 = 14031, 19843
USUAL_WRITERS = 24
"""With two pages each. All of `iam` is ten times as many pages."""


def writers_of(folder):
    pages = read_corpus(folder)
    return [[page.path for page in own] for _, own in groupby(pages, lambda page: page.writer)]


def sample(folder):
    """Two pages of one writer, then pages from all over the set. Bitonal pages would flatter the time."""
    writers = [[path for path in paths if path.suffix != ".tif"] for paths in writers_of(folder)]
    pair = next(paths for paths in writers if len(paths) > 1)[:2]
    others = [paths[0] for paths in writers if paths and paths[0] not in pair]
    return pair + others[:: max(1, len(others) // PAGES)][: PAGES - 2]


def place(paths, folder):
    folder.mkdir(parents=True, exist_ok=True)
    for number, path in enumerate(paths):
        shutil.copyfile(path, folder / f"{number:03}-{path.name}")


def make_snippets(pair, folder):
    folder.mkdir()
    for number, path in enumerate(pair):
        Image.open(path).crop(SNIPPET).save(folder / f"{number}.png", dpi=(300, 300))


def make_large(pair, folder):
    """Colour sheets enlarged four times on A3: a PNG, which must be decoded whole, and a TIFF."""
    folder.mkdir()
    formats = {"0.png": {"compress_level": 1}, "1.tif": {"compression": "tiff_lzw"}}
    for path, (name, options) in zip(pair, formats.items(), strict=True):
        writing = Image.open(path).convert("RGB")
        sheet = Image.new(
            "RGB", [-(-side // 4) for side in A3_AT_1200], writing.resize((1, 1)).getpixel((0, 0))
        )
        sheet.paste(writing, (400, 600))
        sheet.resize(A3_AT_1200, Image.Resampling.BILINEAR).save(folder / name, dpi=(1200, 1200), **options)


def make_batch(writers, folder):
    for paths in writers:
        place(paths, folder / "writers" / paths[0].parent.name)
        place(paths[:1], folder / "gallery" / paths[0].parent.name)
    place([path for paths in writers for path in paths[1:]], folder / "questioned")


def main(corpus, folder):
    for name in ("csafe", "iam", "copiste"):
        place(sample(corpus / name), folder / name)
    place(scans_below(corpus / "peraire" / "peraire"), folder / "squared")
    make_snippets(scans_below(folder / "iam")[:2], folder / "snippet")
    make_large(scans_below(folder / "copiste")[:2], folder / "A3")
    writers = writers_of(corpus / "iam")
    pairs = [paths[:2] for paths in writers if len(paths) > 1]
    make_batch(pairs[:USUAL_WRITERS], folder / "usual")
    make_batch(pairs[-USUAL_WRITERS:], folder / "unseen")
    make_batch(writers, folder / "tenfold")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
