"""A finding as the log holds it."""

from PySide6.QtWidgets import QDialog, QVBoxLayout, QWidget

from samehand.cases.entries import Run
from samehand_app.presentation.history import page_name
from samehand_app.window.panels.finding import FindingView
from samehand_app.window.widgets import theme
from samehand_app.window.widgets.layouts import column, scrolling


class StoredFinding(QDialog):
    def __init__(self, parent: QWidget, run: Run) -> None:
        super().__init__(parent)
        view = FindingView()
        view.set_finding(run.finding)
        pages = "\n".join(f"{page.role.capitalize()}: {page_name(page)}" for page in run.pages)
        versions = ", ".join(f"{name} {version}" for name, version in run.versions.items())
        made = theme.label(f"{pages}\nCalibration: {run.calibration.name}\nVersions: {versions}", "muted")
        self.setWindowTitle(f"Finding of {run.time.astimezone():%Y-%m-%d %H:%M}")
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 8, 0, 0)
        layout.addWidget(scrolling(column(view, made, spacing=12), "Stored finding"))
        self.resize(440, 620)
