import json

import numpy as np
import pytest
from PySide6.QtCore import QRectF

from samehand.evidence.limits import Limits
from samehand.evidence.wording import DISGUISE
from samehand.simulation.synthetic import synthetic_page
from samehand_app.window.panels.kind_tags import KINDS
from tests.documents import contract, filed, form, inked, photographed, specimen_sheet
from tests.methods.signatures.drawing import drawn, rescanned
from tests.report.reading import statement_of, words

SELLER, BUYER = 3, 4


def export(examiner, kind, path):
    examiner.choose("File", f"Export report as {kind}")
    examiner.name_file(path)
    return path


def cells(examiner):
    model = examiner.window.details.matrix.cells
    return [model.index(row, 0).data().split("\n")[0].split(",")[0] for row in range(model.rowCount())]


@pytest.fixture
def specimens(examiner, tmp_path):
    """A sheet of six signatures, made six items, and limits that any calibration can reach."""
    examiner.drop(examiner.known, filed(tmp_path, "sheet.png", specimen_sheet(SELLER)))
    examiner.window.state.change("Limits", examiner.case.with_settings(limits=Limits(3, 1 / 3)))
    examiner.choose("Page", "Find the signatures")
    assert [item.used for item in examiner.case.items] == [False, *[True] * 6]


def test_a_disputed_signature_on_a_contract(examiner, specimens, tmp_path):
    examiner.drop(
        examiner.questioned, filed(tmp_path, "contract.png", contract(drawn(SELLER, 9, 11), drawn(BUYER)))
    )
    view, before = examiner.window.finding.view, examiner.case.items
    examiner.click("Find the signatures")
    labels = [side.name for side in examiner.case.in_use("questioned")]
    assert labels == ["contract, signature 1", "contract, signature 2"]
    examiner.press("Ctrl+Z")
    assert examiner.case.items == before
    examiner.press("Ctrl+Y")

    finding = examiner.finding
    assert not examiner.window.finding.signatures.isVisible()
    assert (finding.kind, finding.decision, finding.specimens) == ("signature", "different", 6)
    assert view.headline.text() == "Not the writer's usual signature" and "disguised" in view.statement.text()
    assert view.reliability.heading.text() == "Reliability with 6 specimens"
    assert "at 6 specimens" in view.curve.accessibleDescription()
    assert cells(examiner)[0] == "poor match"

    examiner.press("F6")
    panel = examiner.window.details.evidence
    laid, grid = panel.superimposed, panel.superimposed.grid
    assert panel.tabs.currentWidget() is laid and not panel.map_switch.isVisible()
    assert grid.count() == 7 and laid.shown.found.outside and "not count them as evidence" in laid.note.text()
    first, other = laid.overlay.picture.pixmap().toImage(), grid.currentRow() % 6 + 1
    examiner.click_item(grid, grid.visualItemRect(grid.item(other)))
    assert laid.name.text() == f"sheet, signature {other}" == examiner.known.corrections.item.label
    assert laid.overlay.picture.pixmap().toImage() != first
    assert examiner.questioned.view.centre == QRectF(*laid.shown.found.questioned.box).center()

    path = export(examiner, "PDF", tmp_path / "report.pdf")
    for expected in "not the writer's usual signature", "In tests with 6 specimens", DISGUISE:
        assert expected in statement_of(path)
    assert finding.reliability.population in statement_of(path)
    assert "The signature among the specimens" in words(path) and "One laid over the other" in words(path)
    for unsaid in "different writers", "Where the evidence lies", "Forms that the program paired":
        assert unsaid not in words(path)
    report = json.loads(export(examiner, "JSON", tmp_path / "report.json").read_bytes())
    assert len(report["evidence"]["superimposition"]["counterparts"]) == 6
    assert report["populations"][0]["kind"] == "signature"
    assert report["population"].endswith(finding.reliability.population)


def test_a_signature_that_was_copied_from_a_specimen(examiner, specimens, tmp_path):
    copied = filed(tmp_path, "copied.png", inked(rescanned(drawn(SELLER, 4), 3, 0.9)))
    examiner.drop(examiner.questioned, filed(tmp_path, "genuine.png", inked(drawn(SELLER, 9))), copied)
    assert cells(examiner) == ["same", "copy or tracing"]
    table = examiner.window.details.matrix.table
    examiner.click_item(table, table.visualRect(table.model().index(1, 0)))
    assert examiner.window.finding.view.headline.text() == "One is a copy or tracing of the other"
    examiner.press("F6")
    assert (
        examiner.window.details.evidence.superimposed.name.text() == "sheet, signature 4 (stroke for stroke)"
    )
    path = export(examiner, "PDF", tmp_path / "report.pdf")
    assert "One is a copy or tracing of the other" in statement_of(path)
    assert "copied with sheet, signature 4, which it matches stroke for stroke" in words(path)


def test_a_letter_in_capitals(examiner, scans, tmp_path):
    letter, asked = (
        filed(tmp_path, f"{name}.png", synthetic_page(3, seed, 150, style="capitals").pixels)
        for name, seed in (("letter", 11), ("requested", 12))
    )
    view = examiner.window.finding.view
    assert examiner.compare(letter, scans[0]).log10_lr is None
    assert (
        view.headline.text() == "Not examined"
        and "Request the same words in block capitals" in view.reasons.text()
    )

    examiner.drop(examiner.known, asked)
    finding = examiner.finding
    assert finding.kind == "capitals" and finding.log10_lr > 0
    assert view.names.text().endswith("judged as block capitals")
    assert "capitals" in view.reliability.population.text() and "pen traces" in view.notes.text()
    text = statement_of(export(examiner, "PDF", tmp_path / "report.pdf"))
    assert finding.reliability.population in text and "pen traces" in text
    assert "English and French" not in text


def test_a_photographed_five_word_note(examiner, scans, tmp_path):
    note = synthetic_page(3, 21, text="leave the money under bench").pixels
    (photo := tmp_path / "note.jpg").write_bytes(photographed(np.pad(note, ((350, 450), (0, 0)), "edge")))
    finding = examiner.compare(photo, *scans[:3])
    assert finding.questioned.characters == pytest.approx(23, abs=7) and finding.decision != "different"
    assert len(examiner.ink(examiner.questioned).lines) == 1

    examiner.window.state.change("Limits", examiner.case.with_settings(limits=Limits(9999, 1 / 9999)))
    examiner.wait()
    view = examiner.window.finding.view
    assert view.headline.text() == "Inconclusive" and examiner.finding.log10_lr is not None
    assert "support" not in view.statement.text() and "insufficient" not in view.statement.text()
    assert f"with {finding.questioned.characters:.0f} against" in view.reliability.heading.text()
    limits = " ".join(json.loads(export(examiner, "JSON", tmp_path / "r.json").read_bytes())["limitations"])
    for expected in (
        "The scale of note was estimated",
        "A photograph can distort",
        "imitated text is untested",
    ):
        assert expected in limits
    assert DISGUISE not in limits


def test_see_and_overrule_the_kinds_of_a_form_s_lines(examiner, scans, tmp_path):
    examiner.compare(filed(tmp_path, "form.png", form(3, 31)), scans[0])
    lines, before = examiner.ink(examiner.questioned).lines, examiner.case.items
    tags = examiner.questioned.view.overlays[KINDS]
    assert (tags.kinds[0], tags.kinds[-1]) == ("text", "digits")
    assert "mixed: text, digits" in examiner.window.items.rows[before[0].id].text(0)
    assert f"digits in line {len(lines)}" in words(export(examiner, "PDF", tmp_path / "report.pdf"))

    examiner.press("Ctrl+1")
    examiner.choose("Page", "Kind of each line")
    examiner.dialog().choices[-1].setCurrentText("apart, as capitals")
    examiner.click("Apply")
    rest, part = examiner.case.items_by(0)
    assert (part.label, part.kind) == ("form, block capitals", "capitals")
    kept, moved = (examiner.window.results.reader.ink(item.pages[0]).lines for item in (rest, part))
    assert [(line.box, line.area) for line in kept + moved] == [(line.box, line.area) for line in lines]
    assert len(moved) == 1 and KINDS not in examiner.questioned.view.overlays
    examiner.press("Ctrl+Z")
    assert examiner.case.items == before
