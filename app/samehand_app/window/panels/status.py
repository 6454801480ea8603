"""The line under the window (hints, news, progress and Cancel) and the bar above the pages for refusals."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QHBoxLayout, QProgressBar, QSizePolicy, QStatusBar, QWidget

from samehand_app.window import dialogs
from samehand_app.window.controllers.worker import Worker
from samehand_app.window.pages.ink_overlays import KEY
from samehand_app.window.widgets import theme

_PATIENCE_MS = 250
"""Work that ends sooner shows no progress, which would only flicker."""
_NEWS_MS = 8000
_MESSAGES_SHOWN = 5


class StatusLine(QStatusBar):
    def __init__(self, worker: Worker) -> None:
        super().__init__()
        self._worker = worker
        self._hint, self._done, self._total = "", 0, 0
        self.message, self.step = theme.label(wrap=False), theme.label(style="muted", wrap=False)
        self.message.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.message.setContentsMargins(8, 0, 0, 0)
        self.step.setMaximumWidth(320)
        self.bar = QProgressBar()
        self.bar.setAccessibleName("Progress")
        self.bar.setTextVisible(False)
        self.bar.setFixedSize(140, 8)
        self.cancel = dialogs.button("Cancel", self.cancel_work)
        self.message.setMinimumHeight(self.cancel.sizeHint().height())
        self.setSizeGripEnabled(False)
        self.addWidget(self.message, 1)
        self.key = _key()
        for part in (self.step, self.bar, self.cancel, self.key):
            self.addPermanentWidget(part)
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._news = QTimer(self, singleShot=True, interval=_NEWS_MS)
        self._patience.timeout.connect(self._show_progress)
        self._news.timeout.connect(self._show_hint)
        worker.changed.connect(self._follow_work)
        worker.progressed.connect(self._progressed)
        self._follow_work()

    def hint(self, text: str) -> None:
        """What the line says while there is no news."""
        if text != self._hint:
            self._hint = text
            self._show_hint()

    def tell(self, text: str) -> None:
        self.message.setText(text)
        self._news.start()
        theme.announce(self, text)

    def cancel_work(self) -> None:
        self._worker.cancel(*self._worker.topics)

    def _show_hint(self) -> None:
        self.message.setText(self._hint)

    def _follow_work(self) -> None:
        if not self._worker.topics:
            self._patience.stop()
            self._progressed("", "Working", 0, 0)
            self._show_progress()
        elif not self._patience.isActive():
            self._patience.start()

    def _show_progress(self) -> None:
        for part in (self.step, self.bar, self.cancel):
            part.setVisible(bool(self._worker.topics))
        if self._worker.topics:  # Setting a bar repaints the whole window at once, even if the bar is hidden.
            self.bar.setRange(0, self._total)
            self.bar.setValue(self._done)

    def _progressed(self, topic: str, step: str, done: int, total: int) -> None:
        self.step.setText(f"{step}…")
        self._done, self._total = done, total if total > 1 else 0
        if self.bar.isVisible():
            self._show_progress()


def _key() -> QWidget:
    """What the colours on the pages mean."""
    key = QWidget()
    row = QHBoxLayout(key)
    row.setContentsMargins(8, 0, 8, 0)
    for meaning, colour in KEY.items():
        row.addWidget(theme.swatch(colour))
        row.addWidget(theme.label(meaning, "muted", wrap=False))
    return key


class Refusals(QFrame):
    """Messages stay until they are dismissed, and never block the window."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("kind", "notice")
        self._messages: list[str] = []
        self.text = theme.label()
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.dismiss_button = dialogs.button("Dismiss", self.dismiss)
        row = QHBoxLayout(self)
        row.setContentsMargins(4, 0, 0, 0)
        row.addWidget(self.text, 1)
        row.addWidget(self.dismiss_button)
        self.hide()

    def add(self, message: str) -> None:
        self._messages = list(dict.fromkeys([*self._messages, message]))
        more = len(self._messages) - _MESSAGES_SHOWN
        self.text.setText("\n".join(self._messages[-_MESSAGES_SHOWN:] + [f"and {more} more"] * (more > 0)))
        self.setAccessibleName(message)
        self.show()
        theme.announce(self, message)

    def dismiss(self) -> None:
        self._messages = []
        self.hide()
