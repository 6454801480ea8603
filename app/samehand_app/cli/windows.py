"""What a command must see to on Windows, because the shell and the system do not."""

import ctypes
import glob
from collections.abc import Collection, Iterator
from typing import Any

from samehand.errors import InputError

RUNTIME = ("msvcp140.dll", "msvcp140_1.dll")
"""The networks and the TIFF decoder need these. Neither Windows nor Python brings them; the bundle does."""


def check_runtime() -> None:
    try:
        for library in RUNTIME:
            ctypes.CDLL(library)
    except OSError as error:
        raise InputError(
            "The Microsoft Visual C++ Redistributable (x64) is missing; install it, "
            "or use SameHand's own installer, which includes it"
        ) from error


def with_wildcards_expanded(arguments: list[str], valued: Collection[str] = ()) -> list[str]:
    """As a Unix shell would, but for the values of the options in `valued`, which may be text or patterns."""
    expanded = []
    for before, argument in zip(["", *arguments], arguments, strict=False):
        names_files = before not in valued and not argument.startswith("-")
        expanded += (names_files and _matches(argument)) or [argument]
    return expanded


def valued_options(command: Any) -> Iterator[str]:
    """The options that take a value, of a Click command and all below it."""
    for parameter in command.params:
        if parameter.param_type_name == "option" and not parameter.is_flag:
            yield from parameter.opts
    for below in getattr(command, "commands", {}).values():
        yield from valued_options(below)


def _matches(pattern: str) -> list[str]:
    """Only * and ? are wild, since no name on Windows can hold them. Brackets are common in names."""
    if "*" not in pattern and "?" not in pattern:
        return []
    names = sorted(glob.glob(pattern.replace("[", "[[]")))  # noqa: PTH207
    return [f"./{name}" if name.startswith("-") else name for name in names]
