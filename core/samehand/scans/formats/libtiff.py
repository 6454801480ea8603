"""Hearing the errors that Pillow's libtiff would print and then carry on after, with made-up pixels."""

import ctypes
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from PIL import _imaging

_heard = threading.local()


def _hear(function: bytes | None, message: bytes, arguments: int) -> None:
    if function and b"Decode" in function and hasattr(_heard, "errors"):
        _heard.errors.append(function.decode(errors="replace"))


_handler = ctypes.CFUNCTYPE(None, ctypes.c_char_p, ctypes.c_char_p, ctypes.c_void_p)(_hear)
with suppress(AttributeError, OSError):  # On Windows libtiff is linked in, and hides its functions.
    ctypes.CDLL(_imaging.__file__).TIFFSetErrorHandler(_handler)


@contextmanager
def decoding_errors() -> Iterator[list[str]]:
    """Gathers the names of the decoders that meet bad data on this thread meanwhile."""
    errors: list[str] = []
    _heard.errors = errors
    try:
        yield errors
    finally:
        del _heard.errors
