"""From files to pages of the case. A scan joins only once it has been read, so a bad one changes nothing."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from samehand.cases.case import Case
from samehand.cases.records import Role
from samehand.cases.store import is_case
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


@dataclass(frozen=True)
class _Batch:
    """Files that came together. They are read one by one, and join a side in one step."""

    topic: str
    waiting: tuple[tuple[Path, Role], ...]
    arrived: tuple[tuple[Scan, tuple[int, ...]], ...] = ()


class Intake:
    def __init__(self, window: QWidget, results: Results, open_case: Callable[[Path], None]) -> None:
        self._window, self._results, self._open_case = window, results, open_case
        self._state, self._worker = results.state, results.worker

    def choose(self, role: Role) -> None:
        title = "Open the questioned writing" if role == "questioned" else "Open known samples"
        dialogs.choose_files(self._window, title, dialogs.SCANS, partial(self.add, role=role))

    def add(self, paths: Sequence[Path], role: Role | None = None) -> None:
        """Without a role, the first file is questioned if the case has none such, and the rest are known."""
        vacant = self._state.example or not self._state.case.side("questioned")
        first: Role = role or ("questioned" if vacant else "known")
        waiting = tuple((path, (role or "known") if index else first) for index, path in enumerate(paths))
        self._next(_Batch(f"scans {next(_batches)}", waiting))

    def _next(self, batch: _Batch) -> None:
        if not batch.waiting:
            return
        path, reader = batch.waiting[0][0], self._results.reader

        def read(progress: Progress) -> Found:
            progress(f"Reading {path.name}", 0, len(batch.waiting))
            if path.is_dir():
                return scans_at(path)
            if is_case(path):
                return path
            scan = read_scan(path)
            if scan.pages == 1:
                reader.reading(Case().with_scan(scan, "known").pages[0])
            return scan

        self._worker.submit(batch.topic, read, partial(self._read, batch), partial(self._refused, batch))

    def _read(self, batch: _Batch, found: Found) -> None:
        (path, role), *rest = batch.waiting
        if isinstance(found, list):
            self._next(replace(batch, waiting=(*((each, role) for each in found), *rest)))
            return
        if isinstance(found, Path):
            self._open_case(found)
            return
        settings.remember_file(path)
        if found.pages == 1:
            self._advance(batch, (found, (1,)))
            return
        picker = PagePicker(self._window, found, role, self._worker)
        picker.accepted.connect(lambda: self._read_pages(batch, found, picker.numbers))
        picker.rejected.connect(lambda: self._advance(batch))
        dialogs.show(picker)

    def _read_pages(self, batch: _Batch, scan: Scan, numbers: tuple[int, ...]) -> None:
        reader = self._results.reader

        def job(progress: Progress) -> None:
            for done, page in enumerate(Case().with_scan(scan, "known", numbers).pages):
                progress(f"Reading {page.label}", done, len(numbers))
                reader.ink(page)

        self._worker.submit(
            batch.topic, job, lambda _: self._advance(batch, (scan, numbers)), partial(self._refused, batch)
        )

    def _refused(self, batch: _Batch, message: str) -> None:
        self._advance(batch)
        self._state.refused.emit(message)

    def _advance(self, batch: _Batch, *arrived: tuple[Scan, tuple[int, ...]]) -> None:
        def begin(case: Case) -> None:
            self._state.open(case)
            self._advance(batch, *arrived)

        if arrived and self._state.example:
            with_new_case(self._window, begin)
            return
        role = batch.waiting[0][1]
        batch = replace(batch, waiting=batch.waiting[1:], arrived=batch.arrived + arrived)
        if batch.arrived and not (batch.waiting and batch.waiting[0][1] == role):
            self._join(batch, role)
            batch = replace(batch, arrived=())
        self._next(batch)

    def _join(self, batch: _Batch, role: Role) -> None:
        case = before = self._state.case
        for scan, numbers in batch.arrived:
            case = case.with_scan(scan, role, numbers)
        brought = {(scan.sha256, number) for scan, numbers in batch.arrived for number in numbers}
        for page in case.side(role):
            if (page.scan.sha256, page.number) in brought:
                case = case if page.used else case.with_used(page.id, True)
            elif role == "questioned" and page.used:
                # Two documents in doubt need not be by one hand, so they are never pooled unasked.
                case = case.with_used(page.id, False)
                self._state.told.emit(
                    "The earlier questioned page is switched out. Tick it to use both as one writing."
                )
        if case == before:
            self._state.told.emit(f"That is among the {role} pages already.")
        else:
            self._state.change(f"Open {role} scan", case.with_wipe(role, None))
