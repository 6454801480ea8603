"""The examiner's window: puts the panels around the open case, and closes in good order."""

from collections.abc import Callable
from itertools import islice

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon
from PySide6.QtWidgets import QApplication, QDockWidget, QMainWindow, QTabWidget, QWidget

from samehand.cases.case import Case
from samehand_app.window import dialogs, settings
from samehand_app.window.controllers.case_files import CaseFiles
from samehand_app.window.controllers.intake import Intake
from samehand_app.window.controllers.method_choice import MethodChoice
from samehand_app.window.controllers.new_case import with_new_case
from samehand_app.window.controllers.reports import Reports
from samehand_app.window.controllers.results import Results
from samehand_app.window.controllers.reviews import Reviews
from samehand_app.window.controllers.state import CaseState
from samehand_app.window.controllers.tasks import Tasks
from samehand_app.window.controllers.worker import Worker
from samehand_app.window.dialogs.examiner import with_examiner
from samehand_app.window.dialogs.limits import LimitsForm
from samehand_app.window.dialogs.opinion import OpinionForm
from samehand_app.window.menus import add_menus
from samehand_app.window.pages.panes import Panes
from samehand_app.window.panels.adjustments import AdjustmentBar
from samehand_app.window.panels.details import DetailsDrawer
from samehand_app.window.panels.hands import HandsPanel
from samehand_app.window.panels.items import ItemList
from samehand_app.window.panels.like_forms import LikeFormsPanel
from samehand_app.window.panels.live_finding import LiveFinding
from samehand_app.window.panels.method_bar import MethodBar
from samehand_app.window.panels.notes import Notes
from samehand_app.window.panels.observations import ObservationList
from samehand_app.window.panels.status import Refusals, StatusLine
from samehand_app.window.panels.welcome import Welcome
from samehand_app.window.widgets.actions import Actions
from samehand_app.window.widgets.drops import accept_files, paths_in
from samehand_app.window.widgets.layouts import column
from samehand_app.window.widgets.text_keys import TextKeys
from samehand_resources import FOLDER

Area = Qt.DockWidgetArea
_LARGEST_START = QSize(1920, 1080)
_CASE_SHARE, _FINDING_SHARE, _DETAILS_SHARE = 0.115, 0.18, 0.38


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.setWindowIcon(QIcon(str(FOLDER / "icon.png")))
        self.setAcceptDrops(True)
        self.worker = Worker(self)
        self.viewer = Worker(self)
        """For pixels, clips and charts, so that looking never waits for a comparison."""
        self.state = CaseState(self)
        self.results = Results(self.state, self.worker)
        self.reports = Reports(self, self.results)
        self.case_files = CaseFiles(self, self.state, self.reports.busy)
        self.intake = Intake(self, self.results, self.case_files.open)
        self.method_choice = MethodChoice(self.state, self.worker)
        self.tasks = Tasks(self, self.results, self.case_files)
        self.reviews = Reviews(self, self.state, self.case_files.disk)
        self.commands = Actions(self)
        self.chart: QWidget | None = None
        TextKeys(self)
        self._leaving = self._several = False
        self._until_begun: list[Callable[[], object]] | None = []
        self._make_panels()
        add_menus(self)
        self._connect()
        self._restore_layout()
        self.state.open(Case())
        with_new_case(self, self._begin, {"Quit": self.close})

    def once_begun(self, then: Callable[[], object]) -> None:
        """Call `then` when there is a case to work in, which is now unless the window had to ask."""
        if self._until_begun is None:
            then()
        else:
            self._until_begun.append(then)

    def ask_opinion(self) -> None:
        dialogs.show(OpinionForm(self, self.results))

    def ask_limits(self) -> None:
        dialogs.show(LimitsForm(self, self.state, self.worker))

    def show_marks(self) -> None:
        self.case_dock.show()
        self._case_tabs.setCurrentWidget(self.marks)

    def show_chart(self) -> None:
        from samehand_app.window.dialogs.court_chart import ChartWindow

        self.chart = self.chart or ChartWindow(self, self.results.bench, self.viewer)
        self.chart.show()
        self.chart.raise_()
        self.chart.activateWindow()

    def superimpose(self) -> None:
        from samehand_app.window.dialogs.superimpose import SuperimposeWindow

        first, active = self.panes.sides["questioned"], self.panes.active
        panes = first, self.panes.sides["known"] if active is first else active
        views = [(page, pane.view) for pane in panes if (page := pane.corrections.page)]
        dialogs.show(SuperimposeWindow(self, self.results, self.viewer, [*views]))

    def edit_notes(self) -> None:
        self.case_dock.show()
        self._case_tabs.setCurrentWidget(self.notes)
        self.notes.notes.setFocus()

    def shows_details(self, part: QWidget) -> bool:
        return not self.details_dock.isHidden() and self.details.currentWidget() is part

    def toggle_details(self, part: QWidget) -> None:
        wanted = not self.shows_details(part)
        self.details.setCurrentWidget(part)
        self.details_dock.setVisible(wanted)

    def open_details(self, part: QWidget) -> None:
        if not self.shows_details(part):
            self.toggle_details(part)
            self.commands.refresh()

    def reset_layout(self) -> None:
        self.addDockWidget(Area.LeftDockWidgetArea, self.case_dock)
        self.addDockWidget(Area.RightDockWidgetArea, self.finding_dock)
        self.addDockWidget(Area.BottomDockWidgetArea, self.details_dock)
        self.case_dock.show()
        widths = [round(share * self.width()) for share in (_CASE_SHARE, _FINDING_SHARE)]
        self.resizeDocks([self.case_dock, self.finding_dock], widths, Qt.Orientation.Horizontal)
        self.resizeDocks(
            [self.details_dock], [round(_DETAILS_SHARE * self.height())], Qt.Orientation.Vertical
        )
        self.details_dock.hide()
        self.panes.share_equally()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        accept_files(event)

    def dropEvent(self, event: QDropEvent) -> None:
        if accept_files(event):
            self.intake.add(paths_in(event.mimeData()))

    def closeEvent(self, event: QCloseEvent) -> None:
        if (self.state.unsaved or self.reports.busy()) and not self._leaving:
            event.ignore()
            self.case_files.leave(self.leave)
            return
        others = [other for other in self.findChildren(QWidget) if other.isWindow() and other.isVisible()]
        if not all(other.close() for other in others):
            event.ignore()
            self._leaving = False
            return
        if self._until_begun is None:  # Or Qt would write over settings that could not be read.
            self._remember_layout()
        self.hide()
        self.worker.close()
        self.viewer.close()
        self.case_files.close()

    def leave(self) -> None:
        """Close without asking about unsaved work."""
        self._leaving = True
        self.close()

    def _begin(self, case: Case) -> None:
        self.state.open(case)
        waiting, self._until_begun = self._until_begun, None
        for then in waiting or ():
            then()

    def _make_panels(self) -> None:
        results = self.results
        self.refusals, self.status = Refusals(), StatusLine(self.worker)
        self.welcome = Welcome(self.state, self.tasks.open_example, self.case_files.choose_case)
        self.panes = Panes(results, self.viewer)
        self.adjustments = AdjustmentBar(results.bench, self.panes)
        self.marks = ObservationList(results.bench, self.viewer)
        self.finding, self.method_bar = LiveFinding(results), MethodBar(self.state, self.method_choice)
        self.items, self.notes = ItemList(results), Notes(results)
        self.details = DetailsDrawer(results, self.method_choice, self.panes)
        self.hands = HandsPanel(results, self.panes)
        self.like_forms = LikeFormsPanel(results, self.panes, self.viewer)
        for part in self.hands, self.like_forms:
            self.details.addWidget(part)
        self._case_tabs = QTabWidget()
        self._case_tabs.setAccessibleName("Case")
        self._case_tabs.addTab(self.items, "Items")
        self._case_tabs.addTab(self.marks, "Marks")
        self._case_tabs.setUsesScrollButtons(False)
        self._case_tabs.addTab(self.notes, "Notes")
        self.setCentralWidget(column(self.refusals, self.welcome, self.adjustments, self.panes, spacing=0))
        self.setStatusBar(self.status)
        self.case_dock = _dock("Scans and notes", self._case_tabs)
        self.finding_dock = _dock("Finding", column(self.finding, self.method_bar, spacing=0))
        self.details_dock = _dock("Details", self.details)
        self.setCorner(Qt.Corner.BottomLeftCorner, Area.LeftDockWidgetArea)
        self.setCorner(Qt.Corner.BottomRightCorner, Area.RightDockWidgetArea)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)

    def _connect(self) -> None:
        for role, pane in self.panes.sides.items():
            pane.open_wanted.connect(lambda role=role: self.intake.choose(role))
            pane.dropped.connect(lambda paths, role=role: self.intake.add(paths, role))
            pane.dropped.connect(lambda _, role=role: self.panes.focus(role))
        self.finding.opinion_wanted.connect(self.ask_opinion)
        self.finding.shipped_wanted.connect(self.method_choice.use_shipped_calibration)
        self.finding.log_wanted.connect(self.commands["Log of runs"].trigger)
        self.notes.opinion_wanted.connect(self.ask_opinion)
        self.method_bar.limits_wanted.connect(self.ask_limits)
        self.marks.look_at.connect(self.panes.look_at_mark)
        self.like_forms.found.connect(lambda: self.open_details(self.like_forms))
        self.results.bench.added.connect(self.show_marks)
        self.results.bench.name_wanted.connect(
            lambda then: with_examiner(QApplication.activeWindow() or self, self.state, then)
        )
        self.worker.failed.connect(self.refusals.add)
        self.viewer.failed.connect(self.refusals.add)
        self.state.refused.connect(self.refusals.add)
        self.state.opened.connect(self.refusals.dismiss)
        self.state.opened.connect(self._greet)
        self.state.changed.connect(self._offer_matrix)
        self.results.bench.changed.connect(self.commands.refresh)
        self.state.told.connect(self.status.tell)
        for changed in (self.results.changed, self.state.history.indexChanged, self.panes.changed):
            changed.connect(self._refresh)

    def _greet(self) -> None:
        """All methods would add its runs to a case that was only opened."""
        self._several = False
        if self.state.as_opened and self.shows_details(self.details.methods):
            self.details_dock.hide()

    def _offer_matrix(self) -> None:
        """The matrix opens when a case comes to ask more than one question."""
        had_several, self._several = self._several, bool(list(islice(self.state.case.questions(), 1, 2)))
        if self._several and not had_several:
            self.open_details(self.details.matrix)

    def _refresh(self) -> None:
        self.commands.refresh()
        self.setWindowTitle(f"{self.state.title}[*] – SameHand")
        self.setWindowModified(self.state.unsaved)
        self.status.key.setVisible(bool(self.state.case.pages) and self.panes.shows_tints)
        self.status.hint(self.panes.tool.hint if self.state.case.pages else "")

    def _restore_layout(self) -> None:
        screen = self.screen().availableSize()
        self.resize(screen.boundedTo(_LARGEST_START))
        if self.size() == screen:
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self.reset_layout()
        stored = settings.settings()
        for name, restore in (("geometry", self.restoreGeometry), ("layout", self.restoreState)):
            if isinstance(value := stored.value(name), QByteArray):
                restore(value)
        self.details.setCurrentIndex(settings.number("details"))
        self.panes.set_linked(settings.flag("linked", True))

    def _remember_layout(self) -> None:
        stored = settings.settings()
        stored.setValue("geometry", self.saveGeometry())
        stored.setValue("layout", self.saveState())
        stored.setValue("details", self.details.currentIndex())
        stored.setValue("linked", self.panes.linked)


def _dock(name: str, content: QWidget) -> QDockWidget:
    """A dock with no title bar: what it holds names itself, and the pages get the room."""
    dock = QDockWidget(name)
    dock.setObjectName(name)
    dock.setTitleBarWidget(QWidget())
    dock.setFeatures(QDockWidget.DockWidgetFeature.NoDockWidgetFeatures)
    dock.setWidget(content)
    return dock
