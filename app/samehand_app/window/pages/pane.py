"""One side of the comparison: its page, or an invitation to open one."""

from collections.abc import Iterable

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QComboBox, QFrame, QHBoxLayout, QLabel, QToolButton, QVBoxLayout

from samehand.cases.bench_records import Observation
from samehand.cases.items import CaseItem, CasePage
from samehand.cases.records import Role
from samehand.ink.anchoring import on_page
from samehand.ink.values import Box
from samehand_app.presentation.colours import ON_PAPER
from samehand_app.window import dialogs
from samehand_app.window.controllers.corrections import Corrections
from samehand_app.window.controllers.results import Results
from samehand_app.window.controllers.worker import Worker
from samehand_app.window.pages.amounts import Amounts
from samehand_app.window.pages.drawn_page import DrawnPage
from samehand_app.window.pages.ink_overlays import TINTS, overlays_of
from samehand_app.window.pages.mark_overlay import MarkOverlay, PlacedMark, marks_on
from samehand_app.window.pages.notices import Notices
from samehand_app.window.pages.overlays import Overlay
from samehand_app.window.pages.page_view import Tool
from samehand_app.window.pages.scan_view import ScanView
from samehand_app.window.pages.tools.catalogue import ToolKind
from samehand_app.window.pages.tools.marks import MARKS, marks_of
from samehand_app.window.widgets import icons, theme
from samehand_app.window.widgets.drops import DropTarget

_LEGIBLE, _NOTICES_SHARE = 0.6, 0.17
_INVITATIONS = {
    "questioned": ("The writing in doubt", "Drop its scan, photo or PDF here.", "Open questioned…"),
    "known": (
        "Samples of the known writer",
        "Drop scans here, or a folder with a folder for each writer.",
        "Open known…",
    ),
}


class Pane(DropTarget):
    open_wanted = Signal()
    closed_in = Signal(float)
    """The view has gone to a box that was asked for, at this zoom."""
    page_changed = Signal()
    """The view has another picture."""
    _BUTTON = "add"

    def __init__(self, results: Results, viewer: Worker, role: Role, slot: int | None = None) -> None:
        super().__init__()
        self.role, self._results = role, results
        self.corrections = Corrections(results, role if slot is None else slot)
        self.view = ScanView(f"{role.capitalize()} page", viewer)
        self.title = theme.label(role.capitalize(), "figure", wrap=False)
        self.pages = QComboBox()
        self.pages.setAccessibleName(f"{role.capitalize()} page on show")
        self.pages.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.add = QToolButton()
        self.add.setAccessibleName(f"Open another {role} scan")
        self.add.setToolTip(self.add.accessibleName())
        self.notices = Notices()
        self.amounts = Amounts(results, self.corrections, role)
        self.open_button = dialogs.button(_INVITATIONS[role][2], self.open_wanted.emit, primary=True)
        self._emblem = QLabel()
        self._listed: list[tuple[str, int]] = []
        self._empty = self._invitation()
        self._drawn_page: DrawnPage | None = None
        self._tinted, self._active = True, False
        self._guests: dict[tuple[int, str], Overlay] = {}
        self._awaited: tuple[int, Box | Observation] | None = None
        self._marked: tuple[object, list[PlacedMark]] = None, []
        self._lay_out()
        self.add.clicked.connect(self.open_wanted)
        self.pages.activated.connect(self._turn_to)
        self.view.clicked.connect(self._choose_mark)
        self.view.delete_wanted.connect(self._remove_mark)
        results.bench.changed.connect(self._show_bench)
        results.changed.connect(self._refresh)
        results.state.opened.connect(lambda: self._draw(None, None))
        theme.on_change(self._restyle)
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.notices.set_room(round(_NOTICES_SHARE * self.height()))

    def use_tool(self, kind: ToolKind) -> None:
        self.view.set_tool(kind.make(self.view, self.corrections))

    def set_overlay(self, page_id: int, name: str, overlay: Overlay | None) -> None:
        """An overlay from elsewhere, to be drawn whenever that page is on show."""
        self._guests.pop((page_id, name), None)
        if overlay:
            self._guests[page_id, name] = overlay
        if self._drawn_page and self._drawn_page.source.id == page_id:
            self.view.set_overlay(name, overlay)

    def set_active(self, active: bool) -> None:
        """The side that the Page menu acts on has its name underlined."""
        if active != self._active:
            self._active = active
            self._restyle()

    def set_tinted(self, tinted: bool) -> None:
        self._tinted = tinted
        self._refresh()

    def look_at(self, page_id: int, box: Box | Observation) -> None:
        """Turn to a page, and close in on a box once the page is there."""
        self._awaited = page_id, box
        self._show(page_id)
        self._refresh()

    def turn_leaf(self, by: int) -> None:
        if self._listed:
            self._show(self._listed[(self.pages.currentIndex() + by) % len(self._listed)][1])

    def _show(self, page_id: int) -> None:
        self._results.state.show(page_id)

    def _choose_mark(self, point: QPointF) -> None:
        under = marks_of(self.view).under(point, self.view.to_screen())
        self._results.bench.choose(under.observation.id if under else 0)

    def _remove_mark(self) -> None:
        marks = marks_of(self.view)
        if type(self.view.tool) is Tool and any(each.observation.id == marks.chosen for each in marks.marks):
            self._results.bench.remove()

    def _show_bench(self) -> None:
        if drawn := self._drawn_page:
            bench, case, shown = (
                self._results.bench,
                self._results.state.case,
                self._results.state.observations,
            )
            key = drawn, case.pages
            self._marked = (
                key,
                marks_on(case, shown, drawn, self._marked[1] if key == self._marked[0] else []),
            )
            chosen, self.view.adjustments = bench.chosen, bench.adjustments(drawn.source.image)
            self.view.set_overlay(MARKS, MarkOverlay(self._marked[1], chosen.id if chosen else 0), 20)

    def _invitation(self) -> QFrame:
        frame = QFrame()
        frame.setProperty("kind", "empty")
        title, advice, _ = _INVITATIONS[self.role]
        layout = QVBoxLayout(frame)
        layout.setSpacing(8)
        layout.addStretch()
        for text in (self._emblem, theme.label(title, "title"), theme.label(advice, "muted")):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
            layout.addWidget(text)
        layout.addSpacing(8)
        layout.addWidget(self.open_button, alignment=Qt.AlignmentFlag.AlignCenter)
        layout.addStretch()
        return frame

    def _lay_out(self) -> None:
        header = QHBoxLayout()
        header.setContentsMargins(10, 4, 6, 6)
        header.setSpacing(8)
        header.addWidget(self.title)
        header.addWidget(self.pages, 1)
        header.addWidget(self.add)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addLayout(header)
        layout.addWidget(self._empty, 1)
        layout.addWidget(self.view, 1)
        layout.addWidget(self.notices)
        layout.addWidget(self.amounts)

    def _restyle(self) -> None:
        colour = getattr(theme.colours(), self.role)
        line = "underline" if self._active else "none"
        self.title.setStyleSheet(f"color: {colour}; text-decoration: {line}")
        self._emblem.setPixmap(icons.drawing("page", colour, 56))
        self.add.setIcon(icons.icon(self._BUTTON))

    def _turn_to(self) -> None:
        self._show(self._listed[self.pages.currentIndex()][1])

    def _refresh(self) -> None:
        page, drawn = self.corrections.page, self.corrections.drawn
        for part in (self.pages, self.add, self.view):
            part.setVisible(page is not None)
        self.amounts.setVisible(page is not None and not isinstance(self, BesidePane))
        if page and self.open_button is self.window().focusWidget():
            self.view.setFocus()
        self._empty.setVisible(page is None)
        self._list_pages(page)
        turning = page and self._drawn_page and self._drawn_page.source.id == page.id and not drawn
        if not turning:
            self._draw(page, drawn)
        self.notices.set_notices(
            _notices(item, page, self._drawn_page) if page and (item := self.corrections.item) else ()
        )

    def _list_pages(self, shown: CasePage | None) -> None:
        state = self._results.state
        side = state.comparison.side(self.role)
        self.title.setText("Questioned" if side.id and not side.is_writer else self.role.capitalize())
        self._offer(state.pages_on(self.role), shown)

    def _offer(self, pages: Iterable[CasePage], shown: CasePage | None) -> None:
        entries = [(self._name(self._results.state.case.item_of(page.id), page), page.id) for page in pages]
        with QSignalBlocker(self.pages):
            if entries != self._listed:
                self._listed = entries
                self.pages.clear()
                self.pages.addItems([name for name, _ in entries])
            self.pages.setCurrentIndex([key for _, key in entries].index(shown.id) if shown else -1)

    def _name(self, item: CaseItem, page: CasePage) -> str:
        writer = f"{self._results.state.case.sides[item.writer].name}: " if item.writer else ""
        return (
            writer
            + item.label
            + f" ({item.pages.index(page) + 1} of {len(item.pages)})" * (len(item.pages) > 1)
        )

    def _draw(self, page: CasePage | None, drawn: DrawnPage | None) -> None:
        self._drawn_page = drawn
        self.view.overlays.clear()
        self.view.close_up.set_page(drawn)
        if self.view.picture is not (picture := drawn.picture if drawn else None):
            lines = drawn.reading.ink.lines if drawn else ()
            self.view.top = min((line.box.y for line in lines), default=0)
            self.view.set_picture(picture)
            self.page_changed.emit()
        if not (page and drawn):
            self._marked = None, []
            return
        self._show_bench()
        whole, kept = self._results.inks.get(drawn.source, (drawn.reading.ink,) * 2)
        for level, (name, overlay) in enumerate(
            overlays_of(drawn, self.corrections.edits, whole, kept, getattr(ON_PAPER, self.role)).items()
        ):
            if self._tinted or name not in TINTS:
                self.view.set_overlay(name, overlay, level)
        for (page_id, name), overlay in self._guests.items():
            if page_id == page.id:
                self.view.set_overlay(name, overlay)
        if self._awaited and self._awaited[0] == page.id:
            if isinstance(box := self._awaited[1], Box):
                self.view.look_at(box)
            else:
                box = Box.of_points(np.array(on_page(box.points, drawn.reading.page)))
                fitting = 0.8 * self.view.zoom_to_fit(QRectF(*box))
                self.view.look_at(box, min(max(self.view.zoom, _LEGIBLE), fitting))
            self._awaited = None
            self.closed_in.emit(self.view.zoom)


class BesidePane(Pane):
    """Any page of the case, looked at beside the open question's. It takes no part in the finding."""

    _BUTTON = "close"

    def __init__(self, results: Results, viewer: Worker, slot: int) -> None:
        self._slot = slot
        super().__init__(results, viewer, "known", slot)
        self.setAcceptDrops(False)
        self.view.setAccessibleName("A page beside the others")
        self.add.setAccessibleName("Close this page")
        self.add.setToolTip(self.add.accessibleName())
        self.open_wanted.connect(lambda: self._show(0))

    def _show(self, page_id: int) -> None:
        self._results.state.show_beside(page_id, self._slot)

    def _list_pages(self, shown: CasePage | None) -> None:
        case = self._results.state.case
        if shown and (role := case.item_of(shown.id).role) != self.role:
            self.role = role
            self._restyle()
        self.title.setText(self.role.capitalize())
        self._offer(case.pages if shown else (), shown)


def _notices(item: CaseItem, page: CasePage, drawn: DrawnPage | None) -> tuple[str, ...]:
    notices: tuple[str, ...] = () if item.used else ("This item is switched out: it is not compared.",)
    if page.edits.colour:
        notices += ("Only ink of the picked colour is used.",)
    return notices + (drawn.reading.ink.doubts + drawn.reading.ink.warnings if drawn else ())
