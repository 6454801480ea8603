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
    places: tuple[int, ...] = field(repr=False)
    """Where in the file each page is, in its format's own terms."""
    admitted: bool = False
    """Whether a case holds it already. Damage that leaves a picture is then a warning, not a refusal."""

    @property
    def pages(self) -> int:
        return len(self.places)


@dataclass(frozen=True, eq=False)
class Raster:
    """One image of a scan: 8 bits deep, opaque, with square pixels and its EXIF rotation applied."""

    file: str
    number: int
    """Counted from 1."""
    pixels: Pixels = field(repr=False)
    """Grey unless the image has colour. May be read-only."""
    dpi: float | None
    """The resolution of `pixels` according to the file, which may be false; None where it gives none."""
    bitonal: bool
    reduction: float = 1.0
    """Stored pixels to one of `pixels`, along a side: above 1 where a large image was decoded smaller."""
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Decoded:
    """What a format's decoder gives: 8 bits deep and opaque, but otherwise as stored."""

    pixels: Pixels = field(repr=False)
    density: tuple[float, float] | None = None
    """Stored pixels to an inch, across and down. Figures too small for that give only the pixels' shape."""
    orientation: int = 1
    """The EXIF orientation that is still to be applied."""
    reduction: int = 1
    bitonal: bool = False
    """Whether it is known to be; if not, the pixels may yet show it."""
    warnings: tuple[str, ...] = ()
    damage: str = ""
    """Why some of the pixels are made up, if they are."""
