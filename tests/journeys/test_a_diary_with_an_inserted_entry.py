import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QRectF, Qt

from samehand.ink.values import Box
from samehand_app.presentation.case_words import CIRCULAR
from samehand_app.presentation.painting import polygon_of
from samehand_app.window.panels.hands import HANDS
from tests.casework import setup, written
from tests.diaries import OWNER, STRANGER, diary


@pytest.fixture
def pages(tmp_path):
    paths = [tmp_path / "May.png", tmp_path / "June.png"]
    for path, (pixels, _) in zip(paths, diary(), strict=True):
        Image.fromarray(pixels).save(path, dpi=(300, 300))
    return paths


def hands_of_lines(pane):
    """As the page shows them."""
    outlines = pane.view.overlays[HANDS].outlines
    return [
        hand
        for box in pane.corrections.boxes
        for hand, outline in outlines
        if polygon_of(outline).containsPoint(QRectF(*box).center(), Qt.FillRule.OddEvenFill)
    ]


def test_a_diary_with_an_inserted_entry(examiner, pages, tmp_path):
    panel, pane, table = examiner.window.hands, examiner.questioned, examiner.window.hands.table
    examiner.drop(pane, *pages)
    examiner.window.state.show(examiner.case.pages[0].id)
    examiner.choose("Compare", "How many hands?")
    assert panel.summary.text() == "No second hand was found."
    assert not panel.make.isEnabled() and HANDS not in pane.view.overlays

    panel.scope.setFocus()
    examiner.press("Down")
    assert "2 hands" in panel.summary.text()
    assert set(hands_of_lines(pane)) == {0}
    assert table.topLevelItem(1).text(3).startswith("June: lines ")

    examiner.click_item(table, table.visualItemRect(table.topLevelItem(1)), 20)
    added = [int(writer == STRANGER) for writer in diary()[1][1]]
    june = examiner.known
    assert hands_of_lines(june) == added
    entry = Box.around([june.corrections.boxes[n] for n in np.flatnonzero(added)])
    assert QRectF(*entry).contains(june.view.centre)

    before = examiner.case.items
    examiner.click("Make an item of each hand")
    owner, stranger = examiner.case.in_use("questioned")
    assert [(side.name, len(side.pages)) for side in (owner, stranger)] == [("Hand 1", 2), ("Hand 2", 1)]
    assert [pane.corrections.item.id, june.corrections.item.id] == [owner.id, stranger.id]
    assert "2 hands" in panel.summary.text() and not panel.make.isEnabled()
    assert examiner.window.finding.cautions.text() == CIRCULAR
    examiner.press("Ctrl+Z")
    assert examiner.case.items == before and panel.make.isEnabled()
    examiner.press("Ctrl+Y")

    examiner.window.state.record(examiner.case.with_calibration(setup().calibration))
    examiner.drop(examiner.known, written(tmp_path / "letter.png", OWNER, 7))
    ratios = []
    for side in owner, stranger:
        examiner.window.state.ask(examiner.case.question(side.id))
        examiner.wait()
        ratios.append(examiner.finding.log10_lr)
    assert ratios[0] > 0 > ratios[1] and not examiner.window.finding.cautions.isVisible()
    assert not examiner.refusal


def test_the_groups_follow_a_correction_and_hide_with_the_finding(examiner, pages):
    panel, pane = examiner.window.hands, examiner.questioned
    examiner.press("Ctrl+Shift+H")
    assert "No known writer is needed" in panel.note.text()
    examiner.drop(pane, pages[1])
    assert "2 hands" in panel.summary.text()

    (outline,) = panel.hands.shares[1][0].outlines
    pane.corrections.exclude(outline)
    examiner.window.status.cancel_work()
    assert "cancelled" in panel.note.text()
    examiner.press("F5")
    assert panel.summary.text() == "No second hand was found."

    examiner.press("Ctrl+Z")
    assert HANDS in pane.view.overlays
    examiner.choose("Compare", "Hide the finding until my opinion is recorded")
    assert HANDS not in pane.view.overlays and not panel.table.topLevelItemCount()
