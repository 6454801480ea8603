"""A fixed page by which to tell, from its ink alone, whether the ink step has changed."""

import hashlib
from functools import cache

from samehand.ink.packing import packed
from samehand.ink.reading import read_page
from samehand.ink.values import Ink
from samehand.networks import shipped_network
from samehand.scans.read import read_scan
from samehand_resources import FOLDER


@cache
def probe_ink() -> Ink:
    return read_page(read_scan(FOLDER / "probe.png")).ink


def networks_digest() -> str:
    return hashlib.sha256(
        "".join(shipped_network(name).digest for name in ("ink", "lines")).encode()
    ).hexdigest()


@cache
def ink_digest() -> str:
    """Names this ink step on this machine, for caches. Another processor may round the probe otherwise."""
    return hashlib.sha256(networks_digest().encode() + packed(probe_ink())).hexdigest()[:12]
