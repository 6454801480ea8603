"""Works the real window as a person does: with the mouse, the keyboard and dropped files."""

import os

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog, QLineEdit, QMenu

from samehand_app.window.main_window import MainWindow

LEFT, PLAIN, SHIFT = (
    Qt.MouseButton.LeftButton,
    Qt.KeyboardModifier.NoModifier,
    Qt.KeyboardModifier.ShiftModifier,
)
SIZE = [int(side) for side in os.environ.get("SAMEHAND_WINDOW", "1366x740").split("x")]
"""A maximised window on the smallest screen, unless that variable gives another size."""


def plain(text):
    return text.replace("&", "").rstrip("…")


class Examiner:
    def __init__(self, qtbot):
        self.qtbot = qtbot
        self.window = MainWindow()
        self.window.showNormal()
        self.window.resize(*SIZE)
        self.questioned, self.known = self.window.panes.sides.values()
        self.wait()

    @property
    def case(self):
        return self.window.state.case

    @property
    def finding(self):
        """The finding on the screen, if one is there and is not marked stale."""
        panel = self.window.finding
        return panel.view.finding if panel.view.isVisible() and not panel.stale.isVisible() else None

    @property
    def refusal(self):
        return self.window.refusals.text.text() if self.window.refusals.isVisible() else ""

    def ink(self, pane):
        current = self.window.results.current
        return current.inks(pane.role)[current.comparison.side(pane.role).pages.index(pane.corrections.page)]

    def pages(self, role):
        """Of the open question's side."""
        return self.window.state.comparison.side(role).pages

    def record(self, conclusion, examiner="Examiner A"):
        """Fill in the form for an opinion, which is open."""
        self.type(self.dialog().examiner, examiner)
        self.type(self.dialog().conclusion.lineEdit(), conclusion, enter=True)

    def dialog(self, kind=QDialog):
        """The topmost open dialog of a kind, or None."""
        return next((each for each in reversed(self.window.findChildren(kind)) if each.isVisible()), None)

    def wait(self):
        workers = self.window.worker, self.window.viewer, self.window.case_files.disk
        self.qtbot.waitUntil(lambda: not any(worker.topics for worker in workers))
        QApplication.processEvents()

    def drop(self, target, *paths, wait=True):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        actions = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
        for kind in (QDragEnterEvent, QDropEvent):
            event = kind(QPointF(5, 5), actions, data, LEFT, PLAIN)
            QApplication.sendEvent(target, event)
        assert event.dropAction() == Qt.DropAction.CopyAction
        if wait:
            self.wait()

    def compare(self, questioned, *known):
        self.drop(self.questioned, questioned)
        self.drop(self.known, *known)
        return self.finding

    def activate(self, top):
        """Without a window manager, a dialog that closes late can take the focus away again: keep asking."""

        def active():
            if not top.isActiveWindow():
                top.activateWindow()
            return top.isActiveWindow()

        self.qtbot.waitUntil(active)
        QApplication.processEvents()  # Windows calls it active before Qt has moved the shortcuts to it.

    def press(self, *keys, wait=True):
        """Keys such as "Ctrl+Z", to whatever has the focus."""
        for key in keys:
            top = self.dialog() or self.window
            self.activate(top)
            combination = QKeySequence(key)[0]
            QTest.keyClick(top.focusWidget() or top, combination.key(), combination.keyboardModifiers())
            if wait:
                self.wait()

    def type(self, widget, text, enter=False, wait=True):
        widget.setFocus()
        QApplication.processEvents()
        QTest.keyClick(widget, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
        QTest.keyClick(widget, Qt.Key.Key_Delete)
        QTest.keyClicks(widget, str(text))
        if enter:
            QTest.keyClick(widget, Qt.Key.Key_Return)
        if wait:
            self.wait()

    def click(self, text):
        """The visible button with this text, in the topmost dialog or else in the window."""
        buttons = (self.dialog() or self.window).findChildren(QAbstractButton)
        button = next(each for each in buttons if each.isVisible() and plain(each.text()) == text)
        QTest.mouseClick(button, LEFT, pos=QPoint(8, button.height() // 2))
        self.wait()

    def click_item(self, view, rect, across=None):
        place = rect.center() if across is None else QPoint(rect.left() + across, rect.center().y())
        QTest.mouseClick(view.viewport(), LEFT, pos=place)
        self.wait()

    def choose(self, *path):
        """Go through the menus without showing them: any late change of focus would close one."""
        menu = self.window.menuBar()
        for text in path:
            action = next(each for each in menu.actions() if plain(each.text()) == text)
            assert action.isEnabled() and action.isVisible()
            menu = next(
                (each for each in self.window.findChildren(QMenu) if each.menuAction() is action), None
            )
            if menu:
                menu.aboutToShow.emit()
        action.trigger()
        self.wait()

    def name_file(self, path):
        """Pasted whole: the dialog completes names in the background, which races with typing."""
        dialog = self.dialog(QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        assert not dialog.isVisible()
        self.wait()

    def drag(self, pane, *points, held=PLAIN, wait=True):
        """Through points of the page; one point is a click."""
        view = pane.view
        places = [view.to_screen().map(QPointF(*point)).toPoint() for point in points]
        view.setFocus()
        QTest.mousePress(view, LEFT, held, places[0])
        for place in places[1:]:
            QTest.mouseMove(view, place)
        QTest.mouseRelease(view, LEFT, held, places[-1])
        if wait:
            self.wait()
