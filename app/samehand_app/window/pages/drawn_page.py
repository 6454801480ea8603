"""A page of the case, read and made ready to draw."""

from dataclasses import dataclass

from samehand.cases.items import CasePage
from samehand.cases.reader import Reader
from samehand.cases.set_aside import by_class
from samehand.ink.values import Box, Page, Reading, Strokes
from samehand.remembered import remembered
from samehand_app.window.pages.overlays import line_masks
from samehand_app.window.pages.picture import Picture, picture_of


@dataclass(frozen=True, eq=False)
class DrawnPage:
    source: CasePage
    reading: Reading
    picture: Picture
    set_aside: dict[str, tuple[Picture, Box]]
    """By class."""

    @property
    def negative(self) -> bool:
        """Whether the scan is light on dark, which the page shows the other way round."""
        frame = self.reading.page.frame
        return frame is not None and frame.negative

    def shows(self, page: CasePage) -> bool:
        """Whether this is the same image in the same frame, so that a place on it is a place on `page`."""
        return self.source.frame == page.frame


def drawn_page(source: CasePage, reader: Reader) -> DrawnPage:
    """For the worker. An edit that leaves the page or its strokes alone reuses their pictures."""
    reading = reader.reading(source)
    line_masks(reading.ink.lines)
    return DrawnPage(source, reading, _page_picture(reading.page), _set_aside(reading.strokes))


@remembered
def _page_picture(page: Page) -> Picture:
    return picture_of(page.pixels)


@remembered
def _set_aside(strokes: Strokes) -> dict[str, tuple[Picture, Box]]:
    return {name: (picture_of(mask), box) for name, box, mask in by_class(strokes)}
