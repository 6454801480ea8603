"""The one thread that computes, so that the window never waits."""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from samehand.errors import InputError
from samehand.progress import Progress

T = TypeVar("T")
THREAD_NAME = "samehand-worker"


class _Interrupted(BaseException):
    """Raised through a job's `Progress`. No `except Exception` on the way may swallow it."""


@dataclass(frozen=True, eq=False)
class _Request:
    topic: str
    job: Callable[[Progress], Any]
    done: Callable[[Any], object]
    failed: Callable[[str], object] | None
    background: bool
    vital: bool


class Worker(QObject):
    """Runs jobs in order, off the window's thread, and calls back on it.

    Each topic has one wanted request. A later request on the topic supersedes it: it is dropped, or
    stopped at its next progress report, and neither its result nor its failure is ever delivered.
    """

    progressed = Signal(str, str, int, int)
    """The topic, then what the job reported: its step, the items done and their total."""
    failed = Signal(str)
    """The message of a failure whose request brought no handler."""
    changed = Signal()
    """A request was made, answered or cancelled."""
    _posted = Signal(object, object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._wanted: dict[str, _Request] = {}
        self._waiting: list[_Request] = []
        self._condition = threading.Condition()
        self._closed = False
        self._thread = threading.Thread(target=self._serve, name=THREAD_NAME, daemon=True)
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._thread.start()

    def submit(
        self,
        topic: str,
        job: Callable[[Progress], T],
        done: Callable[[T], object],
        failed: Callable[[str], object] | None = None,
        *,
        background: bool = False,
        vital: bool = False,
    ) -> None:
        """Run `job`, which may close over frozen values only, and hand its result to `done`.

        A `background` job gives way to any other at its next progress report, and starts again afterwards.
        A `vital` one, such as a save, outlasts `clear` and `close`.
        """
        if self._closed:
            return
        request = _Request(topic, job, done, failed, background, vital)
        with self._condition:
            self._wanted[topic] = request
            self._waiting = [other for other in self._waiting if other.topic != topic] + [request]
            self._condition.notify()
        self.changed.emit()

    def cancel(self, *topics: str) -> None:
        with self._condition:
            for topic in topics:
                self._wanted.pop(topic, None)
            self._waiting = [request for request in self._waiting if self._is_wanted(request)]
        self.changed.emit()

    @property
    def topics(self) -> tuple[str, ...]:
        """The topics that still await an answer."""
        return tuple(self._wanted)

    def clear(self) -> None:
        self.cancel(*(topic for topic, request in self._wanted.items() if not request.vital))

    def close(self) -> None:
        """Wait for the vital jobs, and for any other to end or report progress. None is answered."""
        self.clear()
        with self._condition:
            self._closed = True
            self._condition.notify()
        self._thread.join()
        self._wanted.clear()

    def _is_wanted(self, request: _Request) -> bool:
        return self._wanted.get(request.topic) is request

    def _serve(self) -> None:
        while self._run_next():
            pass

    def _run_next(self) -> bool:
        with self._condition:
            self._condition.wait_for(lambda: self._waiting or self._closed)
            if not self._waiting:
                return False
            request = min(self._waiting, key=lambda waiting: waiting.background)
            self._waiting.remove(request)

        def progress(step: str, done: int, total: int) -> None:
            with self._condition:
                if not self._is_wanted(request):
                    raise _Interrupted
                if request.background and not all(other.background for other in self._waiting):
                    self._waiting.insert(0, request)
                    raise _Interrupted
            self._posted.emit(request, lambda: self.progressed.emit(request.topic, step, done, total))

        try:
            self._answer(request, request.done, request.job(progress))
        except _Interrupted:
            pass
        except Exception as error:
            self._answer(request, request.failed or self.failed.emit, message_for(error))
        return True

    def _answer(self, request: _Request, receiver: Callable[[Any], object], value: object) -> None:
        def conclude() -> None:
            with self._condition:
                del self._wanted[request.topic]
            receiver(value)
            self.changed.emit()

        self._posted.emit(request, conclude)

    def _deliver(self, request: _Request, call: Callable[[], None]) -> None:
        if self._is_wanted(request):
            call()


def message_for(error: BaseException) -> str:
    """What to tell the examiner. A fault of the program's own is logged too, with its traceback."""
    if isinstance(error, InputError):
        return str(error)
    logging.getLogger(__name__).error("A step failed", exc_info=error)
    return f"SameHand could not finish this step: {type(error).__name__}: {error}"
