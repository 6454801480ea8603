"""A scan, and one of its images as stored."""

from dataclasses import dataclass, field

from samehand.arrays import Pixels


@dataclass(frozen=True, eq=False)
class Scan:
    """A file as received."""

    name: str
    """The file's name, without its folder."""
    data: bytes = field(repr=False)
    sha256: str
    pages: int


@dataclass(frozen=True, eq=False)
class Raster:
    """One image of a scan: 8 bits deep, opaque, with square pixels and its EXIF rotation applied."""

    file: str
    number: int
    """Counted from 1."""
    pixels: Pixels = field(repr=False)
    dpi: float | None
    """The resolution of `pixels` according to the file, which may be false; None where it gives none."""
    bitonal: bool
    reduction: float = 1.0
    """Stored pixels to one of `pixels`, along a side: above 1 where a large image was decoded smaller."""
    warnings: tuple[str, ...] = ()
