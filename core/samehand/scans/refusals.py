"""Why a scan is not read: it is damaged, unsupported or past a limit. A fault in SameHand is no refusal."""

from collections.abc import Iterator
from contextlib import contextmanager

from PIL.Image import DecompressionBombError

from samehand.errors import InputError

CUT_OFF = "the file is cut off before its end"
DAMAGED = "the file is damaged or cut off"


class Refusal(InputError):
    """Why a scan cannot be read, before the file's name is put in front."""


def unsupported(what: str) -> Refusal:
    return Refusal(f"{what} is unsupported: export the page as PNG")


@contextmanager
def decoding() -> Iterator[None]:
    """Goes round a decoder's calls and nothing else, since decoders meet damage with errors of every type."""
    try:
        yield
    except (Refusal, MemoryError, ImportError):
        raise
    except DecompressionBombError as error:
        raise Refusal("the image is too large: it has far more pixels than the limit") from error
    except Exception as error:
        if isinstance(error, NotImplementedError) or str(error).startswith("Unsupported"):
            raise unsupported("this variant of the format") from error
        raise Refusal(DAMAGED) from error
