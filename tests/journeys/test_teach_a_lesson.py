"""docs/lesson.md, step by step."""

import csv
from functools import partial

import pypdfium2
import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLineEdit

from samehand.classroom.amounts import luck
from samehand.methods import NAMES
from samehand.simulation.synthetic import synthetic_scan
from samehand_app.window.classroom.figure import Figure
from samehand_app.window.classroom.window import ClassroomWindow
from tests.journeys.examiner import LEFT, plain


class Trainer:
    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window
        window.resize(1366, 730)
        self.wait()

    def wait(self):
        workers = self.window.worker, self.window.study_worker
        self.qtbot.waitUntil(lambda: not any(each.topics for each in workers))
        QApplication.processEvents()

    def view(self, board):
        bar = self.window.tabs.tabBar()
        QTest.mouseClick(bar, LEFT, pos=bar.tabRect(self.window.tabs.indexOf(board)).center())
        self.wait()
        return board

    def click(self, text):
        buttons = self.window.findChildren(QAbstractButton)
        next(b for b in buttons if b.isVisible() and text in (plain(b.text()), b.accessibleName())).click()
        self.wait()

    def key(self, widget, key):
        QTest.keyClick(widget, key)
        self.wait()

    def set(self, setter, value):
        setter(value)
        self.wait()

    def name_file(self, path):
        dialog = next(each for each in self.window.findChildren(QFileDialog) if each.isVisible())
        field = dialog.findChild(QLineEdit, "fileNameEdit")
        field.setText(str(path))
        self.key(field, Qt.Key.Key_Return)

    def save(self, figure, path):
        figure.button.menu().actions()[path.suffix == ".pdf"].trigger()
        self.name_file(path)

    @property
    def refusal(self):
        return self.window.refusals.text.text() if self.window.refusals.isVisible() else ""


@pytest.fixture
def trainer(own_desk, qtbot):
    window = ClassroomWindow()
    window.show()
    yield Trainer(qtbot, window)
    window.close()
    window.deleteLater()


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_teach_the_lesson_on_a_fresh_install(trainer, tmp_path, monkeypatch):
    monkeypatch.setattr("samehand_app.window.classroom.luck.luck", partial(luck, draws=6))
    window, amount = trainer.window, trainer.window.amount
    assert amount.headline.text() == "Supports the same writer"
    assert "Synthetic" in window.status.message.text()
    whole = amount.step.finding
    trainer.key(amount.slider, Qt.Key.Key_Home)
    assert amount.characters.value() == 4
    assert amount.step.finding.decision in ("unsuitable", "inconclusive")
    trainer.click("Play")
    trainer.qtbot.waitUntil(lambda: amount.step.questioned.characters.count > 6)
    trainer.click("Pause")
    trainer.set(amount.characters.setValue, 16)
    short = amount.step.finding
    assert short.equal_error > whole.equal_error
    assert short.threshold != whole.threshold
    trainer.click("Wipe the known page too")
    assert amount.step.finding.equal_error > short.equal_error
    trainer.click("Wipe the known page too")

    wipe = trainer.view(window.one_wipe)
    while wipe.forward.isEnabled():
        assert not wipe.projection.frame.shows_valley
        trainer.click("Next step")
    assert wipe.index > 3
    assert "valley" in wipe.words.text()

    trainer.set(window.method.setCurrentText, "hinge")
    draws = trainer.view(window.luck).draws
    assert draws[0].flipped > draws[-1].flipped

    population = trainer.view(window.population)
    assert "Real writers" in window.status.message.text()
    trainer.click("brush")
    trainer.save(population.findChild(Figure), tmp_path / "error.png")
    assert {row["method"] for row in table(tmp_path / "error.csv")} == {
        "default",
        "hinge",
        "fraglets",
        "brush",
    }

    pen = trainer.view(window.pen)
    assert "Simulated felt-tip" in window.status.message.text()
    assert pen.trial.changes["run-length"].breaks
    before = pen.rates.text()
    trainer.key(pen.threshold, Qt.Key.Key_End)
    assert before != pen.rates.text()
    assert pen.rates.text().endswith("accepted")

    sight, pictures = trainer.view(window.sight), set()
    for method in NAMES:
        trainer.set(window.method.setCurrentText, method)
        assert "marks" in sight.page.overlays
        pictures.add(bytes(sight.plots[0].grab().toImage().constBits()))
    assert len(pictures) == len(NAMES)
    trainer.set(window.method.setCurrentText, "default")

    exercise = trainer.view(window.exercise)
    for right in True, False:
        assert not exercise.next.isEnabled()
        assert "SameHand" not in exercise.outcome.text()
        trainer.click(f"{'One writer' if exercise.task.same_writer == right else 'Two writers'}: sure")
        assert exercise.headline.text().startswith("Right" if right else "Wrong")
        assert "SameHand" in exercise.outcome.text()
        trainer.click("Next pair")
    assert exercise.plot.results[0].wrong == 0.5

    for board in window.boards:
        for number, figure in enumerate(trainer.view(board).findChildren(Figure)):
            path = tmp_path / f"{board.title} {number}.pdf"
            figure.save(path)
            text = " ".join(
                pypdfium2.PdfDocument(path.read_bytes())[0].get_textpage().get_text_range().split()
            )
            assert "for teaching only" in text
            assert ("Synthetic" in text) == (board is not population)
            assert {row["source"] for row in table(path.with_suffix(".csv"))} == {board.source}
    with Image.open(tmp_path / "error.png") as picture:
        assert picture.width > 1500
        assert len(picture.getcolors(1 << 24)) > 100
    assert trainer.refusal == ""


def test_teach_with_my_own_scans_and_lose_none_of_them(trainer, tmp_path, monkeypatch):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    window, folder = trainer.window, tmp_path / "class"
    for writer in 3, 8:
        (folder / str(writer)).mkdir(parents=True)
        for seed in 1, 2:
            (folder / str(writer) / f"{seed}.png").write_bytes(synthetic_scan(writer, seed, 60).data)
    broken = folder / "3" / "broken.png"
    broken.write_bytes(b"no image")
    for questioned in broken, folder / "3" / "1.png":
        assert window.stage.lesson.synthetic
        trainer.click("Open two scans")
        trainer.name_file(questioned)
        trainer.name_file(folder / "8" / "2.png")
        assert "broken.png" in trainer.refusal
    assert window.pages.currentText() == "1.png and 2.png"
    assert not window.stage.lesson.calibration.synthetic

    population = trainer.view(window.population)
    for method in "default", "hinge", "fraglets", "hcc":
        trainer.click(method)
    trainer.click("Study my own folder")
    trainer.name_file(folder)
    assert population.choice.currentText().startswith("class: 2 writers")
    assert {curve.method for curve in population.plots[0].curves} == {"hcc"}

    figure, scan, notes = population.findChild(Figure), folder / "8" / "1.png", tmp_path / "plot.csv"
    original = scan.read_bytes()
    notes.write_text("my own notes")
    figure.save(scan)
    figure.save(tmp_path / "plot.png")
    assert (scan.read_bytes(), notes.read_text()) == (original, "my own notes")
    assert "never changed" in trainer.refusal
    assert table(tmp_path / "plot (2).csv")
    for name in "plot.png", "plot.pdf", "plot.pdf":
        figure.save(tmp_path / name)
    assert "overwritten" not in trainer.refusal
    (tmp_path / "unused scan.png").write_bytes(original)
    figure.save(tmp_path / "unused scan.png")
    assert (tmp_path / "unused scan.png").read_bytes() == original and "not overwritten" in trainer.refusal

    trainer.view(window.exercise)
    trainer.click("Deal my folder")
    trainer.name_file(folder)
    assert set(window.exercise.task.writers) <= {"3", "8"}


def test_the_open_case_is_taught_with_and_stays_as_it_was(example, qtbot):
    case, finding = example.case, example.finding
    example.choose("Compare", "Classroom")
    classroom = example.window.findChild(ClassroomWindow)
    qtbot.waitUntil(classroom.isVisible)
    trainer = Trainer(qtbot, classroom)
    assert trainer.window.stage.lesson.synthetic
    assert trainer.window.amount.step.questioned.area == example.ink(example.questioned).area
    trainer.set(trainer.window.amount.characters.setValue, 20)
    trainer.window.close()
    assert example.case is case
    assert example.finding is finding
