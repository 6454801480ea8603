"""The errors that are the user's to fix."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

Result = TypeVar("Result")


class InputError(Exception):
    """A file or setting that cannot be used. The message is one line that names it and the cause."""


class OccupiedError(InputError):
    """Writing was refused, because it would have erased what is in that place."""


def or_raise(results: Iterable[Result | InputError]) -> Iterator[Result]:
    """The results of a batch that needs every one of its items."""
    for result in results:
        if isinstance(result, InputError):
            raise result
        yield result
