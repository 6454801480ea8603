"""A measurement, and the item that carries it to the judge. Both can be stored with `msgspec`."""

from typing import Literal, Self, get_args

from msgspec import Struct

Kind = Literal["text", "capitals", "digits", "signature"]
KINDS: tuple[Kind, ...] = get_args(Kind)


class Measurement(Struct, frozen=True, kw_only=True):
    """All that the judge needs of some pages, or of a region of one."""

    method: str
    characters: float
    kind: Kind = "text"
    """As recognised."""
    script: str = "latin"
    """As recognised; "unknown" for a script that has no name here."""
    pages: tuple[tuple[str, int, bytes], ...] = ()

    def brief(self) -> Self:
        """Enough to rank by, and many times smaller. A verdict needs the whole."""
        return self


class Item(Struct, frozen=True):
    """A measured piece of writing."""

    measurement: Measurement
    label: str = ""
    """The examiner's own. Without one, findings name the item by its file."""
    kind: Kind | None = None
    """Overrides the recognised kind."""
