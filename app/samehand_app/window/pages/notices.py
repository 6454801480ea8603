"""What was noticed about a page, on one line until the examiner unfolds it."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QSizePolicy, QToolButton

from samehand_app.window.widgets import theme


class Notices(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("kind", "strip")
        self.notices: tuple[str, ...] = ()
        self.text = theme.label()
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.unfold = QToolButton()
        self.unfold.setCheckable(True)
        self.unfold.setAccessibleName("Show all notices about this page")
        row = QHBoxLayout(self)
        row.setContentsMargins(10, 1, 4, 1)
        row.addWidget(self.text, 1)
        row.addWidget(self.unfold, alignment=Qt.AlignmentFlag.AlignBottom)
        self.unfold.toggled.connect(self._write)
        self.hide()

    def set_notices(self, notices: Sequence[str]) -> None:
        if tuple(notices) != self.notices:
            self.notices = tuple(notices)
            self.setAccessibleName(" ".join(notices))
            self.setVisible(bool(notices))
            self._write()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._write()

    def _write(self) -> None:
        unfolded, first = self.unfold.isChecked(), self.notices[0] if self.notices else ""
        self.unfold.setText(
            "Fold" if unfolded else f"Read all {len(self.notices)}" if self.notices[1:] else "Read"
        )
        room = self.width() - self.unfold.sizeHint().width() - 24
        brief = self.fontMetrics().elidedText(first, Qt.TextElideMode.ElideRight, room)
        self.text.setWordWrap(unfolded)
        self.text.setText("\n".join(self.notices) if unfolded else brief)
        self.unfold.setEnabled(unfolded or (brief,) != self.notices)
        if not self.unfold.isEnabled():
            self.unfold.setText("")
