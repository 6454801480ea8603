"""The examiner's own work on the open case: how pages are viewed, and the observations and charts."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QObject, QPointF, Signal

from samehand.cases import observations
from samehand.cases.bench_records import Adjustments, Observation, Shape
from samehand.cases.case import Case
from samehand.cases.charts import with_charted
from samehand.cases.like_forms import Form, clips_of
from samehand.cases.records import Id
from samehand.errors import InputError
from samehand_app.presentation.observation_words import observation_name
from samehand_app.window.controllers.state import CaseState
from samehand_app.window.pages.drawn_page import DrawnPage


class Bench(QObject):
    changed = Signal()
    """The chosen observation, or the adjustments."""
    added = Signal()
    name_wanted = Signal(object)
    """With what to call once the examiner at work has been named."""
    forms_wanted = Signal(object, object)
    """With a `CasePage`, and the point or `Box` on it whose like forms are wanted."""

    def __init__(self, state: CaseState) -> None:
        super().__init__(state)
        self.state = state
        self.chart: Id = 0
        """The chart that is being worked on."""
        self._chosen: Id = 0
        self._adjustments: dict[tuple[str, int], Adjustments] = {}
        state.opened.connect(self._forget)

    @property
    def chosen(self) -> Observation | None:
        return next((each for each in self.state.observations if each.id == self._chosen), None)

    def choose(self, observation_id: Id) -> None:
        if observation_id != self._chosen:
            self._chosen = observation_id
            self.changed.emit()

    def adjustments(self, image: tuple[str, int]) -> Adjustments:
        return self._adjustments.get(image, observations.UNADJUSTED)

    def adjust(self, images: Sequence[tuple[str, int]], adjustments: Adjustments) -> None:
        self._adjustments |= dict.fromkeys(images, adjustments)
        self.changed.emit()

    def change(self, text: str, step: Callable[[Case], Case], *, continues: bool = False) -> None:
        """A step that can be undone, under the name of the examiner at work, who may be asked for it."""

        def attempt() -> None:
            try:
                self.state.change(text, step(self.state.case), continues=continues)
            except InputError as error:
                self.state.refused.emit(str(error))

        if self.state.knows_examiner:
            attempt()
        else:
            self.name_wanted.emit(attempt)

    def add(self, drawn: DrawnPage, shape: Shape, points: Sequence[QPointF], text: str = "") -> None:
        def make(case: Case) -> Observation:
            words = str(observations.next_number(case, drawn.source.id)) if shape == "number" else text
            return _made(case, drawn, shape, points, words, self.adjustments(drawn.source.image))

        self._keep(shape, make)

    def superimpose(self, *layers: tuple[DrawnPage, Sequence[QPointF]]) -> None:
        """The lower page and the upper, each with its corners. A negative is kept as shown: dark on light."""

        def make(case: Case) -> Observation:
            clips = (
                _made(case, drawn, "clip", corners, "", Adjustments(inverted=drawn.negative))
                for drawn, corners in layers
            )
            return observations.superimposition_of(*clips)

        self._keep("superimposition", make)

    def move(self, observation: Observation, drawn: DrawnPage, points: Sequence[QPointF]) -> None:
        def step(case: Case) -> Case:
            if observation.upper:
                raise InputError("A superimposition cannot be moved: remove it, and keep another")
            made, self._chosen = _made(case, drawn, observation.shape, points), observation.id
            return observations.with_changed(case, observation.id, points=made.points, geometry=made.geometry)

        self.change(f"Move {observation.shape}", step)

    def describe(self, **changes: Any) -> None:
        """Change the chosen observation's `text`, `bearing` or `note`. Typing on is one step."""
        if chosen := self.chosen:
            text = f"Describe {chosen.shape} {self.state.case.observations.index(chosen) + 1}"
            self.change(
                text, lambda case: observations.with_changed(case, chosen.id, **changes), continues=True
            )

    def remove(self) -> None:
        if chosen := self.chosen:
            self.change(
                f"Remove {chosen.shape}", lambda case: observations.without_observations(case, chosen.id)
            )

    def add_to_chart(self, feature: str, clips: Sequence[Observation]) -> None:
        """The clips may be new ones. They go to the chart that is being worked on, if that is one's own."""
        self._add_to_chart(feature, lambda _: clips)

    def chart_forms(self, feature: str, forms: Sequence[Form]) -> None:
        """Each becomes a clip, with the adjustments that its page is viewed with."""
        viewed = [(form, self.adjustments(form.page.image)) for form in forms]
        self._add_to_chart(feature, lambda case: clips_of(case, viewed, feature))

    def _add_to_chart(self, feature: str, clips: Callable[[Case], Sequence[Observation]]) -> None:
        def step(case: Case) -> Case:
            own = any(each.id == self.chart and self.state.is_at_work(each.author) for each in case.charts)
            charted = with_charted(case, feature, clips(case), self.chart * own)
            self.state.told.emit(f"Added to the chart's row “{feature}”.")
            return charted

        self.change("Add to the chart", step)

    def _keep(self, name: str, make: Callable[[Case], Observation]) -> None:
        def step(case: Case) -> Case:
            made = make(case)
            self._chosen = made.id
            self.state.told.emit(f"{observation_name(case, made)} is kept. Say under Marks what it shows.")
            self.added.emit()
            return observations.with_observations(case, made)

        self.change(f"Add {name}", step)

    def _forget(self) -> None:
        self.chart, self._chosen, self._adjustments = 0, 0, {}


def _made(
    case: Case,
    drawn: DrawnPage,
    shape: Shape,
    points: Sequence[QPointF],
    text: str = "",
    adjustments: Adjustments = observations.UNADJUSTED,
) -> Observation:
    centres = tuple((point.x() - 0.5, point.y() - 0.5) for point in points)
    return observations.observation_on(
        case, drawn.source.id, drawn.reading.page, shape, centres, text, adjustments
    )
