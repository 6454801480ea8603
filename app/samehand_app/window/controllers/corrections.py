"""The examiner's corrections to the page that one side shows, each as a step that can be undone."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from samehand.cases.items import UNEDITED, CaseItem, CasePage
from samehand.ink.anchoring import anchored, in_scan, placed, turn_of
from samehand.ink.editing import STEEPEST_BOXES, colour_at
from samehand.ink.values import Box, Edits, Polygon
from samehand.measurement.values import Kind
from samehand_app.window.controllers.results import Results
from samehand_app.window.controllers.state import Slot
from samehand_app.window.pages.drawn_page import DrawnPage


class Corrections:
    def __init__(self, results: Results, role: Slot) -> None:
        self._results, self._state, self._role = results, results.state, role
        self.bench = results.bench

    @property
    def page(self) -> CasePage | None:
        return self._state.shown(self._role)

    @property
    def drawn(self) -> DrawnPage | None:
        """What the view shows, unless it still shows another page or another turn of this one."""
        drawn, page = self._results.drawn_pages.get(self._role), self.page
        return drawn if drawn and page and drawn.shows(page) else None

    @property
    def item(self) -> CaseItem | None:
        return self._state.case.item_of(page.id) if (page := self.page) else None

    @property
    def edits(self) -> Edits:
        """In the pixels of the view. Until that shows the page, only the edits that have no place."""
        page, drawn = self.page, self.drawn
        if page and drawn:
            return placed(page.edits, drawn.reading.page)
        stored = page.edits if page else UNEDITED
        return Edits(dpi=stored.dpi, colour=stored.colour, characters=stored.characters)

    @property
    def turn(self) -> float:
        """Degrees clockwise, on top of the automatic orientation."""
        return turn_of(page.edits, self._automatic() or 0.0) if (page := self.page) else 0.0

    @property
    def boxes(self) -> tuple[Box, ...]:
        if self.edits.line_boxes is not None:
            return self.edits.line_boxes
        return tuple(line.box for line in self.drawn.reading.ink.lines) if self.drawn else ()

    def edit(self, text: str, *, continues: bool = False, **changes: Any) -> None:
        """Change fields of `edits`. The case keeps them in the scan's own coordinates."""
        page, drawn = self.page, self.drawn
        if page and drawn:
            stored = anchored(replace(self.edits, **changes), drawn.reading.page)
            changes = {name: getattr(stored, name) for name in changes}
        if page and (drawn or changes.keys() <= {"colour", "characters"}):
            case = self._state.case.with_edits(page.id, replace(page.edits, **changes))
            self._state.change(text, case, continues=continues)

    def edit_ink(self, text: str, *, continues: bool = False, **changes: Any) -> None:
        """An edit that changes which ink is used, so that a count typed before it no longer holds."""
        if replace(self.edits, **changes) == self.edits:
            return
        if self.edits.characters is not None:
            self._state.told.emit("The ink has changed, so its characters are estimated again.")
        self.edit(text, continues=continues, characters=None, **changes)

    def set_boxes(self, text: str, boxes: Iterable[Box], *, continues: bool = False) -> None:
        ordered = sorted(boxes, key=lambda box: (2 * box.y + box.height, box.x))
        self.edit_ink(text, continues=continues, line_boxes=tuple(ordered))

    def exclude(self, outline: Polygon) -> None:
        self.edit_ink("Exclude", exclusions=(*self.edits.exclusions, outline))

    def use_region(self, outline: Polygon) -> None:
        self.edit_ink("Use one region", region=outline)

    def make_item(self, outline: Polygon) -> None:
        """A region of the page becomes an item of its own."""
        if (page := self.page) and (drawn := self.drawn):
            case = self._state.case.with_region(page.id, in_scan(outline, drawn.reading.page))
            self._state.change("New item from a region", case)
            self.tell(f"“{case.items[-1].label}” is a new item. F2 gives it your own label.")

    def set_kind(self, kind: Kind | None) -> None:
        if item := self.item:
            self._state.change("Set the kind of writing", self._state.case.with_item(item.id, kind=kind))

    def restore(self, outline: Polygon) -> None:
        self.edit_ink("Restore ink", restored=(*self.edits.restored, outline))

    def remove(self, outline: Polygon) -> None:
        """Take back the exclusion, region or restoration with this outline."""
        edits = self.edits
        self.edit_ink(
            "Remove outline",
            exclusions=tuple(other for other in edits.exclusions if other != outline),
            restored=tuple(other for other in edits.restored if other != outline),
            region=None if edits.region == outline else edits.region,
        )

    def pick_colour(self, x: float, y: float) -> None:
        colour = colour_at(self.drawn.reading.page, x, y) if self.drawn else None
        if colour is None:
            self.tell("There is no stroke there to take a colour from.")
        else:
            self.edit_ink("Pick ink by colour", colour=colour)

    def tell(self, message: str) -> None:
        self._state.told.emit(message)

    def reset(self) -> None:
        if page := self.page:
            self._state.change("Reset corrections", self._state.case.with_edits(page.id, UNEDITED))

    def turn_by(self, degrees: float) -> None:
        self.reframe("Turn page", self.turn + degrees, self.edits.dpi)

    def reframe(self, text: str, turn: float, dpi: float | None) -> None:
        """Turn the page or set its resolution, in every item that is on it. Outlines stay on their ink."""
        page, automatic, case = self.page, self._automatic(), self._state.case
        if page is None or automatic is None:
            return
        rotation = round((automatic + turn) % 360, 9) if turn % 360 else None
        for each in (each for each in case.pages if each.image == page.image):
            level = abs((turn - turn_of(each.edits, automatic) + 90) % 180 - 90) <= STEEPEST_BOXES
            boxes = each.edits.line_boxes if level else None
            case = case.with_edits(each.id, replace(each.edits, rotation=rotation, dpi=dpi, line_boxes=boxes))
        self._state.change(text, case)

    def _automatic(self) -> float | None:
        """The degrees by which the page is turned without an edit; None until it has been read."""
        page, drawn = self.page, self._results.drawn_pages.get(self._role)
        if not (page and drawn and drawn.source.image == page.image):
            return None
        return frame.rotation if (frame := drawn.reading.page.frame) else 0.0
