"""The two sides, and any pages beside them, at one physical scale."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QPoint, QRectF, Qt, Signal
from PySide6.QtWidgets import QApplication, QSizePolicy, QSplitter, QWidget

from samehand.cases.bench_records import Observation
from samehand.cases.records import ROLES, Role
from samehand.ink.values import DPI, Box
from samehand_app.window.controllers.results import Results
from samehand_app.window.controllers.worker import Worker
from samehand_app.window.pages.ink_overlays import TINTS
from samehand_app.window.pages.overlays import Overlay
from samehand_app.window.pages.page_view import PageView
from samehand_app.window.pages.pane import BesidePane, Pane
from samehand_app.window.pages.tools.boxes import BoxTool
from samehand_app.window.pages.tools.catalogue import PAN, ToolKind
from samehand_app.window.panels.evidence.panel import MAP


class Panes(QSplitter):
    changed = Signal()
    """The active side, the tool or the tints."""

    menu_wanted = Signal(QPoint)

    def __init__(self, results: Results, viewer: Worker) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self._results, self._state, self._viewer = results, results.state, viewer
        self.sides: dict[Role, Pane] = {role: Pane(results, viewer, role) for role in ROLES}
        self.beside: dict[int, Pane] = {}
        """By slot. One that has no page is hidden."""
        self.linked = True
        self.overlays_on = True
        self.tool = PAN
        self._mapped: set[int] = set()
        self._laid: dict[str, Mapping[int, Overlay]] = {}
        self._off, self._arranged = set(TINTS), list(self.sides.values())
        self._active = self.sides["questioned"]
        self._rows = QSplitter(self), QSplitter(self)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        for splitter in self, *self._rows:
            splitter.setChildrenCollapsible(False)
        self._rows[1].hide()
        for pane in self.sides.values():
            self._adopt(pane)
        results.state.opened.connect(self._put_tool_away)
        results.changed.connect(self._arrange)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._focus_moved)

    @property
    def all(self) -> list[Pane]:
        return [*self.sides.values(), *self.beside.values()]

    @property
    def active(self) -> Pane:
        """The pane that the Page menu acts on: the one last touched, if it shows a page."""
        order = (self._active, *self.sides.values())
        return next((pane for pane in order if pane.corrections.page), order[1])

    @property
    def tinted(self) -> bool:
        """The ink's own tints make way for the map, which they would hide."""
        return not self._mapped

    @property
    def shows_tints(self) -> bool:
        return self.tinted and self.overlays_on and any(map(self.shows_overlay, TINTS))

    @property
    def box_tool(self) -> BoxTool | None:
        tool = self.active.view.tool
        return tool if isinstance(tool, BoxTool) else None

    def activate(self, pane: Pane) -> None:
        self._active = pane
        self._mark_active()
        self.changed.emit()

    def focus(self, role: Role) -> None:
        pane = self.sides[role]
        (pane.view if pane.corrections.page else pane.open_button).setFocus()
        self.activate(pane)

    def use_tool(self, kind: ToolKind) -> None:
        self.tool = kind
        for pane in self.all:
            pane.use_tool(kind)
        self.active.view.setFocus()
        self._show_overlays()

    def share_equally(self) -> None:
        for splitter in self._rows:
            splitter.setSizes([self.screen().size().width()] * splitter.count())
        self.setSizes([self.height() + self.sides["known"].amounts.height() * 2, self.height()])

    def shows_overlay(self, name: str) -> bool:
        return name not in self._off or name in self.tool.shows

    def toggle_overlay(self, name: str) -> None:
        self._off ^= {name}
        self._show_overlays()

    def toggle_overlays(self) -> None:
        """Between the bare pages and the overlays that are switched on."""
        self.overlays_on = not self.overlays_on
        self._show_overlays()

    def set_overlay(self, page_id: int, name: str, overlay: Overlay | None) -> None:
        for pane in self.sides.values():
            pane.set_overlay(page_id, name, overlay)
        if name == MAP:
            was_tinted = self.tinted
            self._mapped = self._mapped | {page_id} if overlay else self._mapped - {page_id}
            if self.tinted != was_tinted:
                for pane in self.sides.values():
                    pane.set_tinted(self.tinted)
                self.changed.emit()

    def lay_over_all(self, name: str, overlays: Mapping[int, Overlay]) -> None:
        """By page, in whichever pane shows it. They replace all earlier ones of this name."""
        pages, self._laid[name] = {*self._laid.get(name, ()), *overlays}, overlays
        for pane in self.all:
            for page_id in pages:
                pane.set_overlay(page_id, name, overlays.get(page_id))

    def look_at(self, page_id: int, box: Box) -> None:
        if role := self._state.role_of(page_id):
            self.sides[role].look_at(page_id, box)

    def look_at_mark(self, mark: Observation) -> None:
        self.turn_to(mark.page, mark)

    def turn_to(self, page_id: int, place: Box | Observation) -> None:
        """Wherever its page is on show, and else on its own side."""
        pane = next(
            (each for each in self.all if (page := each.corrections.page) and page.id == page_id), None
        )
        if pane is None:
            self._state.show(page_id)
            pane = self.sides[self._state.role_of(page_id) or "questioned"]
        pane.look_at(page_id, place)

    def show_another(self) -> None:
        """Lay the first page that is not on show beside the others."""
        shown, pages = [pane.corrections.page for pane in self.all], self._state.case.pages
        self._state.show_beside(next((page for page in pages if page not in shown), pages[0]).id)

    def show_own_pixels(self) -> None:
        view = self.active.view
        if drawn := view.close_up.drawn:
            view.zoom_by(drawn.reading.page.dpi / DPI / view.devicePixelRatioF() / view.zoom)

    def set_linked(self, linked: bool) -> None:
        self.linked = linked
        if all(view.fitted for view in self._views()):
            self.fit()
        else:
            self._follow_zoom(self.active.view.zoom)

    def fit(self) -> None:
        self._fit(_whole_page)

    def _adopt(self, pane: Pane) -> None:
        self._rows[0].addWidget(pane)
        for name, overlays in self._laid.items():
            for page_id, overlay in overlays.items():
                pane.set_overlay(page_id, name, overlay)
        pane.view.zoomed.connect(self._follow_zoom)
        pane.closed_in.connect(self._follow_zoom)
        pane.view.refitted.connect(partial(self._match, pane.view))
        pane.page_changed.connect(partial(self._greet, pane))
        pane.view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        pane.view.customContextMenuRequested.connect(
            lambda at: self.menu_wanted.emit(pane.view.mapToGlobal(at))
        )
        self._show_overlays()

    def _arrange(self) -> None:
        """Up to three pages in a row, and more in two rows."""
        for slot in self._state.beside.keys() - self.beside.keys():
            self.beside[slot] = BesidePane(self._results, self._viewer, slot)
            self._adopt(self.beside[slot])
        shown = [pane for pane in self.all if pane.corrections.page or pane in self.sides.values()]
        if shown != self._arranged:
            self._arranged, across = shown, 2 if len(shown) in (2, 4) else 3
            for pane in self.beside.values():
                self._rows[pane in shown[across:]].addWidget(pane)
                pane.setVisible(pane in shown)
            self._rows[1].setVisible(len(shown) > across)
            self.share_equally()

    def _show_overlays(self) -> None:
        for pane in self.all:
            pane.view.hidden, pane.view.bare = self._off - set(self.tool.shows), not self.overlays_on
            pane.view.update()
        self.changed.emit()

    def _mark_active(self) -> None:
        for pane in self.all:
            pane.set_active(pane is self.active and pane.corrections.page is not None)

    def _greet(self, pane: Pane) -> None:
        """A side has another page, on which a measurement or selection of the last would mean nothing."""
        pane.use_tool(self.tool)
        self._match(pane.view)
        self._mark_active()

    def _put_tool_away(self) -> None:
        self.use_tool(PAN)

    def _fit(self, zoom_of: Callable[[PageView], float]) -> None:
        zooms = {view: zoom_of(view) for view in self._views()}
        for view, zoom in zooms.items():
            view.fit(min(zooms.values()) if self.linked else zoom)

    def _views(self) -> list[PageView]:
        return [pane.view for pane in self.all if pane.view.picture]

    def _follow_zoom(self, zoom: float) -> None:
        if self.linked:
            for view in self._views():
                view.place(view.centre, zoom)

    def _match(self, fitted: PageView) -> None:
        """A view has just fitted its page: bring it to the other's closer scale, or fit both to one."""
        moved = [view for view in self._views() if view is not fitted and not view.fitted]
        if not fitted.picture:
            return
        if not self.linked:
            fitted.fit(_readable(fitted))
        elif moved and moved[0].zoom > _readable(fitted):
            fitted.fit(moved[0].zoom)
        elif fitted.fitted:
            self._fit(_readable)
        else:
            self._follow_zoom(fitted.zoom)

    def _focus_moved(self, old: QWidget | None, new: QWidget | None) -> None:
        for pane in self.all:
            if new and pane.isAncestorOf(new):
                self.activate(pane)


def _whole_page(view: PageView) -> float:
    return view.zoom_to_fit(view.picture.rect) if view.picture else 1.0


def _readable(view: PageView) -> float:
    """The page's width, so that the writing is as large as it can be."""
    return view.zoom_to_fit(QRectF(0, 0, view.picture.rect.width(), 1)) if view.picture else 1.0
