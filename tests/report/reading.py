"""Writing a report, and reading it back."""

import pypdfium2

from samehand.cases.report import findings_of
from samehand_app.report import write_report
from tests.casework import READER


def sheets(path):
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(path)]


def words(path):
    return " ".join(sheets(path))


def statement_of(path):
    pages = sheets(path)
    return " ".join(pages[: next(n for n, page in enumerate(pages) if page.startswith("Annex"))])


def report(path, case):
    write_report(path, case, findings_of(case, READER))
    return path
