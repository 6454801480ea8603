"""A result that the worker keeps in step with the case, for as long as a panel wants it."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from samehand.progress import Progress
from samehand_app.window.controllers.worker import Worker

Result = TypeVar("Result")
CANCELLED = "The work was cancelled. F5 starts it again."


class Followed(QObject, Generic[Result]):
    changed = Signal()

    def __init__(self, parent: QObject, worker: Worker, topic: str) -> None:
        super().__init__(parent)
        self._worker, self._topic = worker, topic
        self._inputs: object = None
        self.result: Result | None = None
        """Of the inputs that were last given; None until it is there."""
        self.problem = ""
        worker.changed.connect(self._notice_cancelling)

    @property
    def awaited(self) -> bool:
        return self._inputs is not None and self.result is None and not self.problem

    def follow(self, inputs: object, job: Callable[[Progress], Result]) -> None:
        """Run the job, unless these are the inputs of the last."""
        if inputs != self._inputs:
            self._inputs, self.result, self.problem = inputs, None, ""
            self._worker.submit(self._topic, job, self._done, self._failed)
            self.changed.emit()

    def drop(self) -> None:
        if self._inputs is not None:
            self._inputs, self.result, self.problem = None, None, ""
            self._worker.cancel(self._topic)
            self.changed.emit()

    def _done(self, result: Result) -> None:
        self.result = result
        self.changed.emit()

    def _failed(self, message: str) -> None:
        self.problem = message
        self.changed.emit()

    def _notice_cancelling(self) -> None:
        if self.awaited and self._topic not in self._worker.topics:
            self._failed(CANCELLED)
