"""Court charts: making and changing them, and sorting their clips into columns."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from msgspec import structs

from samehand.cases.bench_records import Chart, ChartRow, Observation
from samehand.cases.case import Case
from samehand.cases.items import one_line, unused_name
from samehand.cases.observations import check_own, with_observations
from samehand.cases.records import Id, Role, new_id
from samehand.errors import InputError


class Column(NamedTuple):
    id: Id
    """Of its item or writer."""
    title: str
    role: Role


class ChartTable(NamedTuple):
    columns: list[Column]
    """Those that hold a clip: the questioned items first, in the case's order."""
    cells: list[list[list[Observation]]]
    """The clips of each row in each column."""


def with_new_chart(case: Case, title: str = "Comparison chart") -> Case:
    """The case with an empty chart by the examiner at work as its last."""
    if not (author := one_line(case.details.examiner)):
        raise InputError("A chart needs the examiner's name")
    title = unused_name(one_line(title), {chart.title for chart in case.charts})
    return replace(case, charts=(*case.charts, Chart(id=new_id(), title=title, author=author)))


def with_chart(case: Case, chart_id: Id, **changes: Any) -> Case:
    """Change a chart's `title`, `rows`, `columns` or `magnification`. Only its author may."""
    check_own(case, case.chart(chart_id).author)
    charts = (structs.replace(each, **changes) if each.id == chart_id else each for each in case.charts)
    return replace(case, charts=tuple(charts))


def without_chart(case: Case, chart_id: Id) -> Case:
    check_own(case, case.chart(chart_id).author)
    return replace(case, charts=tuple(each for each in case.charts if each.id != chart_id))


def with_row(case: Case, chart_id: Id, row_id: Id, **changes: Any) -> Case:
    """Change a row's `feature`, `note` or `clips`."""
    rows = (structs.replace(row, **changes) if row.id == row_id else row for row in case.chart(chart_id).rows)
    return with_chart(case, chart_id, rows=tuple(rows))


def with_charted(case: Case, feature: str, clips: Iterable[Observation], chart_id: Id = 0) -> Case:
    """Put clips into the row of this feature. The clips, the row and the chart are added where they are new.

    With no `chart_id`, it is the last chart of the examiner at work. To chart the hits of a search, make
    each a clip with `observation_on`, and pass them all.
    """
    if not (feature := one_line(feature)):
        raise InputError("A row of a chart needs the name of its feature")
    given, held = {clip.id: clip for clip in clips}, {each.id for each in case.observations}
    if any(clip.shape != "clip" for clip in given.values()):
        raise InputError("Only clips go into a chart; marks show in the clip that holds them")
    case = with_observations(case, *(clip for clip in given.values() if clip.id not in held))
    own = [chart.id for chart in case.charts if chart.author == one_line(case.details.examiner)]
    if not (chart_id or own):
        case = with_new_chart(case)
    chart = case.chart(chart_id or (own[-1] if own else case.charts[-1].id))
    if row := next((row for row in chart.rows if row.feature == feature), None):
        return with_row(case, chart.id, row.id, clips=tuple(dict.fromkeys((*row.clips, *given))))
    new = ChartRow(id=new_id(), feature=feature, clips=tuple(given))
    return with_chart(case, chart.id, rows=(*chart.rows, new))


def table_of(case: Case, chart: Chart) -> ChartTable:
    def column_of(clip: Observation) -> Id:
        item = case.item_of(clip.page)
        return item.writer if item.writer and chart.columns == "writers" else item.id

    columns = [Column(item.id, item.label, "questioned") for item in case.items_by(0)]
    for writer in case.writers:
        columns.append(Column(writer.id, writer.name, "known"))
        columns += [Column(i.id, f"{writer.name}: {i.label}", "known") for i in case.items_by(writer.id)]
    rows = [[case.observation(each) for each in row.clips] for row in chart.rows]
    filled = {column_of(clip) for row in rows for clip in row}
    columns = [column for column in columns if column.id in filled]
    return ChartTable(
        columns, [[[c for c in row if column_of(c) == col.id] for col in columns] for row in rows]
    )
