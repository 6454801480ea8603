"""A widget that takes files dropped on it."""

from pathlib import Path

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDragLeaveEvent, QDropEvent
from PySide6.QtWidgets import QFrame


def paths_in(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def accept_files(event: QDropEvent) -> bool:
    """Accept a drag of files, as a copy: a file manager deletes the original after a move."""
    event.setDropAction(Qt.DropAction.CopyAction)
    event.setAccepted(bool(paths_in(event.mimeData())))
    return event.isAccepted()


class DropTarget(QFrame):
    dropped = Signal(list)

    def __init__(self) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.setProperty("kind", "target")

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self._light(accept_files(event))

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._light(False)

    def dropEvent(self, event: QDropEvent) -> None:
        self._light(False)
        if accept_files(event):
            self.dropped.emit(paths_in(event.mimeData()))

    def _light(self, lit: bool) -> None:
        self.setProperty("lit", lit)
        self.style().polish(self)
        self.update()
