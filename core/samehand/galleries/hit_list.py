"""A case's questioned writing against a saved gallery, with the pictures that a hit list shows."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from samehand.arrays import Pixels
from samehand.cases.calibrations import calibration_of
from samehand.cases.case import Case
from samehand.cases.examine import examine
from samehand.cases.page_images import thumbnail
from samehand.cases.reader import Reader
from samehand.cases.records import Wipe
from samehand.errors import InputError
from samehand.evidence.described import describe_questioned
from samehand.galleries.profiles import Trouble, index_of
from samehand.galleries.search import Hit, Index, caution, search
from samehand.galleries.store import Gallery
from samehand.progress import Progress, silent

LENGTH = 20
"""Brink's hit lists hold ten; twice that shows how fast the likeness falls away."""


@dataclass(frozen=True, eq=False)
class HitList:
    gallery: Gallery
    questioned: Case
    characters: float
    picture: Pixels = field(repr=False)
    hits: Sequence[Hit]
    thumbnails: Sequence[bytes] = field(repr=False)
    """A PNG for each hit."""
    caution: str
    index: Index
    state: object
    """Equal for as long as `index` holds for the gallery."""

    def case_for(self, hit: Hit) -> Case:
        """The questioned pages against a hit's samples, with a note of how the writer was found."""
        pages = (*self.questioned.pages, *self.gallery.pages(hit.writer))
        notes = (
            f"The known writer was found by searching the {len(self.index.writers):,} writers of "
            f"{self.gallery.path.name}, and ranked {hit.rank}. "
            "The best of many is weaker evidence than one comparison."
        )
        numbered = tuple(replace(page, id=key) for key, page in enumerate(pages, 1))
        case = replace(self.questioned, pages=numbered, seen=set())
        return case.with_details(writer=hit.writer, notes=notes)


def hit_list(
    gallery: Gallery,
    case: Case,
    reader: Reader,
    trouble: Trouble,
    earlier: HitList | None = None,
    progress: Progress = silent,
) -> HitList:
    """Search with the case's edits, wipe and settings. An earlier list saves loading the gallery again."""
    if case.hidden:
        raise InputError(
            "This case hides its findings until an opinion is recorded, and a search would show them"
        )
    setup = Case(settings=case.settings, calibration=case.calibration).with_settings(known=Wipe())
    questioned = replace(setup, pages=case.used("questioned")).with_details(examiner=case.details.examiner)
    inks = examine(questioned, reader, progress).inks("questioned")
    if not any(ink.lines for ink in inks):
        raise InputError("No handwriting was found in the questioned scan, so there is nothing to search for")
    state = _state(gallery, setup)
    if earlier and earlier.state == state:
        index = replace(earlier.index, setup=setup)
    else:
        index = index_of(gallery, setup, trouble, progress)
        state = state if len(index.writers) == len(gallery.writers()) else None
    writing = describe_questioned(inks, calibration_of(setup))
    hits = search(writing, index, LENGTH)
    return HitList(
        gallery=gallery,
        questioned=questioned,
        characters=writing.side.characters,
        picture=thumbnail(max(inks, key=lambda ink: ink.area)),
        hits=hits,
        thumbnails=[next((each.thumbnail for each in gallery.samples(hit.writer)), b"") for hit in hits],
        caution=caution(index, writing.side.characters),
        index=index,
        state=state,
    )


def _state(gallery: Gallery, setup: Case) -> object:
    return gallery.path, gallery.digest(), calibration_of(setup).sha256
