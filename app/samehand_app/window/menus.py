"""The menus and the toolbar: every command of the main window, with its keys."""

from functools import partial
from typing import TYPE_CHECKING, get_args

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolBar, QToolButton, QWidget

from samehand.cases.records import ROLES
from samehand.evidence.calibration import SUFFIX
from samehand.methods import NAMES
from samehand_app.window import dialogs, settings
from samehand_app.window.controllers.new_case import remember_calibration, remembers_calibration
from samehand_app.window.dialogs.about import show_about
from samehand_app.window.dialogs.calibrate import CalibrateForm
from samehand_app.window.dialogs.examiner import with_examiner
from samehand_app.window.dialogs.lab import LabForm
from samehand_app.window.dialogs.manual import Manual
from samehand_app.window.dialogs.statement import StatementForm
from samehand_app.window.page_menu import add_page_menu, add_tools
from samehand_app.window.pages.ink_overlays import TITLES
from samehand_app.window.pages.page_view import ZOOM_STEP
from samehand_app.window.pages.tools.catalogue import MARK_TOOLS, PAGE_TOOLS, PAN
from samehand_app.window.widgets import icons, theme

if TYPE_CHECKING:
    from samehand_app.window.main_window import MainWindow

Key = QKeySequence.StandardKey
_TOOLBAR = (
    ("Open case", "Save case", "Undo", "Redo"),
    (PAN.title, *(kind.title for kind in MARK_TOOLS)),
    (*(kind.title for kind in PAGE_TOOLS[1:]), "Turn right"),
    (
        "Fit the pages",
        "Link zoom",
        "Overlays",
        "Levels and channels",
        "Another page beside",
        "One over another",
    ),
    ("Samples", "All methods", "Log of runs"),
)
_NAMED_ON_TOOLBAR = ("Matrix", "Evidence", "Court chart", "Export report as PDF")


def add_menus(window: "MainWindow") -> None:
    bar = window.menuBar()
    _file(window, bar.addMenu("&File"))
    _edit(window, bar.addMenu("&Edit"))
    _view(window, bar.addMenu("&View"))
    add_page_menu(window.commands, window.panes, window.results, bar.addMenu("&Page"))
    _mark(window, bar.addMenu("&Mark"))
    _compare(window, bar.addMenu("&Compare"))
    _review(window, bar.addMenu("&Review"))
    _help(window, bar.addMenu("&Help"))
    _toolbar(window)


def _file(window: "MainWindow", menu: QMenu) -> None:
    add, case_files, state = partial(window.commands.add, menu), window.case_files, window.state
    add("&New case", case_files.new, Key.New)
    add("&Open case…", case_files.choose_case, Key.Open, icon="open")
    recent = menu.addMenu("Open &recent")
    recent.aboutToShow.connect(partial(_list_recent, window, recent))
    add("Open an e&xample", window.tasks.open_example)
    menu.addSeparator()
    add("Open &questioned…", partial(window.intake.choose, "questioned"), "Ctrl+U")
    add("Open &known…", partial(window.intake.choose, "known"), "Ctrl+K")
    add("Open another &writer…", window.intake.choose_writer, "Ctrl+Shift+K")
    add("Open a &folder of writers…", window.intake.choose_folder)
    menu.addSeparator()
    add("&Save case", case_files.save, Key.Save, icon="save")
    add("Save case &as…", case_files.save_as, "Ctrl+Shift+S")
    menu.addSeparator()

    def reportable() -> bool:
        return state.case.comparable and not state.case.hidden and window.results.current is not None

    export = window.reports.export
    report = add("Export report as &PDF…", partial(export, ".pdf"), "Ctrl+E", icon="report", when=reportable)
    report.setIconText("Report")
    add("Export statement as &DOCX…", partial(export, ".docx"), when=reportable)
    add("Export report as &JSON…", partial(export, ".json"), when=reportable)
    kept = menu.addMenu("Reports &handed in")
    kept.aboutToShow.connect(partial(_list_kept, window, kept))
    menu.addSeparator()
    add("&Lab settings…", lambda: dialogs.show(LabForm(window)))
    add("Qui&t", window.close, "Ctrl+Q")


def _list_recent(window: "MainWindow", menu: QMenu) -> None:
    menu.clear()
    for path in settings.recent_files():
        menu.addAction(str(path).replace("&", "&&"), partial(window.intake.add, [path]))
    menu.addSeparator()
    menu.addAction("Clear this list", partial(settings.settings().remove, "recent"))


def _list_kept(window: "MainWindow", menu: QMenu) -> None:
    menu.clear()
    case = window.state.case
    for report in reversed(case.reports):
        name = f"{report.time.astimezone():%Y-%m-%d %H:%M}  {report.file}…".replace("&", "&&")
        menu.addAction(name, partial(window.reports.export_kept, report)).setEnabled(not case.hidden)
    if not case.reports:
        menu.addAction("None yet").setEnabled(False)


def _edit(window: "MainWindow", menu: QMenu) -> None:
    add, history = partial(window.commands.add, menu), window.state.history
    undo = add("&Undo", history.undo, Key.Undo, icon="undo", when=history.canUndo)
    redo = add("&Redo", history.redo, Key.Redo, "Ctrl+Y", icon="redo", when=history.canRedo)
    history.undoTextChanged.connect(lambda text: undo.setText(f"&Undo: {text}" if text else "&Undo"))
    history.redoTextChanged.connect(lambda text: redo.setText(f"&Redo: {text}" if text else "&Redo"))
    menu.addSeparator()
    add("Case &notes", window.edit_notes, "Ctrl+Shift+N")
    state = window.state
    add("&Client, request and receipt…", lambda: dialogs.show(StatementForm(window, state)))
    add("Record my &opinion…", window.ask_opinion, "Ctrl+Shift+O", when=lambda: state.comparison.complete)
    menu.addSeparator()
    add("&Label and details…", window.items.edit_current, "F2", when=lambda: state.case.items)
    add("&Erase a scan…", window.items.erase, when=lambda: state.case.items or state.case.runs)


def _view(window: "MainWindow", menu: QMenu) -> None:
    add, panes = partial(window.commands.add, menu), window.panes
    for number, role in enumerate(ROLES, 1):
        add(f"Go to the &{role} page", partial(panes.focus, role), f"Ctrl+{number}")
    menu.addSeparator()
    add("Zoom &in", lambda: panes.active.view.zoom_by(ZOOM_STEP), Key.ZoomIn, "Ctrl+=")
    add("Zoom &out", lambda: panes.active.view.zoom_by(1 / ZOOM_STEP), Key.ZoomOut)
    add("&One screen pixel to one of the scan", panes.show_own_pixels, "Ctrl+9")
    add("&Fit the pages", panes.fit, "Ctrl+0", icon="fit")
    add(
        "&Link zoom",
        lambda: panes.set_linked(not panes.linked),
        "Ctrl+L",
        icon="link",
        ticked=lambda: panes.linked,
    )
    menu.addSeparator()
    bar, state = window.adjustments, window.state
    add(
        "Levels and &channels",
        lambda: bar.setVisible(bar.isHidden()),
        "J",
        icon="adjust",
        ticked=lambda: not bar.isHidden(),
    )
    add("Another page &beside", panes.show_another, "Ctrl+B", icon="beside", when=lambda: state.case.pages)
    add(
        "One over a&nother…",
        window.superimpose,
        "Ctrl+Shift+B",
        icon="over",
        when=lambda: panes.active.corrections.page,
    )
    menu.addSeparator()
    add("O&verlays", panes.toggle_overlays, "H", icon="overlays", ticked=lambda: panes.overlays_on)
    for number, (name, title) in enumerate(TITLES.items(), 1):
        add(
            title, partial(panes.toggle_overlay, name), str(number), ticked=partial(panes.shows_overlay, name)
        )
    menu.addSeparator()
    details = window.details
    for text, part, key, icon in (
        ("Matri&x", details.matrix, "F3", "matrix"),
        ("S&amples", details.samples, "F4", "samples"),
        ("&Evidence", details.evidence, "F6", "evidence"),
        ("All &methods", details.methods, "F7", "methods"),
        ("Log of &runs", details.runs, "F8", "log"),
    ):
        _add_details(window, menu, text, part, key, icon)
    dock = window.case_dock
    add(
        "Item&s and notes", lambda: dock.setVisible(dock.isHidden()), "F9", ticked=lambda: not dock.isHidden()
    )
    add("Reset the la&yout", window.reset_layout)
    themes = menu.addMenu("&Theme")
    for appearance in get_args(theme.Appearance):
        chosen = partial(lambda appearance: settings.appearance() == appearance, appearance)
        window.commands.add(
            themes, f"&{appearance.capitalize()}", partial(_use_theme, appearance), ticked=chosen
        )


def _add_details(
    window: "MainWindow", menu: QMenu, text: str, part: QWidget, key: str, icon: str = ""
) -> None:
    """A command that opens and closes one part of the drawer."""
    toggle, shown = partial(window.toggle_details, part), partial(window.shows_details, part)
    window.commands.add(menu, text, toggle, key, icon=icon, ticked=shown)


def _mark(window: "MainWindow", menu: QMenu) -> None:
    add, bench = partial(window.commands.add, menu), window.results.bench
    add_tools(window.commands, window.panes, menu, MARK_TOOLS)
    menu.addSeparator()
    add("&List of marks", window.show_marks, "Ctrl+Shift+M")
    _add_details(window, menu, "Like &forms", window.like_forms, "Ctrl+Shift+F")
    add("&Remove the chosen mark", bench.remove, when=lambda: bench.chosen)
    add("Court &chart…", window.show_chart, "Ctrl+Shift+C", icon="chart").setIconText("Chart")


def _review(window: "MainWindow", menu: QMenu) -> None:
    add, state, reviews = partial(window.commands.add, menu), window.state, window.reviews
    add("&Who is at work…", partial(with_examiner, window, state))
    menu.addSeparator()
    add(
        "&Export a review copy…",
        reviews.export,
        when=lambda: state.case.comparable and not state.case.review_copy,
    )
    add("&Merge a review…", reviews.merge, when=lambda: state.case.items and not state.case.review_copy)
    add("&Sign off the review…", reviews.sign_off, when=lambda: state.case.reviews and not state.case.hidden)


def _use_theme(appearance: theme.Appearance) -> None:
    settings.settings().setValue("theme", appearance)
    theme.apply_theme(appearance)


def _compare(window: "MainWindow", menu: QMenu) -> None:
    add, state, method_choice, tasks = (
        partial(window.commands.add, menu),
        window.state,
        window.method_choice,
        window.tasks,
    )
    _add_details(window, menu, "How man&y hands?", window.hands, "Ctrl+Shift+H")
    menu.addSeparator()
    methods = menu.addMenu("&Method")
    for name in NAMES:
        chosen = partial(lambda name: state.case.settings.method == name, name)
        window.commands.add(methods, name, partial(method_choice.use_method, name), ticked=chosen)
    add("&Limits and threshold…", window.ask_limits)
    menu.addSeparator()
    add(
        "Use the &shipped calibration",
        method_choice.use_shipped_calibration,
        ticked=lambda: not state.case.calibration,
    )
    kinds = f"Calibrations (*{SUFFIX});;All files (*)"
    choose = partial(dialogs.choose_file, window, "Open a calibration", kinds, method_choice.use_calibration)
    add("Use a lab's &calibration…", choose, ticked=lambda: state.case.calibration)
    add(
        "Start &new cases with this calibration",
        lambda: remember_calibration(None if remembers_calibration() else state.case),
        when=lambda: (state.case.calibration and not state.example) or remembers_calibration(),
        ticked=remembers_calibration,
    )
    add(
        "Calibrate and &validate…",
        lambda: dialogs.show(CalibrateForm(window, state, window.worker, method_choice)),
    )
    menu.addSeparator()
    blind = "&Hide the finding until my opinion is recorded"
    add(blind, lambda: tasks.hide_finding(not state.case.blind), ticked=lambda: state.case.blind)
    add("Compare &again", window.results.retry, "F5", when=lambda: state.case.pages)
    add("Cancel the &work in progress", window.status.cancel_work, "Ctrl+.")
    menu.addSeparator()
    add(
        "Search a &gallery…",
        tasks.search_gallery,
        "Ctrl+G",
        when=lambda: not state.case.hidden or not state.case.pages,
    )
    add("Class&room…", tasks.open_classroom)


def _help(window: "MainWindow", menu: QMenu) -> None:
    def open_manual(heading: str = "") -> None:
        manual = Manual(window)
        manual.show()
        manual.go_to(heading)

    add = partial(window.commands.add, menu)
    add("&Manual", open_manual, "F1")
    add("&Keys", partial(open_manual, "Keys"))
    add("&About SameHand", partial(show_about, window))


def _toolbar(window: "MainWindow") -> None:
    bar = QToolBar("Tools")
    bar.setObjectName("tools")
    bar.setMovable(False)
    bar.setIconSize(QSize(icons.SIZE, icons.SIZE))
    bar.toggleViewAction().setVisible(False)
    for index, group in enumerate(_TOOLBAR):
        if index:
            bar.addSeparator()
        bar.addActions([window.commands[name] for name in group])
    gap = QWidget()
    gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
    bar.addWidget(gap)
    for name in _NAMED_ON_TOOLBAR:
        bar.addAction(window.commands[name])
        button = bar.widgetForAction(window.commands[name])
        assert isinstance(button, QToolButton)
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    window.addToolBar(bar)
