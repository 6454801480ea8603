"""The bar of what the trainer sets for all views: pages, writers, method, pen and seed."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QWidget

from samehand.classroom.deck import Deck, folder_deck, synthetic_deck
from samehand.classroom.lesson import Lesson, lesson_from_scans, lesson_of, synthetic_lesson
from samehand.errors import InputError
from samehand.experiments.pen_changes import SKETCH_PEN
from samehand.ink.values import Ink
from samehand.progress import Progress
from samehand_app.window import dialogs
from samehand_app.window.classroom.board import Choice, Stage, number_box
from samehand_app.window.classroom.pages import Pictures, pictures_of
from samehand_app.window.classroom.words import METHODS, PENS
from samehand_app.window.controllers.worker import Worker
from samehand_app.window.widgets import theme
from samehand_app.window.widgets.layouts import row

Source = Callable[[Progress], Lesson]
_LARGEST_SEED = 9_999


class Choices(QWidget):
    """The last entry of the pages and of the writers asks for the trainer's own."""

    staged = Signal(Stage)

    def __init__(
        self, worker: Worker, questioned: Sequence[Ink], known: Sequence[Ink], synthetic: bool
    ) -> None:
        super().__init__()
        self._worker, self._originals = worker, list[Path]()
        self.stage: Stage | None = None
        self._sources, self._shown_source = list[Source](), 0
        self._decks = [synthetic_deck()]
        self._deck = self._decks[0]
        self.pages, self.writers, self.method, self.pen = (QComboBox() for _ in range(4))
        self.pages.addItem("Open two scans…")
        self.writers.addItems([self._deck.name, "Use my own folder…"])
        for box, letters in (self.pages, 17), (self.writers, 13):
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.setMinimumContentsLength(letters)
        for box, names in (self.method, METHODS), (self.pen, PENS):
            for name, words in names.items():
                box.addItem(words[0].upper() + words[1:], name)
        self.pen.setCurrentIndex(self.pen.findData(SKETCH_PEN))
        self.seed = number_box("Seed", 0, _LARGEST_SEED, 0)
        self.seed.setToolTip(
            "Another seed wipes other lines, picks another pen of the kind, and draws other writers"
        )
        self._controls: dict[Choice, tuple[QWidget, QWidget]] = {}
        layout = row()
        layout.setContentsMargins(16, 8, 16, 2)
        for choice in "pages", "writers", "method", "pen", "seed":
            control, label = getattr(self, choice), theme.label(choice.capitalize(), "muted", wrap=False)
            control.setAccessibleName(label.text())
            self._controls[choice] = label, control
            layout.addWidget(label)
            layout.addWidget(control)
        layout.addStretch()
        self.setLayout(layout)
        self._offer("Synthetic: one writer", lambda _: synthetic_lesson(True))
        self._offer("Synthetic: two writers", lambda _: synthetic_lesson(False))
        if questioned and known:
            self._offer("The open case's pages", lambda _: lesson_of(questioned, known, synthetic))
        self.pages.setCurrentIndex(2 if questioned and known else 0)
        self.pages.activated.connect(self.load)
        self.writers.activated.connect(self._choose_writers)
        for changed in self.method.currentIndexChanged, self.pen.currentIndexChanged, self.seed.valueChanged:
            changed.connect(self._restage)

    def show_only(self, choices: Collection[Choice]) -> None:
        for choice, parts in self._controls.items():
            for part in parts:
                part.setVisible(choice in choices)

    def load(self, index: int) -> None:
        if index == len(self._sources):
            self.pages.setCurrentIndex(self._shown_source)
            dialogs.choose_file(self, "Choose the questioned scan", dialogs.SCANS, self._choose_known)
            return
        self.pages.setCurrentIndex(index)
        job = partial(_read, self._sources[index])
        self._worker.submit("pages", job, partial(self._loaded, index), partial(self._not_loaded, index))

    def open_scans(self, questioned: Path, known: Path) -> None:
        self._originals += [questioned, known]
        self._offer(f"{questioned.name} and {known.name}", partial(lesson_from_scans, questioned, known))
        self.load(len(self._sources) - 1)

    def use_folder(self, folder: Path) -> None:
        self.protect(folder)
        self._worker.submit("writers", lambda _: folder_deck(folder), self._add_deck)

    def protect(self, original: Path) -> None:
        self._originals.append(original)

    def check_place(self, path: Path) -> None:
        """A picture inside a writer's folder would be taken for that writer's page the next time."""
        place = path.resolve()
        if any(place == each or each in place.parents[1:] for each in map(Path.resolve, self._originals)):
            raise InputError(
                f"{path}: lies among the scans in use, which are never changed; choose another place"
            )

    def _choose_known(self, questioned: Path) -> None:
        dialogs.choose_file(
            self, "Choose the known scan", dialogs.SCANS, partial(self.open_scans, questioned)
        )

    def _choose_writers(self, index: int) -> None:
        if index < len(self._decks):
            self._deck = self._decks[index]
            self._restage()
        else:
            dialogs.choose_folder(
                self, "Choose a folder that holds a folder of scans for each writer", self.use_folder
            )
        self.writers.setCurrentIndex(self._decks.index(self._deck))

    def _add_deck(self, deck: Deck) -> None:
        self.writers.insertItem(len(self._decks), deck.name)
        self._decks.append(deck)
        self._choose_writers(len(self._decks) - 1)

    def _offer(self, name: str, source: Source) -> None:
        self.pages.insertItem(len(self._sources), name)
        self._sources.append(source)

    def _loaded(self, index: int, read: tuple[Lesson, Pictures]) -> None:
        self.stage, self._shown_source = Stage(*read, self._deck), index
        self._restage()

    def _not_loaded(self, index: int, message: str) -> None:
        self._worker.failed.emit(message)
        self._sources.pop(index)
        self.pages.removeItem(index)
        self.pages.setCurrentIndex(self._shown_source)
        if index and not self.stage:
            self.load(0)

    def _restage(self) -> None:
        if self.stage:
            method, pen, seed = self.method.currentData(), self.pen.currentData(), self.seed.value()
            lesson = replace(self.stage.lesson, method=method, pen=pen, seed=seed)
            self.stage = Stage(lesson, self.stage.pictures, self._deck)
            self.staged.emit(self.stage)


def _read(source: Source, progress: Progress) -> tuple[Lesson, Pictures]:
    lesson = source(progress)
    return lesson, pictures_of(lesson.questioned, lesson.known)
