"""What is too large to read, and what is large enough to decode smaller."""

from contextlib import AbstractContextManager, nullcontext
from threading import RLock

from samehand.scans.refusals import DAMAGED, Refusal

MAX_BYTES = 2_000_000_000
"""Holds A3 at 1200 dpi in 48-bit colour, uncompressed."""
MAX_PIXELS = 320_000_000
"""A3 at 1200 dpi is 278 million, and a scanner's glass is a little larger than its sheet."""
MAX_SIDE = 65_535
MAX_PAGES = 1000

DECODED_PIXELS = 40_000_000
"""An image is halved until it has at most so many pixels. A4 at 600 dpi stays as it is."""
HUGE_PIXELS = 150_000_000
"""Two larger images, held whole at once, would take over 2 GB with the rest of the program."""
_huge = RLock()


def check_bytes(size: int) -> None:
    if not size:
        raise Refusal("the file is empty")
    if size > MAX_BYTES:
        raise Refusal(f"the file is larger than the limit of {MAX_BYTES / 1e9:g} GB")


def check_size(width: int, height: int) -> None:
    if min(width, height) < 1:
        raise Refusal(DAMAGED)
    if width * height > MAX_PIXELS or max(width, height) > MAX_SIDE:
        raise Refusal(
            f"the image is too large: {width:,} x {height:,} pixels, where the limit is "
            f"{MAX_PIXELS // 10**6} million pixels and {MAX_SIDE:,} a side"
        )


def check_pages(pages: int) -> None:
    if not pages:
        raise Refusal("the file has no pages")
    if pages > MAX_PAGES:
        raise Refusal(f"the file has more pages than the limit of {MAX_PAGES:,}")


def room_for(width: int, height: int) -> AbstractContextManager[object]:
    """Threads that must hold a huge image whole take turns."""
    return _huge if width * height > HUGE_PIXELS else nullcontext()


def reduction_for(width: int, height: int) -> int:
    """A power of two, since those are what JPEG decodes to for free."""
    reduction = 1
    while width * height > DECODED_PIXELS * reduction**2:
        reduction *= 2
    return reduction
