"""The hit list: the questioned writing above the writers who are most like it."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import (
    QHBoxLayout,
    QHeaderView,
    QLabel,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from samehand.evidence.wording import DISGUISE
from samehand.galleries.hit_list import HitList
from samehand.galleries.search import Hit
from samehand_app.presentation import wording
from samehand_app.presentation.case_words import kind_of
from samehand_app.presentation.painting import image_of
from samehand_app.window import dialogs
from samehand_app.window.widgets import layouts, theme

THUMBNAIL = QSize(280, 70)
COLUMNS = "Rank", "Writing", "Writer", "Ratio", "Decision"
RANK, WRITING, WRITER, RATIO, DECISION = range(5)
INVITATION = "Search for the questioned item on show, with its edits, or for another scan."


def icon_of(png: bytes) -> QIcon:
    """A thumbnail that keeps its colours when its row is selected."""
    pixmap, icon = QPixmap(), QIcon()
    pixmap.loadFromData(png)
    for mode in (QIcon.Mode.Normal, QIcon.Mode.Selected):
        icon.addPixmap(pixmap, mode)
    return icon


class HitsPanel(QWidget):
    search_wanted = Signal()
    scan_wanted = Signal()
    hit_wanted = Signal()
    export_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.found: HitList | None = None
        self.picture = QLabel()
        self.picture.setFixedSize(THUMBNAIL)
        self.picture.setScaledContents(True)
        self.picture.setAccessibleName("The questioned writing")
        self.questioned = theme.label(style="muted")
        self.search = dialogs.button("Search for the open case", self.search_wanted.emit)
        self.search_scan = dialogs.button("Search for a scan…", self.scan_wanted.emit)
        self.open_hit = dialogs.button("Add to the open case", self.hit_wanted.emit, primary=True)
        self.export = dialogs.button("Export the list…", self.export_wanted.emit)
        self.caution = theme.label(style="notice")
        self.hits = QTreeWidget()
        self.hits.setRootIsDecorated(False)
        self.hits.setAlternatingRowColors(True)
        self.hits.header().setMinimumSectionSize(56)
        self.hits.setAllColumnsShowFocus(True)
        self.hits.setAccessibleName("Hit list")
        self.hits.setHeaderLabels(COLUMNS)
        self.hits.setIconSize(THUMBNAIL)
        self.hits.setVerticalScrollMode(QTreeWidget.ScrollMode.ScrollPerPixel)
        self.hits.header().setStretchLastSection(False)
        self.hits.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.hits.header().setSectionResizeMode(WRITER, QHeaderView.ResizeMode.Stretch)
        for column, width in ((RATIO, 124), (DECISION, 116)):
            self.hits.header().setSectionResizeMode(column, QHeaderView.ResizeMode.Interactive)
            self.hits.setColumnWidth(column, width)
        for column in (RANK, RATIO):
            self.hits.headerItem().setTextAlignment(column, Qt.AlignmentFlag.AlignCenter)
        self.hits.itemActivated.connect(self.hit_wanted)

        searches, top = QHBoxLayout(), QHBoxLayout()
        searches.addWidget(theme.label("Hit list", "heading"), 1)
        searches.addWidget(self.search)
        searches.addWidget(self.search_scan)
        top.setSpacing(14)
        top.addWidget(self.picture)
        top.addWidget(self.questioned, 1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(12, 0, 0, 0)
        layout.addLayout(searches)
        layout.addLayout(top)
        layout.addWidget(self.hits, 1)
        layout.addWidget(self.caution)
        layout.addLayout(layouts.row(None, self.export, self.open_hit))
        self.set_hits(None)

    @property
    def hit(self) -> Hit | None:
        row = self.hits.currentIndex().row()
        return self.found.hits[row] if self.found and row >= 0 else None

    def set_hits(self, found: HitList | None) -> None:
        self.found = found
        self.hits.clear()
        self.picture.setVisible(found is not None)
        self.caution.setVisible(found is not None)
        for button in self.open_hit, self.export:
            button.setEnabled(found is not None)
        if found is None:
            self.questioned.setText(INVITATION)
            return
        self.picture.setPixmap(QPixmap.fromImage(image_of(found.picture).copy()))
        amount = wording.counted(found.measured.measurement.characters, "character")
        self.questioned.setText(
            f"Questioned: {found.questioned.label}\nAbout {amount} of {kind_of(found.measured)}\n"
            f"By the method {found.index.setup.settings.method}"
        )
        best = found.hits[0].verdict
        why = best.reasons if best.log10_lr is None else ()
        self.caution.setText("\n".join([*why, found.caution, *[DISGUISE] * (best.kind == "signature")]))
        for hit, thumbnail in zip(found.hits, found.thumbnails, strict=True):
            ratio, decision = (
                wording.ratio_of(hit.verdict),
                wording.decision_of(hit.verdict, hit.verdict.kind),
            )
            row = QTreeWidgetItem([str(hit.rank or wording.NONE), "", hit.writer, ratio, decision])
            row.setIcon(WRITING, icon_of(thumbnail))
            row.setSizeHint(WRITING, THUMBNAIL + QSize(16, 8))
            for column in (RANK, RATIO):
                row.setTextAlignment(column, Qt.AlignmentFlag.AlignCenter)
            self.hits.addTopLevelItem(row)
        self.hits.setCurrentIndex(self.hits.model().index(0, 0))
