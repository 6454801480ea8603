"""Everyday questions. Each returns at once and calls back, so no event loop is ever nested."""

from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QInputDialog,
    QLabel,
    QMessageBox,
    QPushButton,
    QWidget,
)

from samehand.scans.read import SUFFIXES
from samehand_app.window import settings

SCANS = f"Scans ({' '.join(f'*{suffix}' for suffix in sorted(SUFFIXES))});;All files (*)"
Answers = Mapping[str, Callable[[], object] | None]


def show(dialog: QDialog) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()


def size_to_fit(dialog: QDialog, width: int) -> None:
    """Qt's own guess leaves a gap under text that wraps."""
    dialog.setMinimumWidth(width)
    dialog.resize(width, dialog.heightForWidth(width))


def buttons(dialog: QDialog, accept: str) -> QDialogButtonBox:
    """A dialog's Cancel button, and one that says what accepting does."""
    box = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
    box.button(QDialogButtonBox.StandardButton.Ok).setText(accept)
    box.accepted.connect(dialog.accept)
    box.rejected.connect(dialog.reject)
    return box


def button(text: str, pressed: Callable[[], object], *, primary: bool = False) -> QPushButton:
    result = QPushButton(text)
    result.setProperty("kind", "primary" if primary else "plain")
    result.setAutoDefault(False)
    result.clicked.connect(lambda: pressed())
    return result


def ask(parent: QWidget, question: str, detail: str, answers: Answers) -> None:
    """Offer a button for each answer. The first is the default, and Escape gives the last."""
    box = QMessageBox(parent)
    box.setWindowTitle("SameHand")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{question}\n\n{detail}".strip())
    offered = [box.addButton(text, QMessageBox.ButtonRole.ActionRole) for text in answers]
    box.setDefaultButton(offered[0])
    box.setEscapeButton(offered[-1])
    actions = dict(zip(offered, answers.values(), strict=True))

    def answered() -> None:
        clicked = box.clickedButton()
        if isinstance(clicked, QPushButton) and (action := actions[clicked]):
            action()

    box.finished.connect(answered)
    show(box)


def ask_text(parent: QWidget, title: str, question: str, text: str, typed: Callable[[str], object]) -> None:
    """`typed` is called only with some text."""
    dialog = QInputDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setLabelText(question)
    dialog.setTextValue(text)
    for label in dialog.findChildren(QLabel):
        label.setTextFormat(Qt.TextFormat.PlainText)
    dialog.textValueSelected.connect(lambda text: typed(text.strip()) if text.strip() else None)
    show(dialog)


def choose_files(parent: QWidget, title: str, kinds: str, chosen: Callable[[list[Path]], object]) -> None:
    show(_file_dialog(parent, title, kinds, QFileDialog.FileMode.ExistingFiles, chosen))


def choose_file(parent: QWidget, title: str, kinds: str, chosen: Callable[[Path], object]) -> None:
    show(
        _file_dialog(parent, title, kinds, QFileDialog.FileMode.ExistingFile, lambda paths: chosen(paths[0]))
    )


def choose_folder(parent: QWidget, title: str, chosen: Callable[[Path], object]) -> None:
    show(_file_dialog(parent, title, "", QFileDialog.FileMode.Directory, lambda paths: chosen(paths[0])))


def choose_new_file(
    parent: QWidget, title: str, kind: str, name: str, chosen: Callable[[Path], object]
) -> None:
    """Ask where to write. A name typed without a suffix gets that of the suggested `name`."""
    suffix = Path(name).suffix
    mode = QFileDialog.FileMode.AnyFile
    dialog = _file_dialog(parent, title, f"{kind} (*{suffix})", mode, lambda paths: chosen(paths[0]))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(name)
    show(dialog)


def _file_dialog(
    parent: QWidget,
    title: str,
    kinds: str,
    mode: QFileDialog.FileMode,
    chosen: Callable[[list[Path]], object],
) -> QFileDialog:
    dialog = QFileDialog(parent, title, settings.text("folder"), kinds)
    dialog.setFileMode(mode)

    def accepted() -> None:
        paths = [Path(name) for name in dialog.selectedFiles()]
        settings.settings().setValue("folder", str(paths[0].parent))
        chosen(paths)

    dialog.accepted.connect(accepted)
    return dialog
