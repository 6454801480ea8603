"""The two sides next to each other, at one physical scale."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, Signal
from PySide6.QtWidgets import QApplication, QSizePolicy, QSplitter, QWidget

from samehand.cases.records import ROLES, Role
from samehand.ink.values import Box
from samehand_app.window.controllers.results import Results
from samehand_app.window.pages.overlays import Overlay
from samehand_app.window.pages.page_view import PageView
from samehand_app.window.pages.pane import Pane
from samehand_app.window.pages.tools.boxes import BoxTool
from samehand_app.window.pages.tools.catalogue import PAN, ToolKind
from samehand_app.window.panels.evidence.panel import MAP

_LEAST_WIDTH = 0.6


class Panes(QSplitter):
    changed = Signal()
    """The active side, the tool or the tints."""

    def __init__(self, results: Results) -> None:
        super().__init__()
        self._state = results.state
        self.sides: dict[Role, Pane] = {role: Pane(results, role) for role in ROLES}
        self.linked = True
        self.overlays_on = True
        self.tool = PAN
        self._mapped: set[int] = set()
        self._active: Role = "questioned"
        self.setChildrenCollapsible(False)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        for pane in self.sides.values():
            self.addWidget(pane)
            pane.view.zoomed.connect(self._follow_zoom)
            pane.closed_in.connect(self._follow_zoom)
            pane.view.refitted.connect(partial(self._match, pane.view))
            pane.page_changed.connect(partial(self._greet, pane))
        results.state.opened.connect(self._put_tool_away)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._focus_moved)

    @property
    def active(self) -> Pane:
        """The side that the Page menu acts on: the one last touched, if it shows a page."""
        order = (self.sides[self._active], *self.sides.values())
        return next((pane for pane in order if pane.corrections.page), order[0])

    @property
    def tinted(self) -> bool:
        """The map gives blue and amber another meaning, so the ink's own tints make way for it."""
        return not self._mapped

    @property
    def box_tool(self) -> BoxTool | None:
        tool = self.active.view.tool
        return tool if isinstance(tool, BoxTool) else None

    def activate(self, role: Role) -> None:
        self._active = role
        self._mark_active()
        self.changed.emit()

    def focus(self, role: Role) -> None:
        pane = self.sides[role]
        (pane.view if pane.corrections.page else pane.open_button).setFocus()
        self.activate(role)

    def use_tool(self, kind: ToolKind) -> None:
        self.tool = kind
        for pane in self.sides.values():
            pane.use_tool(kind)
        self.active.view.setFocus()
        self.changed.emit()

    def share_equally(self) -> None:
        self.setSizes([self.screen().size().width()] * 2)

    def shows_overlay(self, name: str) -> bool:
        return name not in self.active.view.hidden

    def toggle_overlay(self, name: str) -> None:
        shown = not self.shows_overlay(name)
        for pane in self.sides.values():
            pane.view.show_overlay(name, shown)

    def toggle_overlays(self) -> None:
        """Between the bare pages and the overlays that are switched on."""
        self.overlays_on = not self.overlays_on
        for pane in self.sides.values():
            pane.view.bare = not self.overlays_on
            pane.view.update()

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

    def look_at(self, page_id: int, box: Box) -> None:
        if role := self._state.role_of(page_id):
            self.sides[role].look_at(page_id, box)

    def set_linked(self, linked: bool) -> None:
        self.linked = linked
        if all(view.fitted for view in self._views()):
            self.fit()
        else:
            self._follow_zoom(self.active.view.zoom)

    def fit(self) -> None:
        self._fit(_whole_page)

    def _mark_active(self) -> None:
        for pane in self.sides.values():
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
        return [pane.view for pane in self.sides.values() if pane.view.picture]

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
        for role, pane in self.sides.items():
            if new and pane.isAncestorOf(new):
                self.activate(role)


def _whole_page(view: PageView) -> float:
    return view.zoom_to_fit(view.picture.rect) if view.picture else 1.0


def _readable(view: PageView) -> float:
    """The whole page, unless the view is so low that this wastes much of its width: then the page's width."""
    across = view.zoom_to_fit(QRectF(0, 0, view.picture.rect.width(), 1)) if view.picture else 1.0
    return across if _whole_page(view) < _LEAST_WIDTH * across else _whole_page(view)
