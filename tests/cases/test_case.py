from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from samehand.cases import reader
from samehand.cases.examine import examine
from samehand.cases.log import logged
from samehand.cases.reader import Reader, shares
from samehand.cases.records import ItemDetails
from samehand.errors import InputError
from samehand.ink.wipe import wipe
from samehand.scans.read import scan_from_bytes
from tests.casework import (
    READER,
    asking,
    edited,
    id_of,
    named,
    opined,
    pair,
    run,
    scan,
    switched,
    whole_case,
    without,
)


def test_a_page_is_not_added_to_a_writer_twice():
    case = pair()
    assert case.with_scan(named("again.png", 1, 2), "known") == case
    assert len(case.with_scan(scan(1, 2), "questioned").pages) == 3


def test_labels_come_from_the_files_and_are_never_renumbered():
    case = whole_case()
    case = case.without(id_of(case, "K1-1"), id_of(case, "Q1")).with_scan(named("Q2.jpg", 4, 1), "questioned")
    assert [item.label for item in case.items] == ["Q2", "Q3", "K1-2", "K3-1", "Q2 (2)"]
    with pytest.raises(InputError, match="labelled “Q2” already"):
        case.with_item(id_of(case, "Q3"), label=" Q2 ")
    with pytest.raises(InputError, match="called “W1” already"):
        case.with_writer(id_of(case, "W3"), name="W1")


def test_a_finding_names_its_items_and_holds_one_writer_s_samples_alone():
    case = whole_case()
    finding = examine(case, READER, question=asking(case, "Q3", "W1")).finding
    assert (finding.questioned.name, finding.known.name) == ("Q3", "W1")
    assert [sample.item for sample in finding.known.samples] == ["K1-1", "K1-2"]
    of_two = examine(case, READER, question=asking(case, "Q3", "Q1")).finding
    assert of_two.propositions[0] == "One person wrote both “Q1” and “Q3”."


def test_a_writer_goes_with_the_last_item_and_comes_with_the_first():
    case = whole_case()
    moved = case.with_owner(id_of(case, "K3-1"), None).with_owner(id_of(case, "Q2"), "W2")
    assert [writer.name for writer in moved.writers] == ["W1", "W2"]
    assert [item.label for item in moved.items_by(0)] == ["Q1", "Q3", "K3-1"]


def test_a_scan_of_several_pages_is_one_questioned_item_or_a_sample_a_page():
    first, second = (Image.open(BytesIO(scan(1, seed).data)) for seed in (1, 2))
    first.save(file := BytesIO(), "TIFF", save_all=True, append_images=[second], dpi=(300, 300))
    diary = scan_from_bytes("diary.tif", file.getvalue())
    assert [item.label for item in pair().with_scan(diary, "known").items[2:]] == [
        "diary, page 1",
        "diary, page 2",
    ]
    case = pair().with_scan(diary, "questioned")
    split = case.with_split(id_of(case, "diary"))
    assert [item.label for item in split.items[2:]] == ["diary", "diary, page 2"]
    assert split.with_joined(*(item.id for item in split.items[2:])) == case


def test_regions_of_one_page_are_items_of_their_own():
    case = pair()
    page, whole = case.pages[0].id, examine(case, READER).finding.questioned.characters
    for label, left, right in ("left", 0, 1000), ("right", 1000, 3000):
        case = case.with_region(page, ((left, 0), (right, 0), (right, 3000), (left, 3000)), label)
    assert [side.name for side in case.in_use("questioned")] == ["left", "right"]
    inks = [
        examine(case, READER, question=case.question(id_of(case, n))).inks("questioned")[0]
        for n in ("left", "right")
    ]
    assert not inks[0].mask()[:, 1010:].any() and not inks[1].mask()[:, :990].any()
    assert sum(ink.characters.count for ink in inks) == pytest.approx(whole, rel=0.25)


def test_a_wipe_belongs_to_one_item_or_writer():
    case = whole_case()
    case = case.with_wipe("questioned", 30, question=asking(case, "Q2", "W1"))
    assert [side.wipe.characters for side in case.sides.values()] == [None, 30, None, None, None]
    assert case.comparison(asking(case, "Q1", "Q2")).settings.known.characters == 30


def test_each_sample_has_its_own_result_and_another_hand_stands_out():
    case = whole_case().with_scan(named("K1-3.png", 2, 2), "known", writer="W1")
    examination = examine(case, READER)
    assert [(each.label, bool(each.hand)) for each in examination.samples] == [
        ("K1-1", False),
        ("K1-2", False),
        ("K1-3", True),
    ]
    alone = examine(pair(), READER).finding
    assert examination.samples[0].decision == alone.decision
    assert examination.samples[0].log10_lr == pytest.approx(alone.log10_lr, abs=1e-3)


def test_a_kind_that_the_examiner_sets_reaches_the_judge_and_the_log():
    case = pair()
    case = case.with_item(case.items[0].id, kind="digits")
    examination = examine(case, READER)
    assert examination.measured["questioned"].writing.items[0].kind == "digits"
    assert [page.kind for page in logged(case, examination).runs[0].pages] == ["digits", None]


def test_a_page_that_the_scan_lacks_is_refused():
    with pytest.raises(InputError, match="no page 2"):
        pair().with_scan(scan(1, 3), "known", [2])


def test_notes_and_unused_pages_leave_the_finding_fresh_but_edits_do_not():
    case = pair()
    described = case.with_details(notes="x").with_item(case.items[0].id, details=ItemDetails(form="copy"))
    assert switched(described.with_scan(scan(1, 3), "known"), 2).inputs == case.inputs
    assert edited(case, characters=9).inputs != case.inputs
    assert case.with_wipe("known", 20).inputs != case.inputs


def test_undo_takes_back_an_edit_but_no_run_and_no_opinion():
    before = run(pair())
    after = opined(run(before.with_wipe("questioned", 30)))
    undone = after.back_to(before)
    assert undone.inputs == before.inputs
    assert undone.log == after.log and undone.log[:1] == before.log and len(undone.log) == 2
    assert undone.opinions == after.opinions


def test_a_run_that_only_repeats_the_last_is_not_logged():
    assert len(run(run(pair())).runs) == 1


def test_a_removed_page_keeps_its_bytes_for_the_runs_that_used_it():
    assert without(run(pair()), 1).evidence[scan(1, 2).sha256] == scan(1, 2).data


def test_one_side_alone_is_read_but_gives_no_finding_and_no_run():
    case = switched(pair(), 1)
    examination = examine(case, READER)
    assert examination.finding is None and examination.measured["questioned"].characters > 0
    assert logged(case, examination) == case


def test_a_reader_reads_again_only_the_edited_page_and_from_its_earlier_reading(monkeypatch):
    calls, read_page = [], reader.read_page
    monkeypatch.setattr(reader, "read_page", lambda *given: calls.append(given) or read_page(*given))
    remembering = Reader()
    examine(pair(), remembering)
    examine(pair().with_wipe("questioned", 30), remembering)
    assert len(calls) == 2
    case = edited(pair(), exclusions=(((0, 0), (700, 0), (700, 900), (0, 900)),))
    finding = examine(case, remembering).finding
    assert len(calls) == 3 and calls[-1][-1] is not None
    assert finding == examine(case).finding


def test_a_side_of_one_page_is_wiped_as_that_page_alone():
    examination = examine(pair().with_wipe("questioned", 40, seed=3), READER)
    (whole,), (kept,) = examination.side_inks("questioned")
    assert (kept.mask() == wipe(whole, 40, 3).mask()).all()


def test_several_samples_share_the_characters_to_keep():
    case = pair().with_scan(scan(1, 3), "known").with_wipe("known", 60)
    known = examine(case, READER).finding.known
    assert [sample.characters.count for sample in known.samples] == pytest.approx([30, 30], abs=6)


@given(st.integers(1, 500), st.lists(st.floats(0, 900), min_size=1, max_size=9).filter(lambda c: sum(c) > 1))
def test_shares_add_up_and_follow_the_counts(characters, counts):
    found = shares(characters, counts)
    assert sum(found) == characters
    assert found == pytest.approx([characters * count / sum(counts) for count in counts], abs=1.001)
