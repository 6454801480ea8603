"""docs/lesson.md, step by step."""

import csv
from functools import partial

import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLineEdit, QMessageBox

from samehand.classroom.amounts import luck
from samehand.classroom.confounds import confounds
from samehand.classroom.known_samples import gains
from samehand.classroom.pen import pen_spreads
from samehand.classroom.signatures import signers
from samehand.methods import NAMES
from samehand.simulation.synthetic import synthetic_scan
from samehand_app.window.classroom.figure import Figure
from samehand_app.window.classroom.window import ClassroomWindow
from samehand_app.window.classroom.words import METHODS
from samehand_app.window.dialogs.manual import Manual
from samehand_app.window.widgets.theme import apply_theme
from tests.journeys.examiner import LEFT, plain
from tests.report.reading import sheets


class Trainer:
    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window
        window.resize(1366, 730)
        self.wait()

    def wait(self):
        workers = self.window.worker, self.window.study_worker
        self.qtbot.waitUntil(lambda: not any(each.topics for each in workers))
        QApplication.processEvents()

    def view(self, title):
        entry = next(each for each in self.window.contents.buttons() if each.text().endswith(title))
        QTest.mouseClick(entry, LEFT)
        self.wait()
        assert self.window.board.title == title
        return self.window.board

    def pick(self, choice, text):
        box = getattr(self.window.choices, choice)
        assert box.isVisible()
        box.setCurrentIndex(index := box.findText(text, Qt.MatchFlag.MatchStartsWith))
        box.activated.emit(index)
        self.wait()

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
def trainer(own_desk, qtbot, monkeypatch):
    """With fewer draws than a class sees. The tests in tests/classroom hold the lesson's claims."""
    for module, job, less in (
        ("luck", luck, {"draws": 6}),
        ("pen", pen_spreads, {"writers": 4}),
        ("confounds", confounds, {"couples": 1}),
        ("signatures", signers, {"count": 2}),
        ("known_samples", gains, {"writers": 4}),
    ):
        monkeypatch.setattr(f"samehand_app.window.classroom.{module}.{job.__name__}", partial(job, **less))
    window = ClassroomWindow()
    window.show()
    yield Trainer(qtbot, window)
    window.close()
    window.deleteLater()


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_teach_both_papers_on_a_fresh_install(trainer, tmp_path):
    window, amount = trainer.window, trainer.window.board
    assert amount.headline.text() == "Supports the same writer"
    assert "Synthetic" in window.status.message.text()
    whole = amount.step.finding
    trainer.key(amount.slider, Qt.Key.Key_Home)
    assert amount.headline.text() == "Inconclusive"
    assert all(figure.has_figures for figure in amount.findChildren(Figure))
    trainer.click("Play")
    trainer.qtbot.waitUntil(lambda: amount.characters.value() > 6)
    trainer.click("Pause")
    trainer.set(amount.characters.setValue, 16)
    short, axes = amount.step.finding, amount.curve.viewRange()
    stated = amount.curve.curves.at(*amount.curve.here)
    assert short.threshold != whole.threshold
    trainer.click("Wipe the known page too")
    assert amount.curve.curves.at(*amount.curve.here) > stated
    assert amount.step.finding.gauge.distances == short.gauge.distances
    assert amount.curve.viewRange() == axes

    wipe = trainer.view("One wipe")
    while wipe.forward.isEnabled():
        assert not wipe.projection.frame.shows_valley
        trainer.click("Next step")
    assert wipe.index > 3
    assert "valley" in wipe.words.text()

    draws = trainer.view("Luck").draws
    assert draws[0].flipped > draws[-1].flipped

    population = trainer.view("Population")
    assert "Real writers" in window.status.message.text()
    trainer.click("Brush")
    apply_theme("dark")
    trainer.save(population.findChildren(Figure)[2], tmp_path / "top.png")
    apply_theme("light")
    rows = table(tmp_path / "top.csv")
    assert {row["method"] for row in rows if row["top_10"]} == {"default", "hinge", "fraglets", "brush"}
    with Image.open(tmp_path / "top.png") as picture:
        count, ground = max(picture.convert("RGB").getcolors(1 << 24))
        assert ground == (255, 255, 255) and count > 0.7 * picture.width * picture.height

    pen = trainer.view("Another pen")
    assert "Kore and Apte" in pen.words.text()
    trainer.pick("pen", "Marker")
    before, after = (float(each.text().split(" mm")[0].split()[-1]) for each in pen.pages.headings)
    assert after > 2 * before

    sight, pictures = trainer.view("What a method sees"), set()
    assert "marker" in sight.words.text()
    assert set(METHODS) == set(NAMES)
    for method in reversed(METHODS.values()):
        trainer.pick("method", method)
        assert all("marks" in view.overlays for view in sight.pages.views)
        pictures |= {bytes(plot.grab().toImage().constBits()) for plot in sight.plots}
    assert len(pictures) == 2 * len(NAMES)

    threshold = trainer.view("The threshold")
    for key, side in (Qt.Key.Key_Home, "rejected."), (Qt.Key.Key_End, "accepted."):
        trainer.key(threshold.threshold, key)
        assert threshold.words.text().endswith(side)
    trainer.click("Two-sample")
    assert threshold.trade.chosen == threshold.trade.trade.two_sample

    window.save_handout(tmp_path / "handout.pdf")
    trainer.wait()
    handout = " ".join(sheets(tmp_path / "handout.pdf"))
    assert [board.title in handout for board in window.boards[:9]] == [True] * 7 + [False] * 2
    assert all(words in handout for words in ("for teaching only", "Synthetic pages", "real writers of IAM"))
    assert trainer.refusal == ""


def test_show_what_misleads(trainer, tmp_path):
    shared = trainer.view("School, pen, form")
    plain_paper = shared.pages.views[0].picture
    trainer.click("A form")
    assert shared.pages.views[0].picture is not plain_paper

    mistakes = trainer.view("SameHand is wrong")
    assert mistakes.words.text().startswith("Truth: two writers. SameHand: supports the same writer")
    assert "one copybook" in mistakes.panel.why.text()
    trainer.click("Have both hands write the same words")
    assert mistakes.panel.pages.views[0].picture is mistakes.panel.told.same_words[0]
    trainer.save(mistakes.findChild(Figure), tmp_path / "mistake.pdf")
    assert mistakes.source in sheets(tmp_path / "mistake.pdf")[0]
    assert {row["source"] for row in table(tmp_path / "mistake.csv")} == {mistakes.source}

    signatures = trainer.view("Signatures")
    assert [each.text() for each in signatures.headings] == ["A", "B", "C"]
    trainer.click("Reveal")
    told = {a.text()[3:]: b.text() for a, b in zip(signatures.headings, signatures.findings, strict=True)}
    assert "tracing" in told["traced"] and "ratio" in told["genuine"]

    assert "with one sample" in trainer.view("More known samples").words.text()
    assert trainer.refusal == ""


def test_do_the_exercise_and_collect_the_class(trainer, tmp_path):
    window = trainer.window
    for name in "=first", "second":
        exercise = trainer.view("Exercise")
        trainer.click("Start again")
        for verdict in "Right", "Wrong", "Undecided":
            assert not exercise.next.isEnabled()
            assert "SameHand" not in exercise.outcome.text()
            one = exercise.pair.draw.same_writer == (verdict == "Right")
            said = f"{'One writer' if one else 'Two writers'}: sure"
            trainer.click("Inconclusive" if verdict == "Undecided" else said)
            assert exercise.words.text().startswith(verdict)
            assert "SameHand" in exercise.outcome.text()
            trainer.click("Next pair")
        trainer.click("Start again")
        assert "3 answers would be lost" in window.findChild(QMessageBox).text()
        trainer.click("Go on")
        review = trainer.view("Review")
        assert review.choice.currentText().startswith("Pair 2, 100 characters: you said")
        assert review.panel.told.account.pair.draw.characters == 100
        results = trainer.view("Results")
        assert "Wrong: 1 of 3" in results.words.text()
        results.name.setText(name)
        trainer.click("Save my answers")
        trainer.name_file(tmp_path / f"{name}.json")

    (tmp_path / "other.json").write_text("{}")
    results.collect(sorted(tmp_path.glob("*.json")) * 2)
    trainer.wait()
    assert results.words.text().startswith("2 trainees gave 6 answers. Wrong: 2 of 6")
    assert "other.json" in trainer.refusal
    trainer.click("Save as CSV")
    trainer.name_file(tmp_path / "class.csv")
    assert [row["trainee"] for row in table(tmp_path / "class.csv")] == ["'=first"] * 3 + ["second"] * 3
    assert "2 of 2 trainees wrong" in trainer.view("Review").choice.currentText()


def test_every_view_has_its_notes_on_screen_and_on_paper(trainer, tmp_path):
    window = trainer.window
    window.save_notes(tmp_path / "notes.pdf")
    trainer.view("Population")
    notes = " ".join(sheets(tmp_path / "notes.pdf"))
    assert all(f"{number} {board.title}" in notes for number, board in enumerate(window.boards, 1))
    assert "**" not in notes and "](" not in notes
    window.activateWindow()
    trainer.qtbot.waitUntil(window.isActiveWindow)
    trainer.key(window, Qt.Key.Key_F1)
    page = window.findChild(Manual).page
    assert page.cursorForPosition(QPoint(30, 8)).block().text() == "4 Population"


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
        trainer.pick("pages", "Open two scans")
        trainer.name_file(questioned)
        trainer.name_file(folder / "8" / "2.png")
        assert "broken.png" in trainer.refusal
    assert window.choices.pages.currentText() == "1.png and 2.png"
    assert not window.stage.lesson.calibration.synthetic

    population = trainer.view("Population")
    for method in "SameHand", "Hinge", "Fraglets", "Chain code":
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

    exercise = trainer.view("Exercise")
    trainer.pick("writers", "Use my own folder")
    trainer.name_file(folder)
    assert set(exercise.pair.writers) <= {"3", "8"}
    assert "three usable pages" in trainer.view("More known samples").words.text()


def test_the_open_case_is_taught_with_and_stays_as_it_was(example, qtbot):
    case, finding = example.case, example.finding
    example.choose("Compare", "Classroom")
    classroom = example.window.findChild(ClassroomWindow)
    qtbot.waitUntil(classroom.isVisible)
    trainer = Trainer(qtbot, classroom)
    assert trainer.window.stage.lesson.synthetic
    assert trainer.window.board.step.questioned.area == example.ink(example.questioned).area
    trainer.set(trainer.window.board.characters.setValue, 20)
    trainer.window.close()
    assert example.case is case
    assert example.finding is finding
