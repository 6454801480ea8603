"""A case's report as the bytes of a file."""

from collections.abc import Sequence

from samehand.cases.case import Case
from samehand.cases.reader import Reader
from samehand.cases.report import Report
from samehand.progress import Progress
from samehand_app.report.annex import annex
from samehand_app.report.document import CAPTION, Document, Part, Text
from samehand_app.report.fonts import start_qt
from samehand_app.report.kinds import REPORT_MAKER
from samehand_app.report.lab import Lab
from samehand_app.report.pdf import pdf_of
from samehand_app.report.statement import NAME, statement


def report_pdf(report: Report, case: Case, lab: Lab, reader: Reader, progress: Progress) -> bytes:
    start_qt()
    parts = [*statement(report, case, lab), *annex(report, case, reader, progress)]
    return pdf_of(_document(report, lab, parts), progress)


def statement_docx(report: Report, case: Case, lab: Lab) -> bytes:
    from samehand_app.report.word import docx_of

    annexed = Text("The annex is not in this file. It is part of the case's report as PDF.", CAPTION)
    return docx_of(_document(report, lab, [*statement(report, case, lab), annexed]))


def _document(report: Report, lab: Lab, parts: Sequence[Part]) -> Document:
    return Document(" · ".join(filter(None, (report.details.title, NAME))), REPORT_MAKER, lab.paper, parts)
