"""The examiner's corrections to the page that one side shows, each as a step that can be undone."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from samehand.cases.case import CasePage
from samehand.cases.records import Role
from samehand.ink.editing import carry_edits, colour_at
from samehand.ink.values import Box, Edits, Polygon
from samehand_app.window.controllers.results import Results
from samehand_app.window.pages.drawn_page import DrawnPage


class Corrections:
    def __init__(self, results: Results, role: Role) -> None:
        self._results, self._state, self._role = results, results.state, role

    @property
    def page(self) -> CasePage | None:
        return self._state.shown(self._role)

    @property
    def sheet(self) -> DrawnPage | None:
        """What the view shows, unless it still shows another page or another turn of this one."""
        sheet, page = self._results.sheets.get(self._role), self.page
        return sheet if sheet and page and sheet.shows(page) else None

    @property
    def edits(self) -> Edits:
        return self.page.edits if self.page else Edits()

    @property
    def boxes(self) -> tuple[Box, ...]:
        if self.edits.line_boxes is not None:
            return self.edits.line_boxes
        return tuple(line.box for line in self.sheet.reading.ink.lines) if self.sheet else ()

    def edit(self, text: str, *, continues: bool = False, **changes: Any) -> None:
        if page := self.page:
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
        colour = colour_at(self.sheet.reading.page, x, y) if self.sheet else None
        if colour is None:
            self.tell("There is no stroke there to take a colour from.")
        else:
            self.edit_ink("Pick ink by colour", colour=colour)

    def tell(self, message: str) -> None:
        self._state.told.emit(message)

    def reset(self) -> None:
        if page := self.page:
            self._state.change("Reset corrections", self._state.case.with_edits(page.id, Edits()))

    def turn_by(self, degrees: float) -> None:
        self.reframe("Turn page", self.edits.turn + degrees, self.edits.dpi)

    def reframe(self, text: str, turn: float, dpi: float | None) -> None:
        """Turn the page or set its resolution. Outlines and boxes stay on the ink that they were drawn on."""
        page, sheet = self.page, self._results.sheets.get(self._role)
        if page and sheet and sheet.source.id == page.id:
            edits = carry_edits(page.edits, sheet.reading.page, 180 - (180 - turn) % 360, dpi)
            self._state.change(text, self._state.case.with_edits(page.id, edits))
