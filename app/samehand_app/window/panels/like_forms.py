"""A letter's like forms in every item, to tick, label and put into a row of the court chart."""

from collections.abc import Sequence
from functools import partial
from statistics import median

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QHideEvent, QImage, QShowEvent
from PySide6.QtWidgets import QLineEdit, QVBoxLayout, QWidget

from samehand.cases.items import CasePage
from samehand.cases.like_forms import (
    SHOWN,
    Example,
    Form,
    Range,
    example_on,
    form_pixels,
    ranges_of,
    searched,
)
from samehand.cases.records import Id
from samehand.ink.values import Box
from samehand.progress import Progress
from samehand_app.presentation.colours import ON_PAPER
from samehand_app.presentation.painting import image_of
from samehand_app.presentation.wording import counted
from samehand_app.window import dialogs
from samehand_app.window.controllers.followed import Followed
from samehand_app.window.controllers.results import Results
from samehand_app.window.controllers.worker import Worker
from samehand_app.window.pages.overlays import Outlines
from samehand_app.window.pages.panes import Panes
from samehand_app.window.panels.form_grid import FormGrid
from samehand_app.window.widgets import theme
from samehand_app.window.widgets.layouts import row

FORMS = "like forms"
"""The name of the overlay, and the workers' topic."""
_HEIGHT, _WIDTHS = 52, (52, 260)
"""Of a tile's picture."""
_FILLING, _LEADING = 0.85, 9
"""Each row has one scale, at which its leading forms usually take this share of a tile."""
_INVITATION = "Press F, and click a letter or drag over a few, such as “th”."
_ADVICE = "The most alike come first. Tick those that are the same letters; double-click one to see its page."


class LikeFormsPanel(QWidget):
    found = Signal()
    """A new example was taken, so the panel should be on show."""

    def __init__(self, results: Results, panes: Panes, viewer: Worker) -> None:
        super().__init__()
        self._results, self._state, self._panes, self._viewer = results, results.state, panes, viewer
        self._search: Followed[list[Range]] = Followed(self, results.worker, FORMS)
        self._example: Example | None = None
        self._most, self._tile = SHOWN, QSize()
        self.grid, self.note = FormGrid(), theme.label(_INVITATION, "muted")
        self.tiles = self.grid.tiles
        self.feature = QLineEdit()
        self.feature.setAccessibleName("The feature that the ticked forms show")
        self.feature.setPlaceholderText("Feature, such as “th”")
        self.feature.setFixedWidth(22 * self.fontMetrics().averageCharWidth())
        self.more = dialogs.button("More", self._ask_for_more)
        self.more.setToolTip("Twice as many forms in each row")
        self.to_chart = dialogs.button("Add to the chart", self._chart, primary=True)
        header = row(self.note, self.more, self.feature, self.to_chart, grow=self.note)
        header.setContentsMargins(10, 6, 10, 0)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(header)
        layout.addWidget(self.grid, 1)
        self.feature.returnPressed.connect(self.to_chart.click)
        self.grid.look_at.connect(lambda form: panes.turn_to(form.page.id, form.box))
        self.tiles.ticks_changed.connect(self._write)
        self._search.changed.connect(self._show)
        results.bench.forms_wanted.connect(self._take_example)
        results.retried.connect(self._search.drop)
        results.changed.connect(self._follow)
        self._write()

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def hideEvent(self, event: QHideEvent) -> None:
        self._search.drop()

    def _take_example(self, page: CasePage, place: Box | tuple[float, float]) -> None:
        reader = self._results.reader
        self._results.worker.submit(
            "example of a form", lambda _: example_on(page, place, reader), self._begin, self._state.told.emit
        )

    def _begin(self, example: Example) -> None:
        self._search.drop()
        self._example, self._most, box = example, SHOWN, example.form.box
        self._tile = QSize(min(max(round(_HEIGHT * box.width / box.height), _WIDTHS[0]), _WIDTHS[1]), _HEIGHT)
        self.tiles.ticked, self.tiles.pictures = {example.form}, {}
        self.grid.set_tile_size(self._tile)
        self.feature.clear()
        self.found.emit()
        self._follow()

    def _ask_for_more(self) -> None:
        self._most *= 2
        self._follow()

    def _follow(self) -> None:
        """The search follows every change, until the example's page is turned, rescaled or removed."""
        case, example = self._state.case, self._example
        frames = {page.id: page.frame for page in case.pages}
        if example and frames.get(example.form.page.id) != example.form.page.frame:
            self._example = example = None
        if example and self.isVisible():
            inputs = example.form, list(searched(case, example.form.page).items()), self._most
            self._search.follow(inputs, partial(ranges_of, case, example, self._results.reader, self._most))
        else:
            self._search.drop()

    def _show(self) -> None:
        ranges, boxes = self._search.result or (), dict[Id, list[Box]]()
        self.tiles.set_ranges(
            ranges, {page.id: item.label for item in self._state.case.items for page in item.pages}
        )
        for form in self.tiles.forms:
            boxes.setdefault(form.page.id, []).append(form.box)
        outlines = {
            page: Outlines(own, ON_PAPER.accent, dashed=True, opacity=0.7) for page, own in boxes.items()
        }
        self._panes.lay_over_all(FORMS, outlines)
        self._write()
        self._fetch_pictures()

    def _ticked(self) -> list[Form]:
        return [form for form in self.tiles.forms if form in self.tiles.ticked]

    def _write(self) -> None:
        ticked, ranges = self._ticked(), self.tiles.ranges
        state = "Searching…" if self._search.awaited else _ADVICE if ranges else _INVITATION
        self.note.setText(self._search.problem or state)
        self.more.setEnabled(any(len(each.forms) == self._most for each in ranges))
        self.to_chart.setEnabled(bool(ticked))
        self.to_chart.setText(
            f"Add {counted(len(ticked), 'form')} to the chart" if ticked else "Add to the chart"
        )

    def _fetch_pictures(self) -> None:
        """Page by page, so that the first rows fill while later scans are still being decoded."""
        for _, forms in self.tiles.ranges:
            if missing := [form for form in forms if form not in self.tiles.pictures]:
                break
        else:
            self._viewer.cancel(FORMS)
            return
        scale = _FILLING * median(_fitting(form.box, self._tile) for form in forms[:_LEADING])
        on_one_page = [form for form in missing if form.page is missing[0].page]
        job = partial(_pictures, on_one_page, self._tile, scale, self.devicePixelRatioF())
        self._viewer.submit(FORMS, job, self._pictured, background=True)

    def _pictured(self, pictures: dict[Form, QImage]) -> None:
        self.tiles.pictures |= pictures
        self.grid.viewport().update()
        self._fetch_pictures()

    def _chart(self) -> None:
        add = partial(self._results.bench.chart_forms, forms=self._ticked())
        if feature := self.feature.text().strip():
            add(feature)
        else:
            dialogs.ask_text(self, "Add to the chart", "The feature of its row, such as “th”", "", add)


def _fitting(box: Box, tile: QSize) -> float:
    return min(tile.width() / box.width, tile.height() / box.height)


def _pictures(
    forms: Sequence[Form], tile: QSize, scale: float, pixel_ratio: float, progress: Progress
) -> dict[Form, QImage]:
    """A form that would not fit its tile at this scale is made smaller."""
    pictures = {}
    for form in forms:
        pixels = form_pixels(form, pixel_ratio * min(scale, _fitting(form.box, tile)))
        pictures[form] = image_of(pixels).copy()
        pictures[form].setDevicePixelRatio(pixel_ratio)
    return pictures
