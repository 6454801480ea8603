import numpy as np
import pypdfium2
import pytest
from PIL import Image
from PySide6.QtCore import QEvent, QPointF
from PySide6.QtWidgets import QFileDialog, QInputDialog, QLineEdit

from samehand.cases.bench_records import Adjustments
from samehand.cases.observations import clip_size, measure_of
from samehand.cases.store import open_case
from samehand.ink.anchoring import from_scan, on_page
from samehand.outputs import maker_of
from samehand.scans.read import decode, read_scan
from samehand.scans.write import write_png
from samehand_app.report.kinds import CHART_MAKER
from samehand_app.window.panels.evidence.panel import CHOSEN
from samehand_app.window.panels.item_card import GLIMPSE
from tests.report.reading import sheets, words


@pytest.fixture
def bench(examiner, scans):
    examiner.compare(scans[0], scans[1], scans[2])
    examiner.window.state.name_examiner("Examiner A")
    return examiner


def seen(view):
    """The middle of what a view shows, in grey."""
    grey = np.asarray(Image.fromqpixmap(view.grab()).convert("L"), float)
    return grey[len(grey) // 2 - 30 : len(grey) // 2 + 30, 60:-60]


def answer(examiner, text):
    examiner.type(examiner.dialog(QInputDialog).findChild(QLineEdit), text, enter=True)


def clip(examiner, pane, feature=""):
    box = pane.corrections.boxes[0]
    examiner.press("K")
    examiner.drag(pane, (box.x, box.y - 20), (box.x + 300, box.y + 130))
    if feature:
        examiner.type(examiner.window.marks.text, feature, enter=True)
    return box


def test_zooming_in_shows_detail_that_300_dpi_cannot_hold(examiner, scans, tmp_path, qtbot):
    pixels = np.kron(decode(read_scan(scans[0])).pixels[:500, :900], np.ones((4, 4), np.uint8))
    pixels[800:1200, 1600:2000:2] = 160
    write_png(tmp_path / "fine.png", pixels, 1200)
    examiner.drop(examiner.questioned, tmp_path / "fine.png")
    view = examiner.questioned.view
    examiner.press("Ctrl+1", "Ctrl+9")
    assert "100% of 1200 dpi" in view.readout
    ((x, y),) = on_page(((1800, 1000),), examiner.questioned.corrections.drawn.reading.page)
    view.place(QPointF(x, y), 16)
    qtbot.waitUntil(lambda: not view.grab().isNull() and view.close_up.is_shown)
    assert np.abs(seen(view)[:, 4:] - seen(view)[:, :-4]).mean() > 40


def test_adjustments_change_the_view_and_a_clip_but_never_the_finding(bench):
    finding, bar, view = bench.finding, bench.window.adjustments, bench.questioned.view
    bench.press("Ctrl+1", "H")
    view.place(view.picture.rect.center(), 1)
    plain = seen(view)
    bench.press("J")
    bench.click("Invert")
    assert np.abs(seen(view).mean() - (255 - plain.mean())) < 15
    bar.black.setValue(40)
    bench.press("Ctrl+1", "H", "Ctrl+0")
    clip(bench, bench.questioned)
    assert bench.case.observations[0].adjustments == Adjustments(black=40, inverted=True)
    assert bench.finding is finding


def test_more_items_lie_side_by_side_at_one_scale(bench):
    panes, question = bench.window.panes, bench.window.state.question
    bench.press("Ctrl+B")
    (third,) = panes.beside.values()
    assert third.isVisible() and third.corrections.page is bench.case.pages[2]
    bench.press("Ctrl+1", "+", "+")
    assert third.view.zoom == bench.known.view.zoom == bench.questioned.view.zoom
    bench.press("Ctrl+0")
    clip(bench, third)
    assert bench.case.observations[0].page == bench.case.pages[2].id
    third.add.click()
    assert not third.isVisible() and bench.window.state.question == question
    assert all(not bench.window.items.rows[item.id].data(0, GLIMPSE).isNull() for item in bench.case.items)


def test_a_page_is_laid_over_its_shifted_and_turned_copy(examiner, scans, tmp_path, qtbot):
    write_png(tmp_path / "copy.png", decode(read_scan(scans[0])).pixels[20:, 30:], 300)
    examiner.compare(scans[0], tmp_path / "copy.png")
    examiner.known.corrections.turn_by(6)
    examiner.wait()
    examiner.press("Ctrl+1", "Ctrl+Shift+B")
    window = examiner.dialog()
    start = window.view.alignment
    examiner.drag(window, (500, 300), (600, 300))
    assert window.view.alignment.x == pytest.approx(start.x + 100, abs=8)

    examiner.click("Align automatically")

    lower, upper = (
        from_scan(pane.corrections.drawn.reading.page) for pane in (examiner.questioned, examiner.known)
    )
    assert window.view.alignment.matrix @ upper @ (670, 280, 1) == pytest.approx(lower @ (700, 300, 1), abs=2)
    assert window.turn.value() == pytest.approx(-6, abs=0.2)
    window.mode.setCurrentText("Flicker")
    qtbot.waitUntil(lambda: window.view.opacity == 0)

    examiner.window.state.name_examiner("Examiner A")
    examiner.click("Keep")
    window.close()
    (kept,) = examiner.case.observations
    assert np.subtract(kept.points, kept.upper.points) == pytest.approx(np.tile((30, 20), (4, 1)), abs=4)
    examiner.choose("File", "Export report as PDF")
    examiner.name_file(tmp_path / "report.pdf")
    assert "Superimposition, " in (text := words(tmp_path / "report.pdf")) and "copy in teal (turned" in text
    examiner.press("Ctrl+Z")
    assert not examiner.case.observations and not examiner.refusal


def test_mark_a_page_undo_and_keep_the_marks(examiner, scans, tmp_path):
    examiner.compare(scans[0], scans[1])
    page, marks = examiner.questioned, examiner.window.marks
    box = clip(examiner, page)
    answer(examiner, "Examiner A")
    examiner.type(marks.note, "A closed loop")
    marks.bearing.activated.emit(1)
    examiner.press("Ctrl+1", "A")
    examiner.drag(page, (900, 600), (box.x + 150, box.y + 60))
    examiner.press("U")
    for x in 1200, 1500:
        examiner.drag(page, (x, 500))
    examiner.press("T")
    examiner.drag(page, (1800, 300))
    answer(examiner, "<b>lift")
    for key, ends in ("R", ((200, 400), (1400, 400))), ("P", ((200, 500), (500, 200))):
        examiner.press("Ctrl+1", key)
        examiner.drag(page, *ends)
        examiner.press("Return")

    first, _, one, two, label, ruler, angle = made = examiner.case.observations
    assert (first.author, first.bearing, first.note) == ("Examiner A", "similarity", "A closed loop")
    assert (one.text, two.text, label.text) == ("1", "2", "<b>lift") and marks.list.count() == 7
    assert clip_size(examiner.case, first) == pytest.approx((25.4, 12.7), abs=1)
    assert [measure_of(examiner.case, each) for each in (ruler, angle)] == pytest.approx([101.6, 45], abs=1.5)

    examiner.press("U")
    examiner.drag(page, (1200, 500), (1200, 200))
    assert examiner.case.observation(one.id).points[0][1] < one.points[0][1] - 200
    examiner.press("Del")
    assert len(examiner.case.observations) == 6
    examiner.press("Ctrl+Z", "Ctrl+Z", "Ctrl+S")
    examiner.name_file(tmp_path / "a.samehand")
    assert open_case(tmp_path / "a.samehand").observations == made


def test_build_a_court_chart_and_export_it(bench, tmp_path, qtbot):
    for pane in bench.questioned, bench.known:
        clip(bench, pane, "th")
    bench.click("Chart")
    window = bench.window.chart
    qtbot.waitUntil(lambda: bool(window.sheets))
    window.rows.setCurrentItem(window.rows.topLevelItem(0))
    bench.type(window.note, "Crossed from the foot")
    assert [(row.feature, len(row.clips)) for row in bench.case.charts[0].rows] == [("th", 2)]
    for kind in "PDF", "PNG":
        bench.click(f"Export {kind}")
        bench.name_file(tmp_path / f"chart.{kind.lower()}")
    (text,) = sheets(tmp_path / "chart.pdf")
    assert all(each in text for each in ("Crossed from the foot", "2 times life size", "Known writer"))
    assert pypdfium2.PdfDocument(tmp_path / "chart.pdf")[0].get_size() == (842, 595)
    assert [maker_of(tmp_path / name) for name in ("chart.pdf", "chart.png")] == [CHART_MAKER] * 2
    assert Image.open(tmp_path / "chart.png").info["dpi"] == pytest.approx((300, 300), abs=0.1)

    (tmp_path / "other.png").write_bytes(b"somebody's file")
    window._export("PNG")
    bench.dialog(QFileDialog).setOption(QFileDialog.Option.DontConfirmOverwrite)
    bench.name_file(tmp_path / "other.png")
    assert (
        tmp_path / "other.png"
    ).read_bytes() == b"somebody's file" and "not overwritten" in window.status.text()


@pytest.mark.parametrize("key", ["Ctrl+U", "Ctrl+E", "Ctrl+K"])
def test_a_command_keeps_its_key_in_a_text_field(bench, key):
    class Greedy(QLineEdit):
        """Claims these keys on any platform, as Qt's own fields do under X11."""

        def event(self, event):
            if event.type() == QEvent.Type.ShortcutOverride:
                event.accept()
                return True
            return super().event(event)

    bench.press("Ctrl+Shift+N")
    bench.window.notes.layout().addWidget(field := Greedy())
    field.show()
    bench.type(field, "24/117")
    field.setCursorPosition(2)
    bench.press(key)
    assert (field.text(), field.cursorPosition()) == ("24/117", 2) and bench.dialog(QFileDialog)
    bench.dialog(QFileDialog).reject()


def test_no_line_stays_highlighted_once_a_region_is_drawn(example):
    example.press("F6")
    panel, page = example.window.details.evidence, example.questioned
    panel.tabs.setCurrentWidget(panel.lines)
    example.click_item(panel.lines, panel.lines.visualItemRect(panel.lines.topLevelItem(0)))
    assert CHOSEN in page.view.overlays
    box, whole = page.corrections.boxes[1], page.view.picture.rect
    example.press("Ctrl+1", "Ctrl+0", "O")
    example.drag(page, (5, box.y), (whole.width() - 5, whole.height() - 5))
    assert CHOSEN not in page.view.overlays and panel.lines.currentItem() is None


def test_the_lists_highlight_follows_a_new_region(bench):
    items = bench.window.items
    bench.click_item(items, items.visualItemRect(items.rows[bench.case.items[0].id]))
    bench.press("Ctrl+1", "N")
    bench.drag(bench.questioned, (20, 20), (1500, 400))
    assert items.selectedItems() == [items.currentItem()] == [items.rows[bench.case.items[-1].id]]


def test_notices_show_whole_unless_they_would_crowd_out_the_page(bench):
    notices, words = bench.questioned.notices, "Some ruled lines were set aside as no part of the writing."
    notices.set_notices([words] * 2)
    assert notices.text.text().count(words) == 2
    notices.set_notices([words] * 20)
    assert notices.unfold.text() == "Read all 20"
    notices.unfold.click()
    assert notices.text.text().count(words) == 20
