"""Which pages of a file with several to bring into the case."""

from functools import partial

import numpy as np
from PIL import Image
from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QIcon, QImage, QPixmap
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QListWidget, QListWidgetItem, QVBoxLayout, QWidget

from samehand.cases.records import Role
from samehand.scans.read import decode
from samehand.scans.values import Scan
from samehand_app.presentation import wording
from samehand_app.presentation.painting import image_of
from samehand_app.window import dialogs
from samehand_app.window.controllers.worker import Worker
from samehand_app.window.widgets import theme

_TOPIC = "page picker"
_THUMBNAIL = QSize(120, 160)


class PagePicker(QDialog):
    def __init__(self, parent: QWidget, scan: Scan, role: Role, worker: Worker) -> None:
        super().__init__(parent)
        self._scan, self._worker = scan, worker
        self._missing = set(range(scan.pages))
        self.setWindowTitle("Pick pages")
        self.pages = QListWidget()
        self.pages.setAccessibleName("Pages of the file")
        self.pages.setProperty("kind", "tiles")
        self.pages.setViewMode(QListWidget.ViewMode.IconMode)
        self.pages.setMovement(QListWidget.Movement.Static)
        self.pages.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.pages.setSelectionMode(QListWidget.SelectionMode.MultiSelection)
        self.pages.setIconSize(_THUMBNAIL)
        self.pages.setSpacing(8)
        blank = QPixmap(_THUMBNAIL)
        blank.fill(QColor(theme.colours().desk))
        for number in range(1, scan.pages + 1):
            item = QListWidgetItem(QIcon(blank), f"Page {number}", self.pages)
            item.setSizeHint(_THUMBNAIL + QSize(16, 34))
        self.buttons = dialogs.buttons(self, "")
        everything = self.buttons.addButton("Select &all", QDialogButtonBox.ButtonRole.ResetRole)
        everything.clicked.connect(self.pages.selectAll)
        layout = QVBoxLayout(self)
        layout.addWidget(
            theme.label(f"{scan.name} has {scan.pages} pages. Select those with the {role} writing.")
        )
        layout.addWidget(self.pages)
        layout.addWidget(self.buttons)
        self.resize(680, 500 if scan.pages > 4 else 320)
        self.pages.itemSelectionChanged.connect(self._count)
        self.finished.connect(self._stop)
        self._count()
        self._fetch()

    @property
    def numbers(self) -> tuple[int, ...]:
        return tuple(sorted(index.row() + 1 for index in self.pages.selectedIndexes()))

    def _count(self) -> None:
        accept = self.buttons.button(QDialogButtonBox.StandardButton.Ok)
        accept.setText(f"Open {wording.counted(len(self.numbers), 'page')}")
        accept.setEnabled(bool(self.numbers))

    def _fetch(self) -> None:
        """One thumbnail at a time, starting from wherever the list is scrolled to."""
        if self._missing:
            row = min(self._missing, key=lambda row: (self._rect_bottom(row) < 0, row))
            self._missing.remove(row)
            scan = self._scan
            done, failed = partial(self._show, row), partial(self._show_refusal, row)
            self._worker.submit(_TOPIC, lambda _: _thumbnail(scan, row + 1), done, failed, background=True)

    def _rect_bottom(self, row: int) -> int:
        return self.pages.visualItemRect(self.pages.item(row)).bottom()

    def _show(self, row: int, thumbnail: QImage) -> None:
        self.pages.item(row).setIcon(QIcon(QPixmap.fromImage(thumbnail)))
        self._fetch()

    def _show_refusal(self, row: int, message: str) -> None:
        self.pages.item(row).setText(f"Page {row + 1}: unreadable")
        self._fetch()

    def _stop(self) -> None:
        self._worker.cancel(_TOPIC)


def _thumbnail(scan: Scan, number: int) -> QImage:
    image = Image.fromarray(decode(scan, number).pixels)
    image.thumbnail((_THUMBNAIL.width(), _THUMBNAIL.height()))
    return image_of(np.asarray(image)).copy()
