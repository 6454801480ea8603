"""`python -m samehand.studies.reading CORPUS...` fits the shipped resources again, on folds 1 to 4."""

import argparse
from pathlib import Path

from samehand.studies.corpus import read_corpus
from samehand.studies.reading.fit import fit_reading
from samehand_resources import FOLDER

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, nargs="+")
    parser.add_argument("--cache", type=Path, help="a folder that keeps the pages' ink")
    arguments = parser.parse_args()
    pages = [page for corpus in arguments.corpora for page in read_corpus(corpus) if page.fold != 0]
    fit_reading(pages, FOLDER, cache=arguments.cache)
