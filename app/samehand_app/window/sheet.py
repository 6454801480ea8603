"""A page of the case, read and made ready to draw."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

from samehand.cases.case import CasePage
from samehand.cases.reader import Reader
from samehand.ink.values import Box, Page, Reading, Strokes
from samehand_app.window.overlays import line_masks
from samehand_app.window.picture import Picture, picture_of

_pictures: WeakKeyDictionary[Page, Picture] = WeakKeyDictionary()
_set_aside: WeakKeyDictionary[Strokes, tuple[tuple[Picture, Box], ...]] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Sheet:
    source: CasePage
    reading: Reading
    picture: Picture
    set_aside: tuple[tuple[Picture, Box], ...]

    def shows(self, page: CasePage) -> bool:
        """Whether this is the same image in the same frame, so that a place on it is a place on `page`."""
        source = self.source
        frames = [(each.id, each.scan, each.edits.turn, each.edits.dpi) for each in (source, page)]
        return frames[0] == frames[1]


def sheet_of(source: CasePage, reader: Reader) -> Sheet:
    """For the worker. An edit that leaves the page or its strokes alone reuses their pictures."""
    reading = reader.reading(source)
    page, strokes = reading.page, reading.strokes
    if page not in _pictures:
        _pictures[page] = picture_of(page.pixels)
    if strokes not in _set_aside:
        height, width = reading.ink.shape
        marks = strokes.set_aside
        _set_aside[strokes] = ((picture_of(marks), Box(0, 0, width, height)),) if marks.any() else ()
    line_masks(reading.ink.lines)
    return Sheet(source, reading, _pictures[page], _set_aside[strokes])
