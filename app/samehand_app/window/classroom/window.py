"""The classroom's window: the lesson's contents beside its views."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRect, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import (
    QButtonGroup,
    QFrame,
    QHBoxLayout,
    QMainWindow,
    QPushButton,
    QSizePolicy,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from samehand.errors import InputError
from samehand.ink.values import Ink
from samehand.outputs import Output
from samehand.progress import Progress
from samehand_app.presentation.wording import counted
from samehand_app.report.classroom import handout_pdf, notes_pdf
from samehand_app.report.document import Paper
from samehand_app.report.kinds import CLASSROOM_PLOT
from samehand_app.report.lab import read_lab
from samehand_app.window import dialogs
from samehand_app.window.classroom.answer_book import AnswerBook
from samehand_app.window.classroom.board import Board, Stage
from samehand_app.window.classroom.choices import Choices
from samehand_app.window.classroom.confounds import ConfoundsBoard
from samehand_app.window.classroom.exercise import ExerciseBoard
from samehand_app.window.classroom.figure import Figure
from samehand_app.window.classroom.known_samples import SamplesBoard
from samehand_app.window.classroom.luck import LuckBoard
from samehand_app.window.classroom.mistakes import MistakesBoard
from samehand_app.window.classroom.one_wipe import WipeBoard
from samehand_app.window.classroom.pen import PenBoard
from samehand_app.window.classroom.population import PopulationBoard
from samehand_app.window.classroom.results import ResultsBoard
from samehand_app.window.classroom.review import ReviewBoard
from samehand_app.window.classroom.sight import SightBoard
from samehand_app.window.classroom.signatures import SignaturesBoard
from samehand_app.window.classroom.slider import SliderBoard
from samehand_app.window.classroom.threshold import ThresholdBoard
from samehand_app.window.classroom.type_size import TypeSize
from samehand_app.window.controllers.worker import Worker
from samehand_app.window.dialogs.manual import Manual, manual_folder
from samehand_app.window.panels.status import Refusals, StatusLine
from samehand_app.window.widgets import theme

NOTES = "lesson.md"
"""The manual's page that has a heading for each view."""


class ClassroomWindow(QMainWindow):
    """It is given copies of ink and holds no case, so nothing done here can reach a finding.

    With a parent, it is built between that window's events, and shows itself when it is complete.
    """

    def __init__(
        self,
        questioned: Sequence[Ink] = (),
        known: Sequence[Ink] = (),
        synthetic: bool = False,
        parent: QWidget | None = None,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Classroom – SameHand")
        self.worker, self.study_worker, self.book = Worker(self), Worker(self), AnswerBook(self)
        self.choices = Choices(self.worker, questioned, known, synthetic)
        self.refusals, self.status = Refusals(), StatusLine(self.worker)
        self.boards: list[Board] = []
        self.views, self.contents = QStackedWidget(), QButtonGroup(self)
        self._type: TypeSize | None = None
        self._troubles: set[str] = set()
        for worker in self.worker, self.study_worker:
            worker.failed.connect(self.refusals.add)
        self._steps = self._build()
        self._build_on()

    @property
    def stage(self) -> Stage | None:
        return self.choices.stage

    @property
    def board(self) -> Board:
        return self.boards[self.views.currentIndex()]

    def go_to(self, number: int) -> None:
        """The view with this place in `boards`."""
        if 0 <= number < len(self.boards):
            self.contents.button(number).setChecked(True)
            self.choices.show_only(self.boards[number].uses)
            self.views.setCurrentIndex(number)
            self._show_source()

    def open_notes(self) -> None:
        manual = Manual(self)
        manual.show()
        manual.open_page(NOTES)
        manual.go_to(f"{self.views.currentIndex() + 1} {self.board.title}")

    def save_notes(self, path: Path) -> None:
        self._write(path, lambda paper: notes_pdf((manual_folder() / NOTES).read_text("utf-8"), paper))

    def save_handout(self, path: Path) -> None:
        """Of every plot that the lesson has come to, as it stands."""
        for board in self.boards:
            board.resize(self.views.size())
            board.grab(QRect(0, 0, 1, 1))  # Out of view, it is laid out only when it is painted.
        figures = [each for board in self.boards for each in board.findChildren(Figure) if each.has_figures]
        if figures:
            self._write(path, partial(handout_pdf, [figure.exhibit() for figure in figures]))
        else:
            self.refusals.add("A handout holds the plots that have been shown, and none is complete yet")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_type()

    def closeEvent(self, event: QCloseEvent) -> None:
        if event.spontaneous() and self.book.unsaved:
            event.ignore()
            self._leave()
            return
        self.hide()
        self.worker.close()
        self.study_worker.close()

    def _leave(self) -> None:
        if unsaved := self.book.unsaved:
            save = partial(self.results.choose_answers_file, self.close)
            answers: dialogs.Answers = {"Save…": save, "Discard": self.close, "Cancel": None}
            dialogs.ask(
                self, "Save your answers first?", f"{counted(unsaved, 'answer')} would be lost.", answers
            )
        else:
            self.close()

    def _build_on(self) -> None:
        parent = self.parentWidget()
        if parent and not parent.isVisible():
            self.close()
            return
        for _ in self._steps:
            if parent:
                QTimer.singleShot(0, self, self._build_on)
                return
        if parent:
            self.show()

    def _build(self) -> Iterator[None]:
        """Each step is short enough to pass between two of another window's events."""
        contents = QVBoxLayout()
        for part in self._parts():
            if isinstance(part, str):
                contents.addWidget(theme.label(part, "heading", wrap=False))
            else:
                contents.addWidget(self._add(part))
                yield
        content = self._lay_out(contents)
        self.resize(self.screen().availableSize() * 0.94)
        self._type = TypeSize(self, content)
        theme.on_change(self._fit_type)
        for board in self.boards:
            yield
            board.ensurePolished()
        self._connect()
        self.go_to(0)
        self.choices.load(self.choices.pages.currentIndex())

    def _parts(self) -> Iterator[str | Board]:
        worker = self.worker
        yield "Text: Brink et al. 2008"
        yield SliderBoard(worker)
        yield WipeBoard(worker)
        yield LuckBoard(worker)
        self.population = PopulationBoard(worker, self.study_worker)
        yield self.population
        yield "Ink: Kore and Apte 2016"
        yield PenBoard(worker)
        yield SightBoard(worker)
        yield ThresholdBoard(worker)
        yield "What misleads"
        yield ConfoundsBoard(worker)
        yield MistakesBoard(worker)
        yield SignaturesBoard(worker)
        yield SamplesBoard(worker)
        yield "Your turn"
        yield ExerciseBoard(worker, self.book)
        yield ReviewBoard(worker, self.book)
        self.results = ResultsBoard(worker, self.book)
        yield self.results

    def _add(self, board: Board) -> QPushButton:
        """Gives the view's entry in the contents."""
        self.boards.append(board)
        self.views.addWidget(board)
        board.source_changed.connect(self._show_source)
        board.told.connect(self.status.tell)
        for figure in board.findChildren(Figure):
            figure.check_place = self.choices.check_place
            figure.refused.connect(self.refusals.add)
        entry = _entry(f"{len(self.boards):\u2007>2}  {board.title}")
        entry.setCheckable(True)
        self.contents.addButton(entry, len(self.boards) - 1)
        return entry

    def _lay_out(self, contents: QVBoxLayout) -> QWidget:
        contents.setContentsMargins(6, 4, 6, 6)
        contents.setSpacing(0)
        contents.addStretch()
        contents.addWidget(theme.label("For the trainer", "heading", wrap=False))
        for text, key, action in (
            ("Speaker's notes", "F1", self.open_notes),
            ("Save the notes…", "", partial(self._choose_pdf, "speaker's notes", self.save_notes)),
            ("Save a handout…", "", partial(self._choose_pdf, "handout", self.save_handout)),
            ("Full screen", "F11", self._toggle_full_screen),
        ):
            entry = _entry(text)
            entry.setToolTip(key)
            QShortcut(QKeySequence(key), self, action)
            entry.clicked.connect(lambda _=False, action=action: action())
            contents.addWidget(entry)
        side, right, whole = QFrame(), QVBoxLayout(), QWidget()
        side.setObjectName("contents")
        side.setLayout(contents)
        side.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
        self.views.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.choices.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for part in self.choices, self.refusals, self.views:
            right.addWidget(part, int(part is self.views))
        layout = QHBoxLayout(whole)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(side)
        layout.addLayout(right, 1)
        self.setCentralWidget(whole)
        self.setStatusBar(self.status)
        self.setMinimumSize(960, 560)
        self.status.key.hide()
        return whole

    def _connect(self) -> None:
        self.choices.staged.connect(self._restage)
        self.contents.idClicked.connect(self.go_to)
        self.population.folder_used.connect(self.choices.protect)
        self.worker.changed.connect(self._tell_troubles)
        for key, step in ("PgDown", 1), ("PgUp", -1):  # What a presenter's remote control sends.
            QShortcut(QKeySequence(key), self, lambda step=step: self.go_to(self.views.currentIndex() + step))
        QShortcut(QKeySequence.StandardKey.Close, self, self._leave)

    def _restage(self, stage: Stage) -> None:
        for board in self.boards:
            board.set_stage(stage)
        self._show_source()

    def _show_source(self) -> None:
        self.status.hint(f"For teaching only. {self.board.source}")

    def _tell_troubles(self) -> None:
        troubles = set(self.stage.deck.troubles.copy().values()) if self.stage else set()
        for trouble in sorted(troubles - self._troubles):
            self.refusals.add(f"Skipped {trouble}")
        self._troubles |= troubles

    def _choose_pdf(self, name: str, save: Callable[[Path], object]) -> None:
        dialogs.choose_new_file(self, f"Save the {name}", "PDF", f"{name}.pdf", save)

    def _write(self, path: Path, make: Callable[[Paper], bytes]) -> None:
        def write(progress: Progress) -> None:
            Output(path, CLASSROOM_PLOT).write(make(read_lab().paper))

        try:
            self.choices.check_place(path)
        except InputError as error:
            self.refusals.add(str(error))
        else:
            self.worker.submit(str(path), write, lambda _: self.status.tell(f"Wrote {path}"), vital=True)

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _fit_type(self) -> None:
        if self._type:
            self._type.fit()


def _entry(text: str) -> QPushButton:
    button = QPushButton(text)
    button.setProperty("kind", "view")
    return button
