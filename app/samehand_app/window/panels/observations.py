"""The case's observations, and what the chosen one shows."""

import html
from functools import partial

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QImage, QKeySequence, QPainter, QPixmap, QShortcut, QShowEvent
from PySide6.QtWidgets import (
    QComboBox,
    QFrame,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from samehand.cases.bench_records import BEARINGS, Observation
from samehand.cases.case import Case
from samehand.cases.observations import MM_PER_INCH, clip_size
from samehand.cases.records import Id
from samehand.progress import Progress
from samehand_app.presentation.colours import MARK
from samehand_app.presentation.marks import clip_image
from samehand_app.presentation.observation_words import (
    adjustments_in_words,
    layers_in_words,
    observation_name,
    place_of,
)
from samehand_app.window import dialogs
from samehand_app.window.controllers.bench import Bench
from samehand_app.window.controllers.worker import Worker
from samehand_app.window.widgets import icons, theme
from samehand_app.window.widgets.layouts import column

_ID = Qt.ItemDataRole.UserRole
_ICON = QSize(44, 32)
_NONE_YET = "No marks yet. Clip a letter (K), or add an arrow (A), a number (U) or a label (T)."


class ObservationList(QWidget):
    look_at = Signal(object)
    """The `Observation` that was picked in the list."""

    def __init__(self, bench: Bench, viewer: Worker) -> None:
        super().__init__()
        self._bench, self._state, self._viewer = bench, bench.state, viewer
        self._listed: tuple[object, ...] = ()
        self._written: list[object] = []
        self._pictures: dict[object, QIcon] = {}
        self.list, self.empty = QListWidget(), theme.label(_NONE_YET, "muted")
        self.list.setAccessibleName("Observations")
        self.list.setFrameShape(QFrame.Shape.NoFrame)
        self.list.setIconSize(_ICON)
        self.list.setSpacing(1)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        remove = QShortcut(QKeySequence.StandardKey.Delete, self.list)
        remove.setContext(Qt.ShortcutContext.WidgetShortcut)
        remove.activated.connect(bench.remove)
        self.text, self.bearing, self.note = QLineEdit(), QComboBox(), QPlainTextEdit()
        self.text.setAccessibleName("What it shows or reads")
        self.text.setPlaceholderText("Feature, such as “th”")
        self.bearing.setAccessibleName("Its bearing")
        self.bearing.addItems(["Not weighed yet", *(each.capitalize() for each in BEARINGS)])
        self.note.setAccessibleName("Note on the observation")
        self.note.setPlaceholderText("Note")
        self.note.setTabChangesFocus(True)
        self.note.setFixedHeight(5 * self.fontMetrics().height())
        self.about = theme.label(style="muted")
        self.to_chart = dialogs.button("Add to the chart", self._chart)
        self.remove = dialogs.button("Remove", bench.remove)
        self.editor = column(self.text, self.bearing, self.note, self.about, self.to_chart, self.remove)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(4, 6, 4, 6)
        self.setMinimumWidth(25 * self.fontMetrics().averageCharWidth())
        layout.addWidget(self.empty, 1, Qt.AlignmentFlag.AlignTop)
        layout.addWidget(self.list, 1)
        layout.addWidget(self.editor)
        self.list.currentItemChanged.connect(self._picked)
        self.list.itemClicked.connect(self._picked)
        self.text.textEdited.connect(lambda text: bench.describe(text=text))
        self.text.returnPressed.connect(self.to_chart.click)
        self.bearing.activated.connect(lambda index: bench.describe(bearing=(None, *BEARINGS)[index]))
        self.note.textChanged.connect(lambda: bench.describe(note=self.note.toPlainText()))
        for changed in self._state.changed, bench.changed:
            changed.connect(self._refresh)
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _picked(self, row: QListWidgetItem | None) -> None:
        if row:
            self._bench.choose(int(row.data(_ID)))
            self.look_at.emit(self._bench.chosen)

    def _chart(self) -> None:
        if clip := self._bench.chosen:
            add = partial(self._bench.add_to_chart, clips=[clip])
            if clip.text.strip():
                add(clip.text)
            else:
                dialogs.ask_text(self, "Add to the chart", "The feature of its row, such as “th”", "", add)

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        case, chosen = self._state.case, self._bench.chosen
        shown = self._state.observations
        with QSignalBlocker(self.list):
            if (listed := (shown, case.items, case.writers)) != self._listed:
                self._listed = listed
                self._list(case, shown)
            self.list.setCurrentRow(shown.index(chosen) if chosen else -1)
        self.empty.setVisible(not shown)
        self.list.setVisible(bool(shown))
        self.editor.setVisible(chosen is not None)
        if chosen:
            self._edit(case, chosen)

    def _list(self, case: Case, shown: list[Observation]) -> None:
        while self.list.count() > len(shown):
            self.list.takeItem(len(shown))
        written: list[object] = [(each, case.item_of(each.page), case.writers) for each in shown]
        for index, each in enumerate(shown):
            if written[index : index + 1] == self._written[index : index + 1]:
                continue
            row = self.list.item(index) or QListWidgetItem(self.list)
            lines = observation_name(case, each), place_of(case, each), each.bearing or ""
            row.setData(_ID, each.id)
            row.setText("\n".join(filter(None, lines)))
            row.setToolTip(
                f"<p>{'<br>'.join(map(html.escape, filter(None, (*lines, each.note, each.author))))}</p>"
            )
            row.setIcon(
                self._pictures.get(_looks(each)) or _framed(icons.drawing(each.shape, MARK, 24).toImage())
            )
        self._written = written
        if clips := [each for each in shown if each.shape == "clip" and _looks(each) not in self._pictures]:
            self._viewer.submit("clips", partial(_small, case, clips), self._pictured, background=True)

    def _pictured(self, pictures: list[tuple[Observation, QImage]]) -> None:
        made: dict[Id, QIcon] = {}
        for clip, picture in pictures:
            made[clip.id] = self._pictures[_looks(clip)] = _framed(picture)
        for row in map(self.list.item, range(self.list.count())):
            row.setIcon(made.get(int(row.data(_ID))) or row.icon())

    def _edit(self, case: Case, chosen: Observation) -> None:
        own = self._state.is_at_work(chosen.author)
        self.text.setVisible(chosen.shape not in ("ruler", "angle"))
        if self.text.text() != chosen.text:
            self.text.setText(chosen.text)
        if self.note.toPlainText() != chosen.note:
            with QSignalBlocker(self.note):
                self.note.setPlainText(chosen.note)
        self.bearing.setCurrentIndex((None, *BEARINGS).index(chosen.bearing))
        self.text.setReadOnly(not own)
        self.note.setReadOnly(not own)
        self.bearing.setEnabled(own)
        self.remove.setEnabled(own)
        self.to_chart.setVisible(chosen.shape == "clip")
        self.to_chart.setEnabled(chosen.shape == "clip")
        rows = [f"“{row.feature}”" for chart in case.charts for row in chart.rows if chosen.id in row.clips]
        viewed = adjustments_in_words(chosen.adjustments)
        about = (
            f"{chosen.author}, {chosen.time.astimezone():%Y-%m-%d}",
            viewed.capitalize(),
            layers_in_words(case, chosen),
        )
        self.about.setText("\n".join(filter(None, (*about, f"Charted as {', '.join(rows)}" * bool(rows)))))


def _looks(clip: Observation) -> object:
    return clip.id, clip.points


def _small(case: Case, clips: list[Observation], progress: Progress) -> list[tuple[Observation, QImage]]:
    pictures = []
    for done, clip in enumerate(sorted(clips, key=lambda clip: clip.page)):
        progress("Drawing the clips", done, len(clips))
        width, height = clip_size(case, clip)
        dpi = MM_PER_INCH * min(_ICON.width() / width, _ICON.height() / height)
        pictures.append((clip, clip_image(case, clip, dpi)))
    return pictures


def _framed(picture: QImage) -> QIcon:
    """All of one size, so that the rows' texts line up."""
    pixmap = QPixmap(_ICON)
    pixmap.fill(Qt.GlobalColor.white)
    with QPainter(pixmap) as painter:
        painter.drawImage(
            (_ICON.width() - picture.width()) // 2, (_ICON.height() - picture.height()) // 2, picture
        )
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)
    return icon
