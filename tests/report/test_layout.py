import pytest

from samehand_app.report.document import HEADING, Document, Picture, Table, Text, Together, abreast
from samehand_app.report.pdf import pdf_of
from tests.report.reading import sheets


def blank(height):
    return Picture(10, height, lambda painter: None)


def laid_out(*parts):
    return [page.replace(" ", "") for page in sheets(pdf_of(Document("Foot", "SameHand", "A4", parts)))]


@pytest.mark.parametrize("filled", range(2200, 2530, 40))
def test_a_heading_stays_with_its_table_and_a_block_stays_whole(qapp, filled):
    room = blank(filled)
    table = Table(("Name",), [("first",), ("second",), ("third",), ("fourth",)], [1])
    pages = laid_out(room, Text("Heading", HEADING), table)
    assert any("HeadingNamefirst" in page for page in pages) and " ".join(pages).count("first") == 1
    assert all(page.startswith(("Name", "Heading")) for page in pages[1:])
    assert any(
        "LeadNamefirstsecondthirdfourth" in page for page in laid_out(room, Together([Text("Lead"), table]))
    )


@pytest.mark.parametrize("filled", range(1900, 2060, 30))
def test_a_caption_stays_with_the_tallest_picture_of_its_row(qapp, filled):
    cells = [[blank(height), Text(name)] for height, name in ((500, "tall"), (100, "low"))]
    assert any("tall" in page and "low" in page for page in laid_out(blank(filled), *abreast(cells, 2)))


def test_a_picture_is_painted_once_and_its_failure_is_not_lost(qapp):
    painted = []
    pictures = [Picture(100, 900, lambda painter, n=n: painted.append(n)) for n in range(7)]
    assert len(laid_out(*pictures)) == 4 and painted == list(range(7))
    with pytest.raises(ZeroDivisionError):
        laid_out(Picture(10, 10, lambda painter: 1 / 0))
