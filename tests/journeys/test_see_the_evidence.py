import numpy as np
from PySide6.QtCore import QRectF

from samehand.evidence.explain.exhibit import exhibit
from samehand.scans.read import read_scan
from samehand.scans.write import write_png
from samehand.simulation.synthetic import synthetic_page
from samehand_app.window.panels.evidence.panel import CHOSEN, MAP, SECOND_HAND


def test_see_the_map_find_a_pair_on_both_pages_and_pick_it_for_the_report(example):
    panel, questioned = example.window.details.evidence, example.questioned.view
    assert panel.explanation is None
    example.press("F6")
    chart, matches = panel.explanation.chart, panel.chart.matches
    assert MAP in questioned.overlays
    example.click("Map on the page:")
    assert MAP not in questioned.overlays

    example.click_item(matches, matches.visualRect(matches.pairs.index(1)))
    for pane, form in (example.questioned, chart.pairs[1].questioned), (example.known, chart.pairs[1].known):
        assert CHOSEN in pane.view.overlays
        assert pane.view.centre == QRectF(*form.box).center()
    assert example.known.corrections.page == example.pages("known")[chart.pairs[1].known.sample]

    example.click_item(matches, matches.tick_box(matches.visualRect(matches.pairs.index(0))))
    matches.setCurrentIndex(matches.pairs.index(10))
    example.press("Space")
    assert exhibit(chart, *example.case.picks.values()).pairs == (*chart.pairs[1:8], chart.pairs[10])
    assert panel.explanation.chart is chart

    example.click("Untick all")
    shown = exhibit(chart, *example.case.picks.values())
    assert not (shown.pairs or shown.differences or matches.pairs.in_report)
    example.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert not example.case.picks
    assert chart.pairs[0].key in matches.pairs.in_report


def test_traits_and_lines_follow_an_edit_and_nothing_stale_stays(example, qtbot):
    panel = example.window.details.evidence
    example.press("F6")
    panel.tabs.setCurrentWidget(panel.traits)
    qtbot.waitUntil(lambda: len(panel.traits.plots) == 4)
    assert "Questioned" in panel.traits.plots[0].accessibleDescription()
    panel.tabs.setCurrentWidget(panel.lines)
    lines = example.ink(example.questioned).lines
    assert panel.lines.topLevelItemCount() == len(lines)
    example.click_item(panel.lines, panel.lines.visualItemRect(panel.lines.topLevelItem(2)), across=10)
    assert example.questioned.view.centre == QRectF(*lines[2].box).center()

    example.type(example.questioned.amounts.keep, 40, enter=True, wait=False)
    assert panel.explanation is None
    assert not {MAP, CHOSEN} & example.questioned.view.overlays.keys()
    example.wait()
    assert panel.lines.topLevelItemCount() == len(example.ink(example.questioned).lines) < len(lines)

    example.window.tasks.hide_finding(True)
    example.wait()
    assert panel.explanation is None
    assert MAP not in example.questioned.view.overlays


def test_a_second_hand_is_pointed_out_on_a_page_that_is_turned_away(example, tmp_path):
    halves = [synthetic_page(writer, 7, amount).pixels for writer, amount in ((3, 170), (8, 90))]
    write_png(tmp_path / "two hands.png", np.vstack(halves), 300)
    case = example.case.without(example.case.items[0].id)
    example.window.state.change(
        "Replace", case.with_scan(read_scan(tmp_path / "two hands.png"), "questioned")
    )
    example.wait()
    example.press("F6")
    panel = example.window.details.evidence
    assert example.finding.decision == "unsuitable"
    assert panel.tabs.currentWidget() is panel.lines
    assert not panel.tabs.isTabVisible(panel.tabs.indexOf(panel.chart))
    assert MAP not in example.questioned.view.overlays
    lower = [line.box for line in example.ink(example.questioned).lines if line.box.y > len(halves[0])]
    assert example.questioned.view.overlays[SECOND_HAND].shapes == lower
    assert "second hand" in panel.notice.text()
