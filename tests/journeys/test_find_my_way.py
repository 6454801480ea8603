import re
import threading

import pytest
from PySide6.QtCore import QRectF, Qt, QUrl
from PySide6.QtGui import QAction, QColor, QImage
from PySide6.QtWidgets import QAbstractButton, QLabel, QMenu, QTabBar

from samehand_app.presentation.colours import DARK, LIGHT
from samehand_app.window.classroom.window import ClassroomWindow
from samehand_app.window.controllers.worker import THREAD_NAME
from samehand_app.window.dialogs.manual import Manual, manual_folder
from samehand_app.window.gallery.window import GalleryWindow
from tests.journeys.examiner import plain


def test_the_tab_key_reaches_the_pages_and_every_stop_has_a_name(example):
    window, stops = example.window, []
    example.press("Ctrl+1")
    while (focus := window.focusWidget()) not in stops:
        stops.append(focus)
        example.press("Tab")

    assert {example.known.view, example.known.amounts.keep, window.items, window.method_bar.method} <= set(
        stops
    )
    named_by_text = (QAbstractButton, QTabBar)
    assert [stop for stop in stops if not stop.accessibleName() and not isinstance(stop, named_by_text)] == []


def test_no_two_commands_share_a_key_and_no_label_reads_markup(example):
    keys = [key.toString() for action in example.window.findChildren(QAction) for key in action.shortcuts()]
    assert len(keys) == len(set(keys)) > 30
    labels = [label for label in example.window.findChildren(QLabel) if label.text()]
    assert {label.textFormat() for label in labels} == {Qt.TextFormat.PlainText}


def test_the_theme_and_the_layout_are_remembered(examiner, start):
    examiner.choose("View", "Theme", "Dark")
    assert examiner.window.grab().toImage().pixelColor(700, 2).lightness() < 80
    examiner.press("F8", "F9", "Ctrl+L", "Ctrl+Q")

    window = start().window

    assert window.details.runs.isVisible()
    assert not window.items.isVisible()
    assert not window.panes.linked
    assert window.commands["Dark"].isChecked()


@pytest.mark.parametrize("colours", [LIGHT, DARK])
def test_text_has_the_contrast_that_wcag_asks(colours):
    def luminance(name):
        channels = (
            c / 12.92 if c < 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(name).getRgbF()[:3]
        )
        return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), channels, strict=True)) + 0.05

    inks = colours.text, colours.muted, colours.same, colours.different, colours.questioned, colours.known
    pairs = [(ink, ground) for ink in inks for ground in (colours.window, colours.panel)]
    pairs += [
        (colours.text, colours.notice),
        (colours.text, colours.selection),
        (colours.on_accent, colours.accent),
    ]
    for pair in pairs:
        darker, lighter = sorted(map(luminance, pair))
        assert lighter / darker >= 4.5, pair


def test_read_the_manual_offline(examiner):
    examiner.press("F1")
    manual = examiner.dialog(Manual)
    assert "Correct the page" in manual.page.toPlainText()
    pictures = re.findall(r"!\[.*?\]\((.*?)\)", (manual_folder() / "guide.md").read_text(encoding="utf-8"))
    assert pictures
    assert not any(QImage(manual.page.loadResource(0, QUrl(name))).isNull() for name in pictures)

    manual.page.anchorClicked.emit(QUrl("methods.md"))
    assert manual.files[manual.contents.currentRow()].name == "methods.md"


def test_about_credits_the_handwriting_that_the_model_learned_from(examiner):
    examiner.choose("Help", "About SameHand")
    text = " ".join(label.text() for label in examiner.dialog().findChildren(QLabel))
    assert all(name in text for name in ("CSAFE", "Copiste", "CC BY 4.0"))


def test_the_gallery_and_the_classroom_open_and_close_with_the_window(example, qtbot):
    example.choose("Compare", "Search a gallery")
    example.window.commands["Classroom"].trigger()
    example.wait()
    others = [example.window.findChild(kind) for kind in (GalleryWindow, ClassroomWindow)]
    qtbot.waitUntil(lambda: all(other.isVisible() and other.isWindow() for other in others))

    example.window.close()

    assert not [thread for thread in threading.enumerate() if thread.name == THREAD_NAME]


def test_a_classroom_that_is_still_being_built_goes_with_the_window(example, qtbot):
    classroom = ClassroomWindow(parent=example.window)

    example.window.close()

    qtbot.waitUntil(lambda: not [thread for thread in threading.enumerate() if thread.name == THREAD_NAME])
    assert not classroom.isVisible()


def test_a_pair_of_the_chart_is_shown_on_both_pages(example):
    example.press("F6")
    evidence = example.window.details.evidence
    assert "map" in example.questioned.view.overlays
    assert "ink" not in example.questioned.view.overlays
    pair = max(evidence.explanation.chart.pairs, key=lambda pair: pair.known.sample)

    evidence.chart.chosen.emit(pair)
    example.wait()

    assert example.known.corrections.page is example.pages("known")[pair.known.sample]
    assert example.known.view.centre == QRectF(*pair.known.box).center()
    assert example.known.view.zoom == example.questioned.view.zoom
    example.press("F6")
    assert "ink" in example.questioned.view.overlays


def test_every_menu_entry_that_the_manual_names_is_there(examiner):
    menus = {
        plain(menu.title()): [plain(each.text()) for each in menu.actions()]
        for menu in examiner.window.menuBar().findChildren(QMenu)
    }
    pages = [page for page in manual_folder().glob("*.md") if page.name != "lesson.md"]  # Another window's.
    text = " ".join(" ".join(page.read_text("utf-8") for page in pages).split())
    named = re.findall(r"\*\*(\w+) > ([^*]+)\*\*", text)
    assert named and not [(menu, entry) for menu, entry in named if plain(entry) not in menus[menu]]
