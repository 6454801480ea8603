"""The gallery: enrol writers, search them, and open a hit as a comparison."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from samehand.cases.case import Case
from samehand_app.window import settings
from samehand_app.window.gallery.window import GalleryWindow


def open_gallery(
    parent: QWidget,
    questioned: Callable[[], Case],
    open_case: Callable[[Case], None],
    path: Path | None = None,
) -> GalleryWindow:
    """Show `parent`'s one gallery window, with the gallery at `path` or else the one last used.

    `questioned` gives the case whose questioned pages are searched for; `open_case` receives a hit's.
    """
    shown = [window for window in parent.findChildren(GalleryWindow) if window.isVisible()]
    window = shown[0] if shown else GalleryWindow(parent, questioned, open_case)
    last = Path(settings.text("gallery"))
    if path or (not shown and last.is_file()):
        window.open_gallery(path or last)
    window.show()
    window.raise_()
    window.activateWindow()
    return window
