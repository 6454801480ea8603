import docx
from PIL import Image

from samehand_app.report.lab import NINE_STEPS, read_lab
from tests.report.reading import statement_of


def test_set_up_the_lab_and_sign_a_statement(examiner, scans, tmp_path):
    Image.new("RGB", (200, 80), "navy").save(tmp_path / "logo.png")
    examiner.choose("File", "Lab settings")
    form = examiner.dialog()
    examiner.type(form.name, "Lab 2")
    form.use_logo(tmp_path / "logo.png")
    form.show_scale(NINE_STEPS)
    form.steps.item(1, 0).setText("identification")
    examiner.click("Save")
    assert "a conclusion of its own" in form.problem.text() and read_lab().name == ""
    form.steps.item(1, 0).setText("All but certain")
    examiner.click("Save")

    examiner.compare(scans[0], scans[1])
    examiner.choose("Edit", "Client, request and receipt")
    examiner.type(examiner.dialog().fields["client"], "County Police")
    examiner.click("Apply")
    examiner.choose("Edit", "Record my opinion")
    assert examiner.dialog().conclusion.itemText(1) == "All but certain"
    examiner.type(examiner.dialog().qualifications, "MSc")
    examiner.record("All but certain")
    for export in "Export report as PDF", "Export statement as DOCX":
        examiner.choose("File", export)
        examiner.name_file(tmp_path / "report")

    word = " ".join(docx.Document(tmp_path / "report.docx").element.xpath("//w:t/text()"))
    for text in statement_of(tmp_path / "report.pdf"), word:
        assert all(
            each in text for each in ("Lab 2", "County Police", "All but certain", "Elimination", "MSc")
        )
    assert [each.file for each in examiner.case.reports] == ["report.pdf", "report.docx"]

    examiner.choose("Edit", "Record my opinion")
    assert examiner.dialog().qualifications.text() == "MSc"
    examiner.type(examiner.dialog().examiner, "Examiner B")
    assert examiner.dialog().qualifications.text() == ""
    examiner.click("Cancel")
