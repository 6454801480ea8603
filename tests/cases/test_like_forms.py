from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from samehand.cases.bench_records import Adjustments
from samehand.cases.case import Case
from samehand.cases.charts import with_charted
from samehand.cases.clips import clip_pixels
from samehand.cases.like_forms import clips_of, example_on, form_pixels, ranges_of
from samehand.cases.reader import Reader
from samehand.errors import InputError
from samehand.ink.anchoring import from_scan
from samehand.ink.geometry import moved
from samehand.ink.values import Box, Line
from samehand.measurement.like_forms import form_at, index_of, like_forms, same_place
from samehand.scans.read import scan_from_bytes
from samehand.scans.write import png_bytes
from tests.casework import edited, switched
from tests.lettering import synthetic_letters

READER = Reader()


@cache
def lettered():
    """A note by one writer, two samples of that writer and one of another; and each page's letters."""
    case, letters = Case().with_details(examiner="Examiner A"), {}
    for seed, (writer, name) in enumerate([(3, None), (3, "A"), (3, "A"), (8, "B")]):
        pixels, own = synthetic_letters(writer, seed, 260)
        scan = scan_from_bytes(f"{seed}.png", png_bytes(pixels, 300))
        case = case.with_scan(scan, "known" if name else "questioned", writer=name)
        sheet = READER.indexed(case.pages[-1:])[0].sheet
        letters[case.pages[-1].id] = own._replace(middles=moved(own.middles, from_scan(sheet)))
    return case, letters


def example_of(text):
    case, letters = lettered()
    page = case.pages[0]
    first = letters[page.id].text.index(text)
    middles = letters[page.id].middles[first : first + len(text)]
    return example_on(page, Box.of_points(middles).padded(14) if text[1:] else tuple(middles[0]), READER)


def test_a_click_finds_the_same_letter_by_every_writer():
    case, letters = lettered()
    right = []
    for letter in "adehnost":
        example = example_of(letter)
        ranges = ranges_of(case, example, READER, 4)
        assert [each.column.title for each in ranges] == ["0", "A", "B"]
        assert ranges[0].forms[0] == example.form
        assert {form.page for form in ranges[1].forms} <= set(case.pages[1:3])
        right += [letters[f.page.id].nearest(f.box) == letter for each in ranges[1:] for f in each.forms]
    assert np.mean(right) >= 0.7


def test_a_drag_finds_the_same_group_of_letters():
    case, letters = lettered()
    forms = ranges_of(case, example_of("th"), READER, 5)[1].forms
    assert sum("th" in letters[form.page.id].in_box(form.box) for form in forms) >= 4


def test_no_place_is_found_twice_and_the_best_come_first():
    case, _ = lettered()
    hits = like_forms(example_of("e").span, [READER.indexed(case.pages[:1])[0].lines, ()], 10_000)
    assert 100 < len(hits) < 400
    assert [hit.likeness for hit in hits] == sorted((hit.likeness for hit in hits), reverse=True)
    pairs = [(a.box, b.box) for n, a in enumerate(hits[:100]) for b in hits[:n]]
    assert not any(same_place(*pair) for pair in pairs)


@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_a_form_is_found_in_its_place_on_a_line_that_runs_another_way(quarters):
    case, letters = lettered()
    ink, (text, middles) = READER.ink(case.pages[0]), letters[case.pages[0].id]
    line, example = ink.lines[0], form_at(index_of(ink), *middles[text.index("e")])
    marked = np.zeros(ink.shape, np.bool_)
    marked[example.box.slices] = True
    mask, grey, marked = (
        np.rot90(each, -quarters).copy() for each in (line.mask, line.grey, marked[line.box.slices])
    )
    turned = Line(Box(50, 70, *mask.shape[::-1]), mask, grey, 90.0 * quarters)
    (hit,) = like_forms(example, [index_of(replace(ink, lines=(turned,)))], 1)
    assert same_place(hit.box, Box.of_points(np.argwhere(marked)[:, ::-1]).moved(50, 70))


def test_only_ink_in_use_is_searched():
    case, _ = lettered()
    region = ((0, 0), (900, 0), (900, 2000), (0, 2000))
    _, known = ranges_of(switched(switched(edited(case, 1, region=region), 2), 3), example_of("e"), READER)
    assert {form.page.id for form in known.forms} == {case.pages[1].id}
    assert max(form.box.x for form in known.forms) < 900


def test_blank_paper_and_a_whole_line_are_refused():
    page = lettered()[0].pages[0]
    for place in (5.0, 5.0), Box(0, 0, 40, 40):
        with pytest.raises(InputError, match="no handwriting"):
            example_on(page, place, READER)
    with pytest.raises(InputError, match="more than 20 letters"):
        example_on(page, READER.ink(page).lines[0].box, READER)


def test_a_clip_shows_what_its_tile_did_and_is_charted_once():
    case, _ = lettered()
    forms = [(form, Adjustments()) for form in ranges_of(case, example_of("a"), READER, 3)[2].forms]
    for _ in range(2):
        case = with_charted(case, "a", clips_of(case, forms, "a"))
    assert len(case.observations) == len(case.charts[0].rows[0].clips) == 3
    clip, tile = clip_pixels(case, case.observations[0], 300), form_pixels(forms[0][0], 1)
    assert np.corrcoef(clip.ravel(), tile[: clip.shape[0], : clip.shape[1]].ravel())[0, 1] > 0.85
