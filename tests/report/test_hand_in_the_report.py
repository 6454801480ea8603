import json
import os
import subprocess
import sys

import pytest

from samehand.cases.examine import examine
from samehand.cases.log import erased, head, relying_on, uses
from samehand.cases.records import ItemDetails
from samehand.cases.report import findings_of
from samehand.cases.store import open_case, save_case
from samehand.errors import InputError
from samehand_app.presentation.wording import decision_of, percent, ratio_of
from samehand_app.report import write_report
from tests.casework import (
    READER,
    SYNTHETIC,
    asking,
    edited,
    id_of,
    named,
    opined,
    pair,
    run,
    scan,
    setup,
    whole_case,
    without,
    written,
)
from tests.report.reading import report, sheets, words

NAME = '<b>Zoë & "Ωμέγα"<img src=x>.png'


@pytest.fixture(scope="module")
def case():
    case = run(setup().with_scan(named(NAME, 1, 1), "questioned").with_scan(scan(2, 2), "known"))
    case = without(case, 1).with_scan(scan(1, 2), "known").with_wipe("known", 80, seed=7)
    case = run(edited(case, exclusions=(((10, 20), (310, 20), (310, 220)),)))
    case = opined(case.with_details(title="Дело 7", notes="<h1>first</h1>\n=1+1"), "Probably one hand")
    return relying_on(case, examine(case, READER))


def test_the_pdf_holds_all_that_a_reviewer_needs_as_text(qapp, case, tmp_path):
    text, finding = words(report(tmp_path / "r.pdf", case)), case.runs[-1].finding
    for expected in (
        *(NAME, "Дело 7", "<h1>first</h1> =1+1", "Probably one hand"),
        *(scan(1, 1).sha256, scan(1, 2).sha256, scan(2, 2).sha256, case.calibration.sha256, head(case.log)),
        *(finding.statement, *finding.propositions, f"{finding.distance:#.3g}"),
        *(percent(finding.reliability.false_same.high), finding.reliability.population),
        *("exclusion in (10, 20, 300 × 200)", "80 characters with seed 7", "Since removed"),
        *("Written alike", "left out", "compliance with no standard", "numpy"),
    ):
        assert expected in text


def test_the_json_report_holds_the_same(case, tmp_path):
    found = json.loads(report(tmp_path / "r.json", case).read_bytes())
    assert [item["sha256"] for item in found["items"]] == [
        scan(*key).sha256 for key in ((1, 1), (1, 2), (2, 2))
    ]
    assert found["finding"] == found["runs"][1]["finding"] and found["log_sha256"] == head(case.log)
    assert found["pages"][0]["file"] == NAME and found["pages"][0]["edits"]["exclusions"]

    pick = found["evidence"]["chart"]["pairs"][-1]["key"]
    chart = json.loads(report(tmp_path / "r.json", case.with_picks([pick])).read_bytes())["evidence"]["chart"]
    assert [pair["key"] for pair in chart["pairs"]] == [pick]
    assert chart["picked"] and not chart["differences"]


def test_one_report_holds_a_whole_case_under_the_examiner_s_own_labels(qapp, tmp_path):
    case = whole_case().with_scan(named("mistake.png", 4, 1), "questioned")
    case = erased(case, scan(4, 1).sha256, "From another case")
    case = case.with_item(
        id_of(case, "K1-2"), details=ItemDetails(description="A card", form="copy"), kind="text"
    )
    case = opined(
        run(run(case, asking(case, "Q1", "W3")), asking(case, "Q2", "W3")), "Not W3", asking(case, "Q2", "W3")
    )
    case = case.with_scan(named("K3-2.png", 3, 3), "known", writer="W3")
    findings = findings_of(case, READER)
    reported = write_report(tmp_path / "r.pdf", case, findings)

    text = words(tmp_path / "r.pdf")
    rows = {}
    for question, _, verdict in findings.matrix.cells():
        row = rows.setdefault(question.against, [case.sides[question.against].name])
        row += decision_of(verdict, verdict.kind), ratio_of(verdict)
    assert len(rows) > 3 and all(" ".join(row) in text for row in rows.values())
    for expected in (
        *(
            "Did W3 write Q2? THE EXAMINER'S OPINION",
            "Not W3 Out of date",
            "Each sample by itself",
            "A card; copy",
            " script",
        ),
        *("W1: K1-1", "W1: K1-2", "another chance of a false “same”", "From another case", scan(4, 1).sha256),
        head(reported.log),
    ):
        assert expected in text
    same = {question for question, _, verdict in findings.matrix.cells() if verdict.decision == "same"}
    assert reported.relied_on.keys() == same | {asking(case, "Q2", "W3")}
    assert uses(reported)[:2] == ["exploring"] * 2


def test_the_case_keeps_each_report_byte_for_byte(case, tmp_path):
    handed_in = []
    for notes in "first", "second":
        case = write_report(tmp_path / "r.json", case.with_details(notes=notes), findings_of(case, READER))
        handed_in.append((tmp_path / "r.json").read_bytes())
    save_case(case, tmp_path / "a.samehand", overwrite=True)
    opened = open_case(tmp_path / "a.samehand")
    assert [opened.evidence[each.sha256] for each in opened.reports] == handed_in
    assert json.loads(handed_in[1])["log_sha256"] == head(opened.log)


def test_a_copy_is_a_finding_of_its_own_with_the_overlay_and_no_figure(qapp, tmp_path):
    case = run(setup().with_scan(scan(1, 1), "questioned").with_scan(scan(1, 1), "known"))
    text = words(report(tmp_path / "r.pdf", case))
    assert "One is a copy or tracing of the other" in text and case.runs[0].finding.reasons[0] in text
    assert "One laid over the other" in text and "unsuitable" not in text.lower()
    assert not any(
        word in text for word in ("log10 of the ratio", "writer's threshold", "Forms that the program paired")
    )


def test_long_notes_run_over_sheets_and_lose_no_word(qapp, tmp_path):
    notes = " ".join(f"w{number}." for number in range(2500)) + " " + "x" * 400 + " \U000f0000"
    case = pair().with_wipe("questioned", 1).with_details(notes=notes)
    found = words(report(tmp_path / "r.pdf", case))
    assert set(notes.split()[:2500]) <= set(found.split()) and "x" * 400 in found.replace(" ", "")
    assert "[U+F0000]" in found


def test_a_hidden_or_stale_finding_is_not_reported(tmp_path):
    with pytest.raises(InputError, match="hidden until an opinion"):
        report(tmp_path / "r.json", pair().with_blind(True))
    with pytest.raises(InputError, match="has changed"):
        write_report(tmp_path / "r.json", pair().with_wipe("known", 20), findings_of(pair(), READER))
    assert not list(tmp_path.iterdir())


def test_a_report_never_replaces_one_of_the_case_s_scans(tmp_path):
    original = written(tmp_path / "scan.pdf", 1, 1)
    with pytest.raises(InputError, match="never overwritten"):
        report(original, pair())
    assert original.read_bytes() == scan(1, 1).data


def test_compare_writes_the_report_with_no_display(tmp_path):
    scans = [written(tmp_path / f"{seed}.png", 1, seed) for seed in (1, 2)]
    bare = {name: value for name, value in os.environ.items() if "DISPLAY" not in name and "QT_" not in name}
    command = ["compare", *scans, "--calibration", SYNTHETIC, "--json", "--report", tmp_path / "r.pdf"]
    result = subprocess.run([sys.executable, "-m", "samehand_app", *command], capture_output=True, env=bare)
    assert result.returncode == 0, result.stderr
    assert json.loads(result.stdout)["statement"] in words(tmp_path / "r.pdf")
    assert all(f"Page {number} of" in sheet for number, sheet in enumerate(sheets(tmp_path / "r.pdf"), 1))
