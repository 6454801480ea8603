import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QInputDialog, QLineEdit, QToolBar

from samehand.cases.charts import table_of
from samehand.cases.like_forms import SHOWN
from samehand.scans.write import write_png
from samehand_app.window.panels.like_forms import FORMS
from tests.lettering import synthetic_letters


def test_a_letter_is_found_in_every_item_ticked_and_charted(examiner, tmp_path):
    letters = {}
    for seed, (name, writer) in enumerate([("note", 3), ("writers/A/a", 3), ("writers/B/b", 8)]):
        path = tmp_path / f"{name}.png"
        path.parent.mkdir(parents=True, exist_ok=True)
        pixels, letters[path.name] = synthetic_letters(writer, seed, 200)
        write_png(path, pixels, 300)
    examiner.compare(tmp_path / "note.png", tmp_path / "writers")
    panel, grid, tiles = (
        examiner.window.like_forms,
        examiner.window.like_forms.grid,
        examiner.window.like_forms.tiles,
    )
    text, middles = letters["note.png"]

    toolbar = examiner.window.findChild(QToolBar)
    assert all(toolbar.widgetForAction(action).isVisible() for action in toolbar.actions())

    examiner.press("Ctrl+1", "F")
    examiner.drag(examiner.questioned, (30, 30))
    assert "no handwriting" in examiner.window.status.message.text() and not panel.isVisible()
    for _ in range(2):
        examiner.drag(examiner.questioned, middles[text.index("e")])
    assert panel.isVisible() and FORMS in examiner.known.view.overlays
    assert [each.column.title for each in tiles.ranges] == ["note", "A", "B"]
    assert set(tiles.pictures) == set(tiles.forms)
    best = [form for each in tiles.ranges for form in each.forms[:3]]
    assert sum(letters[form.page.scan.name].nearest(form.box) == "e" for form in best) >= 7

    examiner.click_item(grid, grid.visualRect(tiles.index(1, 0)))
    examiner.press("Right", "Space", "Down", "Space", "Return")
    shown = tiles.ranges[2].forms[1]
    assert examiner.known.corrections.page.id == shown.page.id
    assert examiner.known.view.centre == QRectF(*shown.box).center()
    examiner.click("More")
    assert len(tiles.ranges[1].forms) == 2 * SHOWN

    examiner.type(panel.feature, "e")
    examiner.click("Add 4 forms to the chart")
    examiner.type(examiner.dialog(QInputDialog).findChild(QLineEdit), "Examiner A", enter=True)
    (chart,) = examiner.case.charts
    assert [row.feature for row in chart.rows] == ["e"]
    assert [len(cell) for cell in table_of(examiner.case, chart).cells[0]] == [1, 2, 1]
    examiner.press("Ctrl+1", "Ctrl+Z")
    assert not examiner.case.observations and not examiner.case.charts

    examiner.press("Ctrl+0")
    first, last = middles[text.index("the") :][[0, 2]]
    examiner.drag(examiner.questioned, np.subtract(first, (15, 50)), np.add(last, (15, 40)))
    assert len(tiles.ticked) == 1
    assert "th" in letters["a.png"].in_box(tiles.ranges[1].forms[0].box)

    examiner.press("Ctrl+R")
    assert not tiles.ranges and FORMS not in examiner.known.view.overlays
    assert not examiner.refusal
