"""What the examiner is shown of the evidence. A `sample` is a page's index in the side that was compared."""

from msgspec import Struct

from samehand.ink.description import Kind
from samehand.ink.values import Box, Polygon


class Region(Struct, frozen=True):
    """A few letters of one questioned line."""

    sample: int
    line: int
    box: Box
    weight: float
    """This ink's part of the score: above 0 it speaks for the known writer, below 0 against."""


class Form(Struct, frozen=True):
    """One letter or a few joined ones, where they stand on a page."""

    sample: int
    box: Box
    outline: Polygon


class Pair(Struct, frozen=True):
    """A questioned form beside the closest known form that spells the same."""

    key: str
    """Names the questioned form for as long as its ink is unchanged; a case stores its picks by it."""
    questioned: Form
    known: Form
    distance: float
    shared_by: int
    """How many background writers have a form that matches the questioned one: the fewer, the rarer."""
    rank: int
    """The known writer's place among the background writers, by shape alone and at equal amounts of text."""
    repeats: int
    """How often the form recurs on its own page."""


class Chart(Struct, frozen=True):
    pairs: tuple[Pair, ...]
    """The forms that have a match, rarest first."""
    differences: tuple[Pair, ...]
    """The forms whose letters the known samples have only in other shapes, strongest difference first."""
    writers: int
    """How many background writers there are; ranks run from 1 to one more than this."""
    sought: int = 0
    """How many questioned forms were looked for. Those whose letters were not found make no pair."""
    median_rank: int | None = None
    """Over all that were sought, so that no choice of pairs has a say in it."""


class Exhibit(Struct, frozen=True):
    """The part of a chart that goes into a report."""

    pairs: tuple[Pair, ...]
    differences: tuple[Pair, ...]
    writers: int
    picked: bool
    """Whether the examiner chose the pairs; if not, they are the program's suggestions."""
    statement: str
    """Says who chose the pairs and how many were left out. A report prints it with them."""
    lost: int
    """How many picks are no longer on the chart."""


class Trait(Struct, frozen=True):
    """One plain measurement. A value is None where there is too little ink to take it."""

    name: str
    unit: str
    questioned: float | None
    known: tuple[float | None, ...]
    """One value a sample."""
    population: tuple[float, ...]
    """One value a background writer, in rising order."""
    questioned_percentile: float | None
    known_mean: float | None
    known_percentile: float | None


class LineEvidence(Struct, frozen=True):
    """One questioned line by itself."""

    sample: int
    line: int
    box: Box
    characters: float
    traits: tuple[float | None, ...]
    """In the order of `Explanation.traits`."""
    score: float | None
    """This line alone against the known writer; None for a line too short to compare."""
    with_rest: float | None
    """This line against the other lines of the main hand, by the default method."""
    second_hand: bool
    """Whether it is one of some lines that compare as another writer's with the rest of their page."""
    kind: Kind = "text"


class Place(Struct, frozen=True):
    """A circle on the questioned page, where a signature leaves the range of the specimens."""

    x: float
    y: float
    radius: float


class Counterpart(Struct, frozen=True):
    """A specimen signature, or the known writing of which the questioned is a copy."""

    form: Form
    onto_questioned: tuple[float, ...]
    """The 3 x 3 homography, row by row, from its page's pixels to the questioned page's."""


class Superimposition(Struct, frozen=True):
    """A questioned signature with the specimens, or a copy with what it matches."""

    questioned: Form
    counterparts: tuple[Counterpart, ...]
    closest: int
    """The place of the one that is most like it."""
    copy: bool
    """Whether that one matches it stroke for stroke."""
    outside: tuple[Place, ...] = ()
    """The furthest outside first. About half of genuine signatures have some, so they are no evidence."""


class Explanation(Struct, frozen=True):
    regions: tuple[Region, ...]
    chart: Chart
    traits: tuple[Trait, ...]
    lines: tuple[LineEvidence, ...]
    notes: tuple[str, ...] = ()
    """What the examiner must know to read it: a second hand, an inferred resolution."""
    superimposition: Superimposition | None = None
