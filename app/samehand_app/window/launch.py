"""Starting the window."""

import ctypes
import gc
import os
import platform
import signal
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from samehand import __version__
from samehand.errors import InputError
from samehand.evidence.calibration import shipped_calibration
from samehand.measurement.fingerprint import fingerprint
from samehand.progress import Progress
from samehand_app.window import settings
from samehand_app.window.controllers.worker import message_for
from samehand_app.window.main_window import MainWindow
from samehand_app.window.widgets import theme

_SWITCH_SECONDS = 0.0005
"""A repaint takes Python's lock hundreds of times; at the usual 5 ms each, a busy worker would freeze it."""
_COLLECT_MS = 1000
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_HEAP = {_M_ARENA_MAX: 1, _M_MMAP_THRESHOLD: 4_000_000, _M_TRIM_THRESHOLD: 16_000_000}
"""For glibc, which otherwise keeps freed pages of 8 MB, in a heap for each thread."""
_DISPLAYS = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def open_window(paths: Sequence[Path]) -> int:
    """Show the window, on a case or on a questioned scan and known ones, until it is closed."""
    if sys.platform == "linux" and not any(map(os.environ.get, _DISPLAYS)):
        raise InputError("There is no display to open the window on; 'samehand compare' needs none")
    application = new_application()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window = start(application, paths)
    sys.excepthook = partial(_own_up, window)
    return application.exec()


def new_application() -> QApplication:
    """Call it before any thread starts."""
    if platform.libc_ver()[0] == "glibc":
        for setting, value in _HEAP.items():
            ctypes.CDLL(None).mallopt(setting, value)
    return QApplication(sys.argv[:1])


def start(application: QApplication, paths: Sequence[Path]) -> MainWindow:
    application.setApplicationName("SameHand")
    application.setApplicationVersion(__version__)
    application.setDesktopFileName("samehand")
    application.styleHints().colorSchemeChanged.connect(lambda: theme.apply_theme(settings.appearance()))
    theme.apply_theme(settings.appearance())
    sys.setswitchinterval(_SWITCH_SECONDS)
    window = MainWindow()
    window.show()
    window.panes.focus("questioned")
    _collect_garbage_here(application)
    window.once_begun(partial(window.intake.add, paths))
    window.worker.submit("warm", _warm, lambda _: None, lambda _: None, background=True)
    window.once_begun(window.case_files.offer_recovery)
    return window


def _own_up(
    window: MainWindow, kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    """A program started from an icon has no console, so a fault would otherwise pass unseen."""
    window.refusals.add(message_for(error))


def _warm(progress: Progress) -> None:
    """Load the model and its calibration while the examiner is still looking for a file."""
    progress("Loading the model", 0, 2)
    shipped_calibration("default")
    progress("Loading the model", 1, 2)
    fingerprint("default")  # It runs every network once.


def _collect_garbage_here(application: QApplication) -> None:
    """Qt's objects must die on the window's thread, and the collector would run on whichever is busy."""
    gc.freeze()
    gc.disable()
    timer = QTimer(application)
    timer.timeout.connect(_collect_if_due)
    timer.start(_COLLECT_MS)


def _collect_if_due() -> None:
    counts, thresholds = gc.get_count(), gc.get_threshold()
    due = [generation for generation in range(3) if counts[generation] > thresholds[generation]]
    if due:
        gc.collect(max(due))
