"""From files to items of the case. A scan joins only once it has been read, so a bad one changes nothing."""

import itertools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from samehand.cases.calibrations import calibration_of
from samehand.cases.case import UNNAMED_WRITER, Case
from samehand.cases.items import CaseItem, items_of, one_line, unused_name
from samehand.cases.records import Role
from samehand.cases.store import is_case
from samehand.errors import InputError
from samehand.progress import Progress
from samehand.scans.folders import scans_at
from samehand.scans.read import read_scan
from samehand.scans.values import Scan
from samehand_app.window import dialogs, settings
from samehand_app.window.controllers.new_case import with_new_case
from samehand_app.window.controllers.results import Results
from samehand_app.window.dialogs.page_picker import PagePicker

_batches = itertools.count()
Found = Scan | Path | list[Path]
"""What a path held: a scan, a case, or a folder's scans."""


@dataclass(frozen=True, eq=False)
class _Owner:
    """The writer of some files. One who is `new` is pooled with no namesake in the case."""

    name: str
    new: bool = True


@dataclass(frozen=True)
class _Arrival:
    path: Path
    owner: _Owner | None
    """None for a questioned file."""
    guessed: bool = False
    """Whether it is questioned only because it came first."""
    all_pages: bool = False

    @property
    def role(self) -> Role:
        return "known" if self.owner else "questioned"


@dataclass(frozen=True)
class _Batch:
    """Files that came together. They are read one by one, and each role's join the case in one step."""

    topic: str
    waiting: tuple[_Arrival, ...]
    arrived: tuple[tuple[_Owner | None, CaseItem], ...] = ()
    done: int = 0


class Intake:
    def __init__(self, window: QWidget, results: Results, open_case: Callable[[Path], None]) -> None:
        self._window, self._results, self._open_case = window, results, open_case
        self._state, self._worker = results.state, results.worker

    def choose(self, role: Role) -> None:
        title = "Open questioned writings" if role == "questioned" else "Open known samples"
        dialogs.choose_files(self._window, title, dialogs.SCANS, partial(self.add, role=role))

    def choose_writer(self) -> None:
        def add(paths: Sequence[Path]) -> None:
            owner = _Owner(UNNAMED_WRITER)
            self._start(_Arrival(path, owner) for path in paths)

        dialogs.choose_files(self._window, "Open another writer's samples", dialogs.SCANS, add)

    def choose_folder(self) -> None:
        title = "Open a folder with a folder for each writer"
        dialogs.choose_folder(self._window, title, lambda folder: self.add([folder], "known"))

    def add(self, paths: Sequence[Path], role: Role | None = None) -> None:
        """Known files go to the writer on show, and a folder makes writers of its own.

        Without a role, the first file is questioned if the case has none such, and the rest are known.
        """
        state = self._state
        vacant = role is None and (state.example or not state.case.items_by(0))
        owner = _Owner(UNNAMED_WRITER if state.example else state.writer_name, new=False)
        self._start(
            _Arrival(path, None, guessed=True)
            if vacant and not index
            else _Arrival(path, None if role == "questioned" else owner)
            for index, path in enumerate(paths)
        )

    def _start(self, arrivals: Iterable[_Arrival]) -> None:
        self._next(_Batch(f"scans {next(_batches)}", tuple(arrivals)))

    def _next(self, batch: _Batch) -> None:
        if not batch.waiting:
            return
        path = batch.waiting[0].path

        def read(progress: Progress) -> Found:
            progress(f"Reading {path.name}", batch.done, batch.done + len(batch.waiting))
            return scans_at(path) if path.is_dir() else path if is_case(path) else read_scan(path)

        self._worker.submit(batch.topic, read, partial(self._read, batch), partial(self._refused, batch))

    def _read(self, batch: _Batch, found: Found) -> None:
        arrival = batch.waiting[0]
        if isinstance(found, list):
            self._unfold(batch, found)
        elif isinstance(found, Path):
            self._open_case(found)
        elif found.pages == 1 or arrival.all_pages:
            self._read_pages(batch, items_of(found, arrival.role))
        else:
            picker = PagePicker(self._window, found, arrival.role, self._worker)
            picker.accepted.connect(
                lambda: self._read_pages(batch, items_of(found, arrival.role, picker.numbers))
            )
            picker.rejected.connect(lambda: self._advance(batch))
            dialogs.show(picker)

    def _unfold(self, batch: _Batch, scans: list[Path]) -> None:
        """A folder of scans is one writer, and a folder of folders has a writer in each."""
        folder, *rest = batch.waiting
        parts = [path.relative_to(folder.path).parts for path in scans]

        def take(arrivals: Iterable[_Arrival]) -> None:
            self._next(replace(batch, waiting=(*arrivals, *rest)))

        def as_one() -> None:
            owner = _Owner(folder.path.absolute().name)
            take(_Arrival(path, owner) for path in scans)

        def as_several() -> None:
            names = [each[0] if each[1:] else path.stem for path, each in zip(scans, parts, strict=True)]
            owners = {name: _Owner(name) for name in names}
            take(
                _Arrival(path, owners[name], all_pages=True) for path, name in zip(scans, names, strict=True)
            )

        nested = [len(each) > 1 for each in parts]
        if folder.owner is None and not (folder.guessed and any(nested)):
            take(_Arrival(path, None) for path in scans)
        elif all(nested):
            as_several()
        elif not any(nested):
            as_one()
        else:
            answers: dialogs.Answers = {
                "A writer for &each": as_several,
                "&One writer": as_one,
                "Cancel": partial(self._advance, batch),
            }
            question = f"“{folder.path.name}” holds both folders and loose scans. Whose are they?"
            dialogs.ask(self._window, question, "Each folder and each loose scan can be a writer.", answers)

    def _read_pages(self, batch: _Batch, items: Sequence[CaseItem]) -> None:
        """Of many pages only the measurements stay in memory, so they are measured now and not read twice."""
        case, reader, arrival = self._state.case, self._results.reader, batch.waiting[0]
        pages = [page for item in items for page in item.pages]
        many = len(pages) + batch.done + len(batch.waiting) > 3

        def job(progress: Progress) -> None:
            if many and (method := _measured_by(case)):
                onward = progress if len(pages) > 1 else lambda *_: None
                for error in reader.measure_all([item.pages for item in items], method, onward).values():
                    raise error
            else:
                for page in pages:
                    reader.reading(page)

        def done(_: None) -> None:
            if not arrival.all_pages:
                settings.remember_file(arrival.path)
            self._advance(batch, items)

        self._worker.submit(batch.topic, job, done, partial(self._refused, batch))

    def _refused(self, batch: _Batch, message: str) -> None:
        self._advance(batch)
        arrival = batch.waiting[0]
        self._state.refused.emit(
            f"{arrival.owner.name}: {message}" if arrival.all_pages and arrival.owner else message
        )

    def _advance(self, batch: _Batch, items: Sequence[CaseItem] = ()) -> None:
        def begin(case: Case) -> None:
            self._state.open(case)
            self._advance(batch, items)

        if items and self._state.example:
            with_new_case(self._window, begin)
            return
        arrival, *waiting = batch.waiting
        arrived = (*batch.arrived, *((arrival.owner, item) for item in items))
        if arrived and not (waiting and waiting[0].role == arrival.role and not waiting[0].guessed):
            self._join(arrived, arrival.role)
            arrived = ()
        self._next(_Batch(batch.topic, tuple(waiting), arrived, batch.done + 1))

    def _join(self, arrived: Sequence[tuple[_Owner | None, CaseItem]], role: Role) -> None:
        case = before = self._state.case
        for owner, group in itertools.groupby(arrived, lambda each: each[0]):
            items = [item for _, item in group]
            case = case.with_items(items, _name_in(case, owner, items) if owner else None)
        for writer in before.writers:
            if case.items_by(writer.id) != before.items_by(writer.id):
                case = case.with_wipe("known", None, question=case.question(against=writer.id))
        if case == before:
            self._state.told.emit(f"That is among the {role} items already.")
        else:
            self._state.change(f"Open {role} scan", case)


def _name_in(case: Case, owner: _Owner, items: Sequence[CaseItem]) -> str:
    """A folder that was dropped before goes to its writer again, who is known by a page that they share."""
    name, images = one_line(owner.name) or UNNAMED_WRITER, {item.pages[0].image for item in items}
    namesakes = (item for writer in case.writers if writer.name == name for item in case.items_by(writer.id))
    if not owner.new or any(item.pages[0].image in images for item in namesakes):
        return name
    return unused_name(name, {writer.name for writer in case.writers})


def _measured_by(case: Case) -> str | None:
    try:
        return calibration_of(case).measured_by
    except InputError:
        return None  # What is wrong with the calibration shows in place of the finding.
