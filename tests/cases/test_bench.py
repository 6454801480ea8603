import numpy as np
import pytest

from samehand.cases import clips
from samehand.cases import native_pixels as native
from samehand.cases.bench_records import Adjustments
from samehand.cases.charts import table_of, with_chart, with_charted
from samehand.cases.log import erased
from samehand.cases.observations import (
    clip_size,
    marks_in,
    measure_of,
    observation_on,
    superimposition_of,
    with_changed,
    with_observations,
    without_observations,
)
from samehand.cases.opinions import standing
from samehand.cases.reviews import changes_since_sign_off, merged, review_copy, signed_off, undone_merges
from samehand.cases.store import open_case, save_case
from samehand.errors import InputError
from samehand.ink.anchoring import in_scan, on_page
from samehand.ink.values import Box
from samehand.scans.read import decode, scan_from_bytes
from samehand.scans.write import png_bytes
from samehand_app.presentation.court_chart import chart_image, chart_sheets
from samehand_app.presentation.observation_words import layers_in_words
from tests.casework import READER, edited, members, opined, pair, reseal, run, scan, setup, whole_case

BOX = Box(100, 100, 301, 151)


def made(case, shape="clip", points=BOX.corners, index=0, **more):
    page = case.pages[index]
    return observation_on(case, page.id, READER.reading(page).page, shape, points, **more)


def charted(case=None):
    case = (case or pair()).with_details(examiner="Examiner A")
    return with_charted(case, "th", [made(case, index=index) for index in range(len(case.pages))])


def test_measures_are_true_and_follow_a_scale_that_is_set_later():
    case = charted()
    ruler, angle = (
        made(case, "ruler", ((0, 0), (300, 0))),
        made(case, "angle", ((90, 50), (50, 50), (80, 20))),
    )
    assert (measure_of(case, ruler), measure_of(case, angle)) == pytest.approx((25.4, 45), abs=0.01)
    assert clip_size(case, case.observations[0]) == pytest.approx((25.4, 12.7), abs=0.01)
    assert measure_of(edited(case, dpi=600), ruler) == pytest.approx(12.7, abs=0.01)


@pytest.mark.parametrize("in_memory", [0, 10**9])
def test_a_clip_shows_its_part_of_the_page_however_that_is_turned_later(in_memory, monkeypatch):
    monkeypatch.setattr(native, "IN_MEMORY", in_memory)
    native._pages.clear()
    clips._clips.clear()
    case = edited(pair().with_details(examiner="Examiner A"), rotation=90)
    reading = READER.reading(case.pages[0])
    box = Box(reading.page.pixels.shape[1] // 2, reading.page.pixels.shape[0] // 2, 101, 201)
    clip = made(case, points=box.corners, adjustments=Adjustments(inverted=True))
    seen = clips.clip_pixels(edited(case, rotation=180), clip, 300)
    assert np.corrcoef(seen.ravel(), reading.page.pixels[box.slices][:-1, :-1].ravel())[0, 1] < -0.8


def test_observations_and_charts_are_saved_undone_and_leave_with_their_scan(tmp_path):
    case, path = charted(), tmp_path / "a.samehand"
    save_case(case, path)
    assert (open_case(path).observations, open_case(path).charts) == (case.observations, case.charts)
    assert case.back_to(pair()).observations == ()
    rest = erased(case, case.pages[0].scan.sha256, "Another case's")
    assert (
        rest.charts[0].rows[0].clips == (case.observations[1].id,) == tuple(o.id for o in rest.observations)
    )
    reseal(path, lambda manifest: manifest["observations"][0].update(points=[[1, 2]]))
    with pytest.raises(InputError, match="do not make a clip"):
        open_case(path)


def test_joining_and_splitting_items_keeps_their_observations():
    case = charted(whole_case())
    joined = case.with_joined(case.items[0].id, case.items[1].id)
    assert joined.with_split(case.items[0].id).observations == case.observations


def test_only_its_author_changes_an_observation():
    case = charted().with_details(examiner="Examiner B")
    for change in (
        lambda key: with_changed(case, key, note="x"),
        lambda key: without_observations(case, key),
    ):
        with pytest.raises(InputError, match="Examiner A's work"):
            change(case.observations[0].id)


def test_a_chart_has_a_column_for_each_writer_or_item_and_keeps_one_scale_on_its_sheets(qapp):
    case = charted(whole_case())
    chart = case.charts[0]
    assert [column.title for column in table_of(case, chart).columns] == ["Q1", "Q2", "Q3", "W1", "W3"]
    wide = with_chart(case, chart.id, columns="items", magnification=8.0)
    assert len(table_of(wide, wide.charts[0]).columns) == 6
    sheets = chart_sheets(wide, wide.charts[0], (180, 250))
    assert len(sheets) > 1 and all(s.millimetres[0] <= 180.01 and s.millimetres[1] <= 250 for s in sheets)
    assert chart_image(case, chart, 50).width() > 500


def test_a_clip_is_drawn_with_the_marks_that_point_into_it(qapp):
    case = charted()
    clip, bare = case.observations[0], chart_image(case, case.charts[0], 100)
    inside, outside = (made(case, "arrow", ((20, 20), head)) for head in ((200, 200), (60, 60)))
    assert chart_image(with_observations(case, outside), case.charts[0], 100) == bare
    case = with_observations(case, inside, outside)
    assert [mark for mark, _ in marks_in(case, clip)] == [inside]
    assert chart_image(case, case.charts[0], 100) != bare


def superimposed(shift=0):
    """A page under its copy at twice the size."""
    pixels = decode(scan(1, 1)).pixels
    large = scan_from_bytes("large.png", png_bytes(np.kron(pixels, np.ones((2, 2), np.uint8)), 300))
    case = setup().with_scan(scan(1, 1), "questioned").with_scan(large, "known")
    case = case.with_details(examiner="Examiner A")
    lower, upper = (READER.reading(page).page for page in case.pages)
    corners = Box(100, 100, 601, 201).corners
    above = on_page(tuple((2 * x + 0.5 + shift, 2 * y + 0.5) for x, y in in_scan(corners, lower)), upper)
    return with_observations(
        case, superimposition_of(made(case, points=corners), made(case, points=above, index=1))
    )


def test_a_superimposition_is_dark_where_strokes_coincide_and_states_the_change_of_size():
    def apart(case):
        """The share of the ink that has only one page's colour."""
        red, green, _ = (
            clips.superimposed_pixels(case, case.observations[0], 300, ((0, 255, 255), (255, 0, 255))).T < 128
        )
        return (red ^ green).sum() / (red | green).sum()

    case = superimposed()
    assert apart(case) < 0.1 and apart(superimposed(shift=30)) > 0.6
    assert "under Known writer: large in teal (not turned, at 50% of its size)" in layers_in_words(
        case, case.observations[0]
    )
    assert "at 100% of" in layers_in_words(edited(case, 1, dpi=600), case.observations[0])


def test_a_superimposition_is_saved_and_leaves_with_either_scan(tmp_path):
    case, path = superimposed(), tmp_path / "a.samehand"
    save_case(case, path)
    assert open_case(path).observations == case.observations
    assert [erased(case, page.scan.sha256, "Another case's").observations for page in case.pages] == [(), ()]
    reseal(path, lambda manifest: manifest["observations"][0]["upper"].update(points=[[1, 2]] * 4))
    with pytest.raises(InputError, match="do not make a superimposition"):
        open_case(path)


def test_a_review_copy_holds_the_items_and_nothing_that_was_made_of_them(tmp_path):
    case = opined(run(charted()), "Surely one writer").with_details(notes="A confession exists")
    save_case(review_copy(case), tmp_path / "copy.samehand")
    copy, parts = open_case(tmp_path / "copy.samehand"), members(tmp_path / "copy.samehand")
    assert [item.id for item in copy.items] == [item.id for item in case.items] and copy.hidden
    assert not (copy.log or copy.opinions or copy.observations or copy.charts or parts["runs.jsonl"])
    assert b"Surely" not in parts["case.json"] and b"confession" not in parts["case.json"]
    with pytest.raises(InputError, match="second examiner"):
        opined(copy, examiner="examiner a")


def test_a_review_merges_under_its_own_name_and_is_signed_off(tmp_path):
    case = opined(charted(), "One writer")
    copy = review_copy(case, "Examiner B")
    with pytest.raises(InputError, match="no opinion yet"):
        merged(case, copy)
    copy = opined(copy, "Unsure", examiner="Examiner B").with_region(copy.pages[0].id, BOX.corners)
    copy = with_charted(copy, "g", [made(copy, index=2)])
    with pytest.raises(InputError, match="another case"):
        merged(pair(), copy)
    both = merged(case, copy)
    assert [(o.examiner, o.blind) for o in standing(both)] == [("Examiner A", False), ("Examiner B", True)]
    assert [each.author for each in both.charts] == ["Examiner A", "Examiner B"] and len(
        both.observations
    ) == 3
    assert both.inputs == case.inputs and both.details == case.details
    with pytest.raises(InputError, match="merged already"):
        merged(both, copy)
    answers = both.reviews[0].id, {case.opinions[0].id: False}
    with pytest.raises(InputError, match="needs a comment"):
        signed_off(both, *answers)
    save_case(signed_off(both, *answers, "Too little text"), tmp_path / "a.samehand")
    signed = open_case(tmp_path / "a.samehand")
    (review,) = signed.reviews
    assert not review.sign_off.concurrences[0].agrees and not changes_since_sign_off(signed, review)
    assert changes_since_sign_off(opined(signed, "Two"), review) == ("an opinion has been revised",)


def test_undoing_a_merge_takes_out_the_reviewer_s_work_alone_and_leaves_a_trace():
    case = opined(charted(), "One writer")
    copy = opined(review_copy(case), "Unsure", examiner="Examiner B")
    both = merged(case, with_observations(copy, made(copy)))
    undone = opined(both, "Surely one").with_blind(True).back_to(case)
    assert [each.conclusion for each in undone.opinions] == ["One writer", "Surely one"]
    assert not undone.reviews and undone.observations == case.observations
    assert undone.hidden and not opined(undone).hidden
    assert [each.reviewer for each in undone_merges(undone)] == ["Examiner B"]
    redone = undone.back_to(both)
    assert [each.conclusion for each in redone.opinions] == ["One writer", "Unsure", "Surely one"]
    assert redone.hidden and not undone_merges(redone) and not undone_merges(merged(undone, copy))


def test_hiding_the_finding_works_on_a_case_that_has_an_opinion():
    case = opined(run(pair())).with_blind(True)
    assert case.hidden and not opined(case, examiner="Examiner B").hidden
