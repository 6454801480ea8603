import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPointF

from samehand.ink.values import Edits
from tests.journeys.examiner import SHIFT


@pytest.fixture
def page(examiner, scans):
    examiner.compare(scans[0], scans[1])
    examiner.press("Ctrl+1")
    return examiner.questioned


def middle(box):
    return box.x + box.width / 2, box.y + box.height / 2


def boxes(examiner):
    return [line.box for line in examiner.ink(examiner.questioned).lines]


def test_correct_the_line_boxes_and_undo_it_all(examiner, page):
    original, found = examiner.finding, boxes(examiner)
    first, second, last = found[0], found[1], found[-1]
    examiner.press("B")

    examiner.drag(page, middle(first))
    examiner.drag(page, middle(second), held=SHIFT)
    examiner.press("M")
    assert len(boxes(examiner)) == len(found) - 1
    examiner.press("S")
    assert len(boxes(examiner)) == len(found)
    assert middle(boxes(examiner)[1]) == pytest.approx(middle(second), abs=15)

    examiner.drag(page, middle(last))
    examiner.press("Del")
    assert last not in boxes(examiner)
    examiner.drag(page, (last.x + last.width + 60, last.y + last.height + 60), (last.x - 20, last.y - 10))
    assert middle(boxes(examiner)[-1]) == pytest.approx(middle(last), abs=15)

    added = page.corrections.boxes[-1]
    examiner.drag(page, (added.x + added.width, middle(added)[1]), middle(added))
    assert page.corrections.boxes[-1].width == pytest.approx(added.width / 2, abs=12)
    x, y = middle(page.corrections.boxes[-1])
    examiner.drag(page, (x, y), (x + 100, y))
    assert page.corrections.boxes[-1].x == pytest.approx(added.x + 100, abs=12)
    corrected = examiner.finding

    examiner.press(*["Ctrl+Z"] * 6)
    assert page.corrections.edits == Edits()
    assert examiner.finding == original
    examiner.press(*["Ctrl+Y"] * 6)
    assert examiner.finding == corrected


def test_exclude_and_keep_one_region(examiner, page):
    width = examiner.ink(page).shape[1]
    examiner.type(page.amounts.true_count, 130, enter=True)
    examiner.press("Ctrl+1", "X")
    examiner.drag(page, (0, 0), (600, 2000))
    assert not examiner.ink(page).mask()[:, :590].any()
    assert not examiner.ink(page).characters.typed

    examiner.press("L")
    examiner.drag(page, (1400, 0), (width, 0), (width, 2000), (1400, 2000))
    assert not examiner.ink(page).mask()[:, 1410:].any()

    examiner.drag(page, (300, 200))
    examiner.press("Del")
    assert examiner.ink(page).mask()[:, :590].any()

    examiner.press("O")
    examiner.drag(page, (800, 0), (1200, 2000))
    columns = np.flatnonzero(examiner.ink(page).mask().any(axis=0))
    assert (columns[0], columns[-1]) == pytest.approx((800, 1200), abs=40)

    examiner.choose("Page", "Take back", "All corrections of this page")
    assert page.corrections.edits == Edits()


def test_pick_an_ink_by_colour_and_restore_a_rule(examiner, scans, tmp_path):
    grey = np.asarray(Image.open(scans[0]).convert("L"))
    pixels = np.dstack([grey] * 3)
    pixels[:, :1000, 2] = pixels[:, 1000:, 0] = 255
    pixels[40:43] = 90
    Image.fromarray(pixels).save(tmp_path / "two inks.png", dpi=(300, 300))
    examiner.drop(examiner.questioned, tmp_path / "two inks.png")
    page = examiner.questioned
    assert not examiner.ink(page).mask()[:60].any()

    examiner.press("I")
    examiner.drag(page, (0, 0), (2000, 70))
    assert page.corrections.drawn.reading.strokes.mask[41, 500]

    examiner.press("Ctrl+Z", "C")
    y, x = np.argwhere(grey[:, :900] < 80)[50]
    examiner.drag(page, (x, y))
    mask = examiner.ink(page).mask()
    assert mask[:, :990].any()
    assert not mask[:, 1010:].any()
    assert "picked colour" in page.notices.text.text()


def test_an_exclusion_stays_on_its_ink_when_the_page_is_turned_or_rescaled(examiner, page):
    examiner.press("X")
    examiner.drag(page, (0, 0), (1000, 2000))
    before = examiner.ink(page)

    examiner.press("Ctrl+R", "Ctrl+R", wait=False)
    examiner.wait()
    assert abs(page.corrections.edits.turn) == 180
    assert examiner.ink(page).area == pytest.approx(before.area, rel=0.05)
    assert not examiner.ink(page).mask()[:, -990:].any()

    examiner.press("Ctrl+T")
    form = examiner.dialog()
    examiner.click("Take it from the file, or infer it")
    examiner.type(form.turn, 0)
    examiner.type(form.dpi, 400, enter=True)
    assert examiner.ink(page).shape[1] == pytest.approx(before.shape[1] * 0.75, abs=2)
    assert "400 dpi" in page.amounts.summary.text()


def test_set_a_photo_s_scale_from_two_points_of_known_distance(examiner, page):
    width = examiner.ink(page).shape[1]
    examiner.press("D")
    examiner.drag(page, (200, 200))
    examiner.drag(page, (1400, 200))
    examiner.type(examiner.dialog().distance, 1)
    assert "must have" in examiner.dialog().outcome.text()
    examiner.type(examiner.dialog().distance, 76.2, enter=True)

    assert page.corrections.page.edits.dpi == pytest.approx(400, rel=0.01)
    assert examiner.ink(page).shape[1] == pytest.approx(width * 0.75, rel=0.01)


def test_regions_become_items_that_turn_with_their_page(examiner, page):
    examiner.press("N")
    for left, right in (0, 1000), (1000, 2190):
        examiner.drag(page, (left, 0), (right, 2000))
    assert not examiner.ink(page).mask()[:, :990].any()
    assert [item.used for item in examiner.case.items_by(0)] == [False, True, True]
    assert examiner.window.details.matrix.isVisible()

    examiner.press("Ctrl+1", "Ctrl+R")
    assert len({item.pages[0].edits.rotation for item in examiner.case.items_by(0)} - {None}) == 1
    assert examiner.case.items[0].pages[0].edits.rotation is not None


def test_switch_known_samples_in_and_out(examiner, scans):
    both = examiner.compare(scans[0], scans[1], scans[2])
    listing, second = examiner.window.items, examiner.case.items[2]

    examiner.click_item(
        listing, listing.visualItemRect(listing.rows[second.id]).adjusted(0, 0, 0, -38), across=10
    )
    assert [sample.file for sample in examiner.finding.known.samples] == [scans[1].name]
    assert "switched out" in examiner.known.notices.text.text()

    examiner.press("Space")
    assert examiner.finding == both
    examiner.press("Del")
    assert len(examiner.pages("known")) == 1


def test_measure_and_zoom_at_one_scale(examiner, page):
    status, other = examiner.window.status.message, examiner.known.view
    examiner.press("R")
    examiner.drag(page, (200, 200), (1400, 200))
    assert float(status.text().split()[0]) == pytest.approx(101.6, abs=0.6)
    examiner.press("P")
    examiner.drag(page, (200, 500), (500, 200))
    assert float(status.text().split("°")[0]) == pytest.approx(45, abs=1.5)

    fitted = other.zoom
    examiner.press("+", "+")
    assert page.view.zoom == other.zoom > fitted
    examiner.press("Ctrl+L", "+")
    assert page.view.zoom > other.zoom

    examiner.press("V")
    centre = QPointF(page.view.centre)
    examiner.drag(page, (1100, 300), (900, 300))
    assert page.view.centre.x() > centre.x()
    assert page.corrections.edits == Edits()


def test_a_page_shows_in_its_own_ink_until_a_tint_is_asked_for(examiner, page):
    def green_pixels():
        pixels = np.asarray(Image.fromqpixmap(page.view.grab()).convert("RGB"), int)[4:-4, 4:-4]
        return np.count_nonzero(pixels[..., 1] - np.maximum(pixels[..., 0], pixels[..., 2]) > 25)

    assert green_pixels() == 0
    examiner.press("1")
    assert green_pixels() > 100
    examiner.press("H")
    assert green_pixels() == 0
    examiner.press("H", "1")
    assert green_pixels() == 0


def test_correct_a_page_with_the_keyboard_alone(examiner, page):
    count = len(boxes(examiner))
    examiner.press("B", "PgDown", "Shift+PgDown", "M")
    assert len(boxes(examiner)) == count - 1
    merged = page.corrections.boxes[0]
    examiner.press("Right", "Right", "Shift+Up")
    assert page.corrections.boxes[0] == merged._replace(x=merged.x + 8, height=merged.height - 4)

    area = examiner.ink(page).area
    examiner.press("X", "Space", *["Left"] * 5, *["Up"] * 3, "Space")
    assert len(page.corrections.edits.exclusions) == 1
    assert examiner.ink(page).area < area
