import json

import docx
import pypdfium2
import pytest
from PIL import Image

from samehand.cases.charts import with_charted
from samehand.cases.hands import hands_in, with_hands
from samehand.cases.observations import observation_on, with_changed, with_observations
from samehand.cases.opinions import with_opinion
from samehand.cases.records import ItemDetails
from samehand.cases.reviews import merged, review_copy, signed_off
from samehand.cases.store import open_case, save_case
from samehand.errors import InputError, OccupiedError
from samehand.evidence.limits import Limits
from samehand.ink.values import Box
from samehand_app.presentation.case_words import CIRCULAR
from samehand_app.presentation.wording import decision_of
from samehand_app.report.chart_files import write_chart
from samehand_app.report.lab import FIVE_STEPS, NINE_STEPS, Lab, read_lab, save_lab
from samehand_app.report.letterhead import read_logo
from tests.cases.test_bench import charted
from tests.casework import READER, edited, pair, run, scan, setup
from tests.report.reading import report, sheets, statement_of, words

DETAILS = {
    "title": "27/014",
    "client": "<i>County</i> Police & Co",
    "request": "Who wrote the note?",
    "information": "It was found in a car.",
    "receipt": "By courier on 4 May, sealed.",
    "work": "Examined under a microscope.",
    "limitations": "The paper is stained \x07.",
}
SAID = [
    *list(DETAILS.values())[:-1],
    "stained [U+0007].",
    "Lab <2>",
    "1 High Street",
    "The loops agree",
    "MSc",
]


def signed(case=None):
    case = run((case or pair()).with_details(**DETAILS))
    return with_opinion(case, "Examiner A", "Probably wrote it", "The loops agree", None, NINE_STEPS, "MSc")


@pytest.fixture
def lab(qapp, tmp_path):
    Image.new("RGBA", (3000, 600), "navy").save(tmp_path / "logo.png")
    save_lab(
        Lab(name="Lab <2>", address="1 High Street", logo=read_logo(tmp_path / "logo.png"), paper="Letter")
    )


def test_the_statement_leads_with_the_opinion_on_the_scale_of_its_time(lab, tmp_path):
    case = signed()
    text = statement_of(report(tmp_path / "r.pdf", case))
    for expected in (
        *SAID,
        NINE_STEPS.steps[-1].meaning,
        "Examiner Signature Date",
        "Reviewer Signature Date",
    ):
        assert expected in text
    assert text.index("Probably wrote it") < text.index(case.runs[0].finding.statement)
    assert FIVE_STEPS.steps[0].conclusion not in text and "SHA-256" not in text
    assert {page.get_size() for page in pypdfium2.PdfDocument(tmp_path / "r.pdf")} == {(612, 792)}
    assert "wipe" not in words(tmp_path / "r.pdf").lower()
    assert (
        json.loads(report(tmp_path / "r.json", case).read_bytes())["laboratory"] == "Lab <2>\n1 High Street"
    )


def test_the_docx_says_the_same_and_is_not_replaced_once_edited(lab, tmp_path):
    path = report(report(tmp_path / "r.docx", signed()), signed())
    document = docx.Document(path)
    text = " ".join(document.element.xpath("//w:t/text()"))
    assert all(expected in text for expected in (*SAID, "Probably wrote it", NINE_STEPS.steps[-1].meaning))
    assert len(document.inline_shapes) == 1 and round(document.sections[0].page_height.inches, 2) == 11
    document.add_paragraph("The examiner's own addition")
    document.save(path)
    with pytest.raises(OccupiedError):
        report(path, signed())


def test_an_opinion_stands_where_the_program_gives_no_ratio(qapp, tmp_path):
    case = signed(setup().with_scan(scan(1, 1), "questioned").with_scan(scan(1, 1), "known"))
    text = statement_of(report(tmp_path / "r.pdf", case))
    assert "Probably wrote it" in text and case.runs[0].finding.reasons[0][-30:] in text
    assert "It gave a ratio for none" in text and "wrongly said" not in text


def test_the_statement_names_all_that_could_change_a_decision(qapp, tmp_path):
    case = edited(pair(), exclusions=(((10, 20), (310, 20), (310, 220)),)).with_wipe("known", 80)
    case = case.with_item(case.items[0].id, details=ItemDetails(form="copy"), kind="digits")
    text = statement_of(report(tmp_path / "r.pdf", case.with_settings(limits=Limits(same=20))))
    for expected in (
        *(
            "No examiner has recorded an opinion",
            "Only a copy",
            "wiped to 80 characters",
            "synthetic writers",
        ),
        *("chose or corrected", "overruled the kind", "from a ratio of 20"),
    ):
        assert expected in text


def test_exploring_is_summed_up_and_hides_no_outcome(qapp, tmp_path):
    case = pair()
    for characters in 1, 30, 40, 50:
        case = run(case.with_wipe("questioned", characters))
    text = words(report(tmp_path / "r.pdf", case.with_wipe("questioned", None)))
    seen = text[text.index("Seen in the course of the work") :]
    assert all(decision_of(each.finding, "text") in seen for each in case.runs) and seen.count("(wiped)") == 1
    assert "seed" not in text


def test_observations_charts_and_a_review_are_reported(qapp, tmp_path):
    case = signed()

    def clip(page):
        return observation_on(case, page.id, READER.reading(page).page, "clip", Box(99, 99, 300, 150).corners)

    case = with_observations(with_charted(case, "looped d", map(clip, case.pages)), clip(case.pages[0]))
    case = with_changed(case, case.observations[-1].id, bearing="difference", note="An open bowl")
    case = merged(case, with_opinion(review_copy(case), "Examiner B", "No conclusion", "Too short"))
    case = signed_off(case, case.reviews[0].id, {case.opinions[0].id: False}, "Too little writing")
    path = report(tmp_path / "r.pdf", case)
    for expected in "THE REVIEWER'S OPINION No conclusion", "disagrees with 1 opinion", "Too little writing":
        assert expected in statement_of(path)
    assert "looped d" in words(path) and "Difference. An open bowl" in words(path)
    pages = sheets(path)
    number = next(n for n, page in reversed(list(enumerate(pages, 1))) if "B. The examiner's charts" in page)
    assert f"B. The examiner's charts {number} " in next(page for page in pages if page.startswith("Annex"))


def test_a_review_that_was_taken_out_again_is_named(qapp, tmp_path):
    case = signed()
    undone = merged(case, with_opinion(review_copy(case), "Examiner B", "No conclusion")).back_to(case)
    save_case(undone, tmp_path / "a.samehand")
    path = report(tmp_path / "r.docx", open_case(tmp_path / "a.samehand"))
    assert "A review by Examiner B was merged on" in " ".join(
        docx.Document(path).element.xpath("//w:t/text()")
    )


def test_a_finding_between_hands_that_the_program_parted_is_called_circular(qapp, tmp_path):
    case = setup().with_scan(scan(1, 1), "questioned").with_scan(scan(0, 1), "questioned")
    assert not case.comparison().is_circular
    save_case(with_hands(case, hands_in(case.pages, READER)), tmp_path / "a.samehand")
    text = statement_of(report(tmp_path / "r.pdf", open_case(tmp_path / "a.samehand")))
    assert CIRCULAR in text and "sorted the writing of Hand 1 and Hand 2 into hands" in text
    assert "wrongly said" not in text and "Not compared" not in text


def test_a_chart_s_sheets_each_fill_one_page_of_its_pdf(lab, tmp_path):
    case = charted()
    for feature in "abcdefgh":
        case = with_charted(case, feature, case.observations)
    write_chart(tmp_path / "chart.pdf", case, case.charts[0])
    pages = sheets(tmp_path / "chart.pdf")
    assert pages[1:] and all(f"Sheet {n} of {len(pages)}." in page for n, page in enumerate(pages, 1))
    assert pypdfium2.PdfDocument(tmp_path / "chart.pdf")[0].get_size() == (792, 612)


@pytest.mark.parametrize(
    "text", ["{", '{"paper": "A3"}', '{"nmae": "x"}', '{"scale": {"name": "", "steps": []}}']
)
def test_damaged_lab_settings_stop_a_report(lab_file, tmp_path, text):
    lab_file.write_text(text)
    with pytest.raises(InputError, match="lab's settings are damaged"):
        report(tmp_path / "r.json", pair())
    assert not list(tmp_path.iterdir())


def test_a_shared_lab_file_that_is_out_of_reach_is_not_taken_for_none(tmp_path, monkeypatch):
    monkeypatch.setenv("SAMEHAND_LAB", str(tmp_path / "share" / "lab.json"))
    with pytest.raises(InputError, match="cannot be read"):
        read_lab()
