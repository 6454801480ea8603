"""The classroom's window: the lesson's pages, method and seed above its views."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QComboBox,
    QGridLayout,
    QLayout,
    QMainWindow,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from samehand.classroom.lesson import Lesson, lesson_from_scans, lesson_of, synthetic_lesson
from samehand.ink.values import Ink
from samehand.methods import NAMES
from samehand.progress import Progress
from samehand_app.window import dialogs
from samehand_app.window.classroom.board import Board, Stage, number_box, pictures_of
from samehand_app.window.classroom.exercise import ExerciseBoard
from samehand_app.window.classroom.figure import Figure
from samehand_app.window.classroom.luck import LuckBoard
from samehand_app.window.classroom.one_wipe import WipeBoard
from samehand_app.window.classroom.pen import PenBoard
from samehand_app.window.classroom.population import PopulationBoard
from samehand_app.window.classroom.sight import SightBoard
from samehand_app.window.classroom.slider import SliderBoard
from samehand_app.window.controllers.worker import Worker
from samehand_app.window.panels.status import Refusals, StatusLine
from samehand_app.window.widgets import theme
from samehand_app.window.widgets.layouts import row

Source = Callable[[Progress], Lesson]
_LARGEST_SEED = 9_999
_REFERENCE = 1366, 730, 11.5
"""In a window of this width and height the type has this many points at 96 dpi, and it grows in step."""
_TYPE = """
* {{ font-size: {body}pt; }}
QLabel[kind="title"] {{ font-size: {title}pt; }}
QLabel[kind="figure"] {{ font-size: {figure}pt; }}
QCheckBox {{ spacing: {gap}px; }}
QCheckBox::indicator {{ width: {box}px; height: {box}px; }}
QSlider {{ min-height: {handle}px; }}
QSlider::groove {{ height: {gap}px; background: {border}; border-radius: {round}px; }}
QSlider::handle {{ width: {box}px; margin: -{overhang}px 0; background: {accent}; border-radius: {gap}px; }}
QSlider::handle:focus {{ background: {text}; }}
QSlider::handle:disabled {{ background: {border}; }}
QPushButton {{ padding: {round}px {box}px; }}
QTabBar::tab {{ padding: {gap}px {wide}px; }}
"""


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
        self.worker, self.study_worker = Worker(self), Worker(self)
        self.stage: Stage | None = None
        self._originals: list[Path] = []
        self._sources: list[Source] = []
        self._shown_source = 0
        self._make_controls()
        self._offer("Synthetic: one writer", lambda _: synthetic_lesson(True))
        self._offer("Synthetic: two writers", lambda _: synthetic_lesson(False))
        if questioned and known:
            self._offer("The open case's pages", lambda _: lesson_of(questioned, known, synthetic))
        self._steps = self._build(2 if questioned and known else 0)
        self._build_on()

    @property
    def board(self) -> Board:
        return self.boards[self.tabs.currentIndex()]

    def open_scans(self, questioned: Path, known: Path) -> None:
        self._originals += [questioned, known]
        self._offer(f"{questioned.name} and {known.name}", partial(lesson_from_scans, questioned, known))
        self._load(len(self._sources) - 1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_type()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.hide()
        self.worker.close()
        self.study_worker.close()

    def _make_controls(self) -> None:
        self.pages, self.method = QComboBox(), QComboBox()
        self.pages.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.pages.setMinimumContentsLength(20)
        self.method.addItems(NAMES)
        self.seed = number_box("Seed", 0, _LARGEST_SEED, 0)
        self.seed.setToolTip(
            "Another seed wipes other lines, picks another pen of the kind, and deals other pairs"
        )
        for control, name in (self.pages, "Pages"), (self.method, "Method"):
            control.setAccessibleName(name)
        self.scans = dialogs.button("Open two scans…", self._choose_scans)
        self.full_screen = dialogs.button("Full screen", self._toggle_full_screen)
        self.full_screen.setToolTip("F11")
        self.refusals, self.status = Refusals(), StatusLine(self.worker)
        self.pages.activated.connect(self._load)
        self.method.currentIndexChanged.connect(self._restage)
        self.seed.valueChanged.connect(self._restage)
        for worker in self.worker, self.study_worker:
            worker.failed.connect(self.refusals.add)
        QShortcut(QKeySequence("F11"), self, self._toggle_full_screen)
        QShortcut(QKeySequence.StandardKey.Close, self, self.close)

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

    def _build(self, source: int) -> Iterator[None]:
        """Each step is short enough to pass between two of another window's events."""
        yield from self._make_boards()
        self._lay_out()
        self.resize(self.screen().availableSize() * 0.94)
        theme.on_change(self._fit_type)
        for board in self.boards:
            yield
            board.ensurePolished()
        self._load(source)

    def _make_boards(self) -> Iterator[None]:
        self.amount = SliderBoard(self.worker)
        yield
        self.one_wipe = WipeBoard(self.worker)
        yield
        self.luck = LuckBoard(self.worker)
        yield
        self.population = PopulationBoard(self.worker, self.study_worker)
        yield
        self.pen = PenBoard(self.worker)
        yield
        self.sight = SightBoard(self.worker)
        yield
        self.exercise = ExerciseBoard(self.worker)
        self.boards: list[Board] = [
            self.amount,
            self.one_wipe,
            self.luck,
            self.population,
            self.pen,
            self.sight,
            self.exercise,
        ]
        self.tabs = QTabWidget()
        for number, board in enumerate(self.boards, 1):
            self.tabs.addTab(board, f"&{number}  {board.title}")
            board.source_changed.connect(self._follow_board)
            for figure in board.findChildren(Figure):
                figure.originals = self._is_original
                figure.saved.connect(self.status.tell)
                figure.refused.connect(self.refusals.add)
        self.population.told.connect(self.status.tell)
        for board in self.population, self.exercise:
            board.folder_used.connect(self._originals.append)
        self.tabs.currentChanged.connect(self._follow_board)

    def _lay_out(self) -> None:
        controls = row(
            "Pages",
            self.pages,
            self.scans,
            " Method",
            self.method,
            " Seed",
            self.seed,
            None,
            self.full_screen,
        )
        controls.setContentsMargins(14, 8, 14, 2)
        content = QWidget()
        self.setCentralWidget(content)
        layout = QVBoxLayout(content)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addLayout(controls)
        layout.addWidget(self.refusals)
        layout.addWidget(self.tabs, 1)
        self.setStatusBar(self.status)
        layouts = [
            each for each in content.findChildren(QLayout) if isinstance(each, QBoxLayout | QGridLayout)
        ]
        self._gaps = [(each, each.spacing(), each.contentsMargins()) for each in layouts]

    def _offer(self, name: str, source: Source) -> None:
        self._sources.append(source)
        self.pages.addItem(name)

    def _load(self, index: int) -> None:
        self.pages.setCurrentIndex(index)
        job = partial(_staged, self._sources[index])
        self.worker.submit("pages", job, partial(self._loaded, index), partial(self._not_loaded, index))

    def _loaded(self, index: int, stage: Stage) -> None:
        self.stage, self._shown_source = stage, index
        self._restage()

    def _not_loaded(self, index: int, message: str) -> None:
        self.refusals.add(message)
        self._sources.pop(index)
        self.pages.removeItem(index)
        self.pages.setCurrentIndex(self._shown_source)
        if index and not self.stage:
            self._load(0)

    def _restage(self) -> None:
        if self.stage:
            lesson = replace(self.stage.lesson, method=self.method.currentText(), seed=self.seed.value())
            self.stage = replace(self.stage, lesson=lesson)
            for board in self.boards:
                board.set_stage(self.stage)
            self._follow_board()

    def _follow_board(self) -> None:
        for control in self.pages, self.scans:
            control.setEnabled(self.board.uses_pages)
        self.method.setEnabled(self.board.uses_method)
        self.status.hint(f"For teaching only. {self.board.source}")
        self.status.key.hide()

    def _choose_scans(self) -> None:
        def choose_known(questioned: Path) -> None:
            dialogs.choose_file(
                self, "Choose the known scan", dialogs.SCANS, partial(self.open_scans, questioned)
            )

        dialogs.choose_file(self, "Choose the questioned scan", dialogs.SCANS, choose_known)

    def _is_original(self, path: Path) -> bool:
        """A picture inside a writer's folder would be taken for that writer's page the next time."""
        path = path.resolve()
        return any(path == each or (each in path.parents[1:]) for each in map(Path.resolve, self._originals))

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _fit_type(self) -> None:
        width, height, points = _REFERENCE
        scale = min(self.width() / width, self.height() / height)
        body = max(round(2 * points * scale * 96 / self.logicalDpiY()) / 2, QApplication.font().pointSizeF())
        gap, colours = round(body * self.logicalDpiY() / 200), theme.colours()
        style = _TYPE.format(
            body=body,
            title=1.6 * body,
            figure=1.15 * body,
            gap=gap,
            round=gap // 2,
            box=3 * gap - 2,
            wide=2 * gap,
            overhang=gap * 3 // 2,
            handle=5 * gap,
            border=colours.border,
            accent=colours.accent,
            text=colours.text,
        )
        if style != self.styleSheet():
            self.setStyleSheet(style)
            for layout, spacing, margins in self._gaps:
                layout.setSpacing(round(spacing * max(scale, 1)))
                layout.setContentsMargins(margins * max(scale, 1.0))


def _staged(source: Source, progress: Progress) -> Stage:
    lesson = source(progress)
    return Stage(lesson, pictures_of(lesson.questioned, lesson.known))
