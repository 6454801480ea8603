"""The gallery: enrol writers, search them, and add a hit to the open case."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from samehand_app.window import settings
from samehand_app.window.controllers.state import CaseState
from samehand_app.window.gallery.window import GalleryWindow


def open_gallery(parent: QWidget, state: CaseState, path: Path | None = None) -> GalleryWindow:
    """Show `parent`'s one gallery window, with the gallery at `path` or else the one last used."""
    shown = [window for window in parent.findChildren(GalleryWindow) if window.isVisible()]
    window = shown[0] if shown else GalleryWindow(parent, state)
    last = Path(settings.text("gallery"))
    if path or (not shown and last.is_file()):
        window.open_gallery(path or last)
    window.show()
    window.raise_()
    window.activateWindow()
    return window
