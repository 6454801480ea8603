"""The court chart: its rows on the left, and its sheets as they print on the right."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, get_args

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QImage, QPixmap, QResizeEvent, QShowEvent
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDoubleSpinBox,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QScrollArea,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from samehand.cases import charts
from samehand.cases.bench_records import Chart, ChartRow, Columns, Observation
from samehand.cases.case import Case
from samehand.cases.items import one_line
from samehand.cases.observations import MM_PER_INCH
from samehand.cases.records import Id
from samehand.progress import Progress
from samehand_app.presentation.court_chart import chart_sheets
from samehand_app.presentation.observation_words import place_of
from samehand_app.report.chart_files import chart_room, write_chart
from samehand_app.window import dialogs
from samehand_app.window.controllers.bench import Bench
from samehand_app.window.controllers.worker import Worker
from samehand_app.window.widgets import theme
from samehand_app.window.widgets.layouts import row

_COLUMNS: tuple[Columns, ...] = get_args(Columns)
_IDS = Qt.ItemDataRole.UserRole
_EMPTY = "Clip a letter or word on a page (K), name its feature under Marks, and press “Add to the chart”."
_MARGIN = 8


class ChartWindow(QDialog):
    def __init__(self, parent: QWidget, bench: Bench, viewer: Worker) -> None:
        super().__init__(parent)
        self._bench, self._state, self._viewer = bench, bench.state, viewer
        self._shown: tuple[object, ...] = ()
        self.setWindowTitle("Court chart")
        self.charts, self.title, self.columns = QComboBox(), QLineEdit(), QComboBox()
        self.charts.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.charts.setAccessibleName("Chart on show")
        self.columns.addItems(["A column for each writer", "A column for each item"])
        self.magnification = QDoubleSpinBox(
            minimum=0.5, maximum=20, singleStep=0.5, decimals=1, suffix=" × life size"
        )
        self.magnification.setKeyboardTracking(False)
        self.rows = QTreeWidget()
        self.rows.setHeaderHidden(True)
        self.rows.setAccessibleName("Rows and their clips")
        self.feature, self.note = QLineEdit(), QLineEdit()
        self.status = theme.label(style="muted")
        self.sheets: list[QLabel] = []
        self.preview = QScrollArea(widgetResizable=True)
        self.preview.setAccessibleName("The chart as it prints")
        self._rest = QTimer(self, singleShot=True, interval=80)
        self._lay_out()
        self._connect()

    @property
    def chart(self) -> Chart | None:
        offered = self._offered()
        return next(
            (each for each in offered if each.id == self._bench.chart), offered[-1] if offered else None
        )

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._rest.start()

    def _lay_out(self) -> None:
        button, side = dialogs.button, QWidget()
        self._row_buttons = [
            button("Up", partial(self._shift, -1)),
            button("Down", partial(self._shift, 1)),
            button("Take out", self._take_out),
        ]
        self._delete = button("Delete", self._delete_chart)
        self._exports = [button(f"Export {kind}…", partial(self._export, kind)) for kind in ("PDF", "PNG")]
        form = QFormLayout(side)
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow(row(self.charts, button("New", self._new), self._delete, grow=self.charts))
        form.addRow("&Title", self.title)
        form.addRow("&Columns", self.columns)
        form.addRow("&Scale", self.magnification)
        form.addRow(self.rows)
        form.addRow("&Feature", self.feature)
        form.addRow("&Note", self.note)
        form.addRow(row(*self._row_buttons))
        side.setFixedWidth(self.fontMetrics().averageCharWidth() * 48)
        desk, self._empty = QWidget(), theme.label(_EMPTY, "muted")
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._desk = QVBoxLayout(desk)
        self._desk.addWidget(self._empty, 9)
        self._desk.addStretch(1)
        self.preview.setWidget(desk)
        self.preview.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.preview.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        middle, layout = QHBoxLayout(), QVBoxLayout(self)
        middle.addWidget(side)
        middle.addWidget(self.preview, 1)
        layout.addLayout(middle, 1)
        layout.addLayout(row(self.status, *self._exports, button("Close", self.close), grow=self.status))
        self.resize(self.screen().availableSize().boundedTo(self.parentWidget().size()) * 0.9)  # type: ignore[union-attr]

    def _connect(self) -> None:
        self._rest.timeout.connect(self._draw)
        self._state.changed.connect(self._refresh)
        self._state.told.connect(self.status.setText)
        self._state.refused.connect(self.status.setText)
        self.charts.activated.connect(lambda index: self._turn_to(self._offered()[index].id))
        self.title.textEdited.connect(lambda text: self._change("Name the chart", title=text))
        self.columns.activated.connect(lambda index: self._change("Set the columns", columns=_COLUMNS[index]))
        self.magnification.valueChanged.connect(
            lambda value: self._change("Scale the chart", magnification=value)
        )
        self.feature.textEdited.connect(lambda text: self._change_row("Name a row", feature=text))
        self.note.textEdited.connect(lambda text: self._change_row("Describe a row", note=text))
        self.rows.currentItemChanged.connect(self._show_row)
        history = self._state.history
        for action, key in (
            (history.createUndoAction(self), "Ctrl+Z"),
            (history.createRedoAction(self), "Ctrl+Y"),
        ):
            action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
            action.setShortcut(key)
            self.addAction(action)

    def _offered(self) -> list[Chart]:
        case = self._state.case
        return [each for each in case.charts if not case.hidden or each.author == self._state.examiner]

    def _current(self) -> tuple[ChartRow | None, Id]:
        """The row that is picked, and the clip in it."""
        item, chart = self.rows.currentItem(), self.chart
        row_id, clip_id = map(int, item.data(0, _IDS).split()) if item else (0, 0)
        return next((each for each in chart.rows if each.id == row_id), None) if chart else None, clip_id

    def _turn_to(self, chart_id: Id) -> None:
        self._bench.chart = chart_id
        self._refresh()

    def _new(self) -> None:
        self._bench.chart = 0
        self._bench.change("New chart", charts.with_new_chart)

    def _delete_chart(self) -> None:
        if chart := self.chart:
            self._bench.change("Delete the chart", lambda case: charts.without_chart(case, chart.id))

    def _change(self, text: str, continues: bool = True, **changes: Any) -> None:
        if chart := self.chart:
            self._bench.change(
                text, lambda case: charts.with_chart(case, chart.id, **changes), continues=continues
            )

    def _change_row(self, text: str, continues: bool = True, **changes: Any) -> None:
        if (chart := self.chart) and (picked := self._current()[0]):
            step = partial(charts.with_row, chart_id=chart.id, row_id=picked.id, **changes)
            self._bench.change(text, step, continues=continues)

    def _rearrange(self, text: str, arranged: Callable[[list[Any], int], object]) -> None:
        """Change the order of the picked clip's row, or of the picked row's chart."""
        (picked, clip), chart = self._current(), self.chart
        if picked and clip:
            arranged(clips := list(picked.clips), picked.clips.index(clip))
            self._change_row(text, False, clips=tuple(clips))
        elif picked and chart:
            arranged(rows := list(chart.rows), chart.rows.index(picked))
            self._change(text, False, rows=tuple(rows))

    def _shift(self, by: int) -> None:
        self._rearrange("Reorder the chart", lambda parts, at: parts.insert(max(at + by, 0), parts.pop(at)))

    def _take_out(self) -> None:
        self._rearrange("Take out of the chart", list.pop)

    def _export(self, kind: str) -> None:
        case, chart = self._state.case, self.chart

        def write(path: Path) -> None:
            assert chart
            self._viewer.submit(
                f"chart {path}",
                lambda progress: write_chart(path, case, chart, progress),
                lambda _: self._state.told.emit(f"Wrote {path}"),
                self._state.refused.emit,
                vital=True,
            )

        name = f"{self._state.file_stem} chart.{kind.lower()}"
        dialogs.choose_new_file(self, "Export the chart", kind, name, write)

    def _refresh(self) -> None:
        case, chart, offered = self._state.case, self.chart, self._offered()
        shown = chart, offered, case.observations, case.items, case.writers, case.details
        if not self.isVisible() or shown == self._shown:
            return
        self._shown, own = shown, bool(chart and self._state.is_at_work(chart.author))
        self.charts.clear()
        self.charts.addItems([f"{each.title} ({each.author})" for each in offered])
        for part in self.title, self.columns, self.magnification, self._delete:
            part.setEnabled(own)
        for export in self._exports:
            export.setEnabled(bool(chart and chart.rows))
        _write(self.title, chart.title if chart else "")
        if chart:
            self.charts.setCurrentIndex(offered.index(chart))
            self.columns.setCurrentIndex(_COLUMNS.index(chart.columns))
            with QSignalBlocker(self.magnification):
                self.magnification.setValue(chart.magnification)
        self._list(case, chart)
        self._rest.start()

    def _list(self, case: Case, chart: Chart | None) -> None:
        item, place = self.rows.currentItem(), self.rows.verticalScrollBar().value()
        current = item.data(0, _IDS) if item else ""
        with QSignalBlocker(self.rows):
            self.rows.clear()
            for each in chart.rows if chart else ():
                heading = QTreeWidgetItem(self.rows, [each.feature])
                clips = {
                    key: QTreeWidgetItem(heading, [_clip_name(case, case.observation(key))])
                    for key in each.clips
                }
                for key, item in ({0: heading} | clips).items():
                    item.setData(0, _IDS, f"{each.id} {key}")
                    if item.data(0, _IDS) == current:
                        self.rows.setCurrentItem(item)
            self.rows.expandAll()
        self.rows.verticalScrollBar().setValue(place)
        self._show_row()

    def _show_row(self) -> None:
        picked = self._current()[0]
        _write(self.feature, picked.feature if picked else "")
        _write(self.note, picked.note if picked else "")
        for part in self.feature, self.note, *self._row_buttons:
            part.setEnabled(picked is not None and self.title.isEnabled())

    def _draw(self) -> None:
        if (chart := self.chart) and chart.rows:
            width = (self.preview.viewport().width() - 24) * self.devicePixelRatioF()
            job = partial(_sheets, self._state.case, chart, max(width, 200))
            self._viewer.submit("chart", job, self._show_sheets, self.status.setText)
        else:
            self._viewer.cancel("chart")
            self._show_sheets([])

    def _show_sheets(self, images: list[QImage]) -> None:
        self._empty.setVisible(not images)
        while len(self.sheets) > len(images):
            self.sheets.pop().deleteLater()
        while len(self.sheets) < len(images):
            self.sheets.append(theme.label())
            self.sheets[-1].setMinimumWidth(1)
            self._desk.insertWidget(len(self.sheets), self.sheets[-1])
        for label, image in zip(self.sheets, images, strict=True):
            image.setDevicePixelRatio(self.devicePixelRatioF())
            label.setPixmap(QPixmap.fromImage(image))


def _clip_name(case: Case, clip: Observation) -> str:
    return " · ".join(filter(None, (place_of(case, clip), clip.bearing, one_line(clip.note))))


def _sheets(case: Case, chart: Chart, pixels: float, progress: Progress) -> list[QImage]:
    room = chart_room()
    dpi = pixels / (room[0] + 2 * _MARGIN) * MM_PER_INCH
    return [sheet.image(dpi, progress, _MARGIN) for sheet in chart_sheets(case, chart, room)]


def _write(field: QLineEdit, text: str) -> None:
    """Setting an unchanged text would move the cursor."""
    if field.text() != text:
        field.setText(text)
