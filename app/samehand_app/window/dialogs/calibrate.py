"""A guided way from a folder of a lab's writers to a calibration, its validation and its use."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtWidgets import QComboBox, QDialog, QFormLayout, QLineEdit, QProgressBar, QWidget

from samehand.cases.calibrations import calibration_of
from samehand.evidence.calibration import SUFFIX, load_calibration
from samehand.methods import NAMES
from samehand.outputs import Output
from samehand.progress import Progress
from samehand_app.presentation import wording
from samehand_app.report.kinds import CALIBRATION
from samehand_app.window import dialogs
from samehand_app.window.controllers.method_choice import MethodChoice
from samehand_app.window.controllers.state import CaseState
from samehand_app.window.controllers.worker import Worker
from samehand_app.window.widgets import theme
from samehand_app.window.widgets.layouts import row

T = TypeVar("T")
_TOPIC = "calibrate"
_WIDTH = 640
_SKIPPED_SHOWN = 4
_FIT = (
    "Choose a folder with a subfolder of two or more pages for each writer, 50 or more if you can. Other "
    "days and other pens give honest error rates; pages from one sitting flatter them."
)
_VALIDATE = (
    "Choose a folder of other writers, laid out the same way. The report is written as PDF and JSON. "
    "Without step 1, it validates the calibration that the open case uses."
)


class CalibrateForm(QDialog):
    def __init__(
        self, parent: QWidget, state: CaseState, worker: Worker, method_choice: MethodChoice
    ) -> None:
        super().__init__(parent)
        self._state, self._worker, self._method_choice = state, worker, method_choice
        self.fitted: Path | None = None
        self.setWindowTitle("Calibrate and validate")
        self.writers, self.others = _FolderField("Writers to fit on"), _FolderField("Writers to validate on")
        self.population = QLineEdit()
        self.population.setPlaceholderText("As reports will name it, such as “Adults writing Arabic, 2026”")
        self.method = QComboBox()
        self.method.addItems(NAMES)
        self.method.setCurrentText(state.case.settings.method)
        self.fit_button = dialogs.button("&Fit and save…", self._choose_calibration_file)
        self.validate_button = dialogs.button("&Validate and save the report…", self._choose_report_file)
        self.use_button = dialogs.button("&Use it for this case", self._use, primary=True)
        self.stop_button = dialogs.button("Stop", partial(worker.cancel, _TOPIC))
        self.outcome, self.step, self.bar = (
            theme.label(style="notice"),
            theme.label(style="muted"),
            QProgressBar(),
        )
        self.bar.setAccessibleName("Progress")
        self._lay_out()
        for field in (self.writers.path, self.others.path, self.population):
            field.textChanged.connect(self._refresh)
        worker.changed.connect(self._refresh)
        worker.progressed.connect(self._progressed)
        self._say("")

    def done(self, result: int) -> None:
        self._worker.cancel(_TOPIC)
        super().done(result)

    def _lay_out(self) -> None:
        form = QFormLayout(self)
        form.addRow(theme.label("1. Fit a calibration to the lab's own writers", "figure"))
        form.addRow(theme.label(_FIT, "muted"))
        form.addRow("&Writers", self.writers)
        form.addRow("&Population", self.population)
        form.addRow("&Method", self.method)
        form.addRow("", row(self.fit_button, None))
        second = theme.label("2. Validate it on writers that it has not seen", "figure")
        second.setContentsMargins(0, 16, 0, 0)
        form.addRow(second)
        form.addRow(theme.label(_VALIDATE, "muted"))
        form.addRow("&Other writers", self.others)
        form.addRow("", row(self.validate_button, None))
        form.addRow(self.outcome)
        form.addRow(self.step)
        form.addRow(row(self.bar, self.stop_button))
        form.addRow(row(None, self.use_button, dialogs.button("Close", self.reject)))

    def _refresh(self) -> None:
        busy = _TOPIC in self._worker.topics
        self.fit_button.setEnabled(
            not busy and bool(self.writers.path.text() and self.population.text().strip())
        )
        self.validate_button.setEnabled(not busy and bool(self.others.path.text()))
        self.use_button.setEnabled(not busy and self.fitted is not None)
        for part in (self.step, self.bar, self.stop_button):
            part.setVisible(busy)
        dialogs.size_to_fit(self, max(self.width(), _WIDTH))

    def _progressed(self, topic: str, step: str, done: int, total: int) -> None:
        if topic == _TOPIC:
            self.step.setText(step)
            self.bar.setRange(0, total)
            self.bar.setValue(done)

    def _say(self, outcome: str) -> None:
        self.outcome.setText(outcome)
        self.outcome.setVisible(bool(outcome))
        self._refresh()

    def _start(self, job: Callable[[Progress], T], done: Callable[[T], object]) -> None:
        self._say("")
        self._progressed(_TOPIC, "Starting", 0, 0)
        self._worker.submit(_TOPIC, job, done, self._say)

    def _choose_calibration_file(self) -> None:
        name = f"{self.writers.folder.name}-{self.method.currentText()}{SUFFIX}"
        dialogs.choose_new_file(self, "Save the calibration", "Calibrations", name, self._fit)

    def _fit(self, path: Path) -> None:
        folder, method, population = (
            self.writers.folder,
            self.method.currentText(),
            self.population.text().strip(),
        )

        def fit(progress: Progress) -> str:
            from samehand.calibration.calibrate import calibrate

            output = Output(path, CALIBRATION)
            output.check()
            skipped: list[str] = []
            calibration = calibrate([folder], method, population, progress, skipped.append)
            output.write(calibration.file)
            saved = f"Fitted on {calibration.writers} writers, and saved as {path}. Validate it before use."
            return "\n".join([saved, *_left_out(skipped)])

        def fitted(outcome: str) -> None:
            self.fitted = path
            self._say(outcome)

        self._start(fit, fitted)

    def _choose_report_file(self) -> None:
        dialogs.choose_new_file(self, "Save the validation report", "PDF", "validation.pdf", self._validate)

    def _validate(self, path: Path) -> None:
        folder, fitted, case = self.others.folder, self.fitted, self._state.case

        def check(progress: Progress) -> str:
            from samehand.calibration.validate import validate
            from samehand_app.presentation.validation_words import main_figures, verdict, warnings
            from samehand_app.report.validation import validation_outputs, write_validation

            validation_outputs(path)
            calibration = load_calibration(fitted) if fitted else calibration_of(case)
            validation = validate([folder], calibration, progress, case.settings.limits)
            write_validation(validation, path)
            saved = f"The report is saved as {path}, and its figures beside it as JSON."
            figures = (f"• {line}" for line in (*main_figures(validation), *warnings(validation)))
            return "\n".join([verdict(validation), *figures, "", saved, *_left_out(validation.skipped)])

        self._start(check, self._say)

    def _use(self) -> None:
        if self.fitted:
            self._method_choice.use_calibration(self.fitted)
            self.accept()


def _left_out(skipped: Sequence[str]) -> list[str]:
    heading = f"{wording.counted(len(skipped), 'page')} had to be left out, such as:"
    return [heading, *skipped[:_SKIPPED_SHOWN]] if skipped else []


class _FolderField(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.path = QLineEdit()
        self.path.setAccessibleName(name)
        browse = dialogs.button("Choose…", lambda: dialogs.choose_folder(self, name, self._chosen))
        browse.setAccessibleName(f"Choose the folder: {name}")
        layout = row(self.path, browse)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        self.setFocusProxy(self.path)

    @property
    def folder(self) -> Path:
        return Path(self.path.text().strip().strip('"')).expanduser()

    def _chosen(self, folder: Path) -> None:
        self.path.setText(str(folder))
