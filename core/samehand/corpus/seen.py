"""The pages that the shipped networks and codebook were fitted on, so that no figure is measured on them."""

from functools import cache

from samehand_resources import FOLDER

SEEN_FOLDER = "seen"


@cache
def training_pages() -> frozenset[str]:
    """As `digest_of` names them."""
    return frozenset(
        digest for path in (FOLDER / SEEN_FOLDER).glob("*.txt") for digest in path.read_text().split()
    )
