"""What the classroom's views share: the lesson, the worker, and working only while in view."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QButtonGroup, QRadioButton, QSizePolicy, QSpinBox, QVBoxLayout, QWidget

from samehand.classroom.deck import Deck
from samehand.classroom.lesson import Lesson
from samehand.progress import Progress
from samehand_app.window.classroom.pages import Pictures
from samehand_app.window.classroom.words import METHODS, PENS
from samehand_app.window.controllers.worker import Worker
from samehand_app.window.widgets import theme

T = TypeVar("T")
Choice = Literal["pages", "writers", "method", "pen", "seed"]
"""What the trainer sets for all views at once."""


@dataclass(frozen=True, eq=False)
class Stage:
    """A lesson with its two pages ready to be painted, and the writers for the views that need many."""

    lesson: Lesson
    pictures: Pictures
    deck: Deck

    def chosen(self, choice: Choice) -> object:
        return {"pages": self.pictures, "writers": self.deck}.get(choice) or getattr(self.lesson, choice)


class Board(QWidget):
    """One view. `begin` is called when it is first seen, and again after a choice that it `uses`."""

    source_changed = Signal()
    told = Signal(str)
    uses: tuple[Choice, ...] = ("pages", "method", "seed")

    def __init__(self, worker: Worker, title: str) -> None:
        super().__init__()
        self.worker, self.title = worker, title
        self.stage: Stage | None = None
        """The one that it shows. Out of view, it stays behind the trainer's choices."""
        self._wanted: Stage | None = None
        self._begun = self._unfinished = False
        self.words = theme.label(style="figure")
        """What the view shows, in a sentence. It also says why it shows nothing."""
        self.words.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Minimum)
        self.body = QVBoxLayout(self)
        self.body.setContentsMargins(16, 6, 16, 6)
        self.body.setSpacing(8)

    @property
    def source(self) -> str:
        """What the view's figures come from. Every saved plot carries it."""
        if not self.stage:
            return ""
        lesson = self.stage.lesson
        said: dict[Choice, str] = {
            "pages": lesson.source,
            "writers": self.stage.deck.source,
            "method": f"Method: {METHODS[lesson.method]}.",
            "pen": f"Simulated {PENS[lesson.pen]}.",
            "seed": f"Seed {lesson.seed}.",
        }
        return " ".join(said[choice] for choice in self.uses)

    @property
    def is_complete(self) -> bool:
        return self._begun and not self._unfinished

    def set_stage(self, stage: Stage) -> None:
        self._wanted = stage
        self._begin_if_seen()

    def begin(self, stage: Stage) -> None:
        raise NotImplementedError

    def begin_again(self) -> None:
        self._begun = False
        self._begin_if_seen()

    def run(self, job: Callable[[Progress], T], done: Callable[[T], object]) -> None:
        """Supersedes this view's earlier job."""

        def finish(result: T) -> None:
            self._unfinished = False
            done(result)

        self._unfinished = True
        self.worker.submit(self.title, job, finish, self.refuse)

    def refuse(self, message: str) -> None:
        self.words.setText(message)

    def showEvent(self, event: QShowEvent) -> None:
        self._begin_if_seen()

    def hideEvent(self, event: QHideEvent) -> None:
        """Work that is cut short here, or was cancelled, begins again when the view comes back."""
        if self._unfinished:
            self.worker.cancel(self.title)
            self._begun = False

    def _begin_if_seen(self) -> None:
        before, wanted = self.stage, self._wanted
        if not (wanted and self.isVisible()):
            return
        if not (before and self._begun) or any(before.chosen(c) != wanted.chosen(c) for c in self.uses):
            self.worker.cancel(self.title)
            self.stage, self._begun, self._unfinished = wanted, True, False
            self.begin(wanted)


def radio_buttons(parent: QWidget, names: Iterable[str]) -> QButtonGroup:
    """Numbered from 0, with the first one chosen."""
    group = QButtonGroup(parent)
    for number, name in enumerate(names):
        group.addButton(QRadioButton(name), number)
    group.button(0).setChecked(True)
    return group


def number_box(name: str, least: int, most: int, value: int) -> QSpinBox:
    """It reports a typed number once it is complete."""
    box = QSpinBox(minimum=least, maximum=most, value=value)
    box.setAccessibleName(name)
    box.setKeyboardTracking(False)
    return box
