"""The gallery's window. Everything that touches its file runs in the window's own worker."""

from collections.abc import Callable, Mapping, Sequence
from html import escape
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QCloseEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QSplitter, QVBoxLayout, QWidget

from samehand.cases.case import Case
from samehand.cases.items import writer_name
from samehand.cases.reader import Reader
from samehand.galleries.hit_list import FoundWriter, HitList, hit_list
from samehand.galleries.indexing import Trouble
from samehand.galleries.measuring import Source, enrol
from samehand.galleries.store import SUFFIX, Gallery
from samehand.measurement.values import Kind
from samehand.progress import Progress
from samehand.scans.folders import writers_in
from samehand.scans.read import read_scan
from samehand_app.report.tables import write_hit_list
from samehand_app.window import dialogs, settings
from samehand_app.window.controllers.state import CaseState
from samehand_app.window.controllers.worker import Worker
from samehand_app.window.gallery.enrol import EnrolDialog
from samehand_app.window.gallery.hits import HitsPanel
from samehand_app.window.gallery.writers import WritersPanel
from samehand_app.window.widgets import theme

KIND = "SameHand gallery"
TROUBLES_SHOWN = 4
Change = Callable[[Gallery, Trouble, Progress], object]


class GalleryWindow(QWidget):
    def __init__(self, parent: QWidget, state: CaseState) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Gallery")
        self.resize(1120, 720)
        self.gallery: Gallery | None = None
        self._state = state
        self._reader = Reader(readings=0)
        self.worker = Worker(self)
        self.title = theme.label("No gallery is open", "title")
        self.notice = theme.label(
            "A gallery holds known writers to search among. Make one, or open one.", "notice"
        )
        self.writers, self.hits = WritersPanel(), HitsPanel()
        self.new = dialogs.button("New gallery…", self._choose_new)
        self.open = dialogs.button("Open…", self._choose_saved)
        self.step, self.bar = theme.label(style="muted", wrap=False), QProgressBar(textVisible=False)
        self.cancel = dialogs.button("Cancel", self._cancel)
        self._lay_out()
        self._connect()
        parent.installEventFilter(self)
        self._enable()

    def _lay_out(self) -> None:
        top, sides = QHBoxLayout(), QSplitter(childrenCollapsible=False)
        self.bar.setFixedSize(160, 8)
        top.addWidget(self.title, 1)
        for widget in (self.step, self.bar, self.cancel, self.new, self.open):
            top.addWidget(widget)
        sides.addWidget(self.writers)
        sides.addWidget(self.hits)
        sides.setSizes([380, 740])
        sides.setStretchFactor(1, 1)
        layout = QVBoxLayout(self)
        layout.setSpacing(10)
        layout.addLayout(top)
        layout.addWidget(self.notice)
        layout.addWidget(sides, 1)

    def _connect(self) -> None:
        self.worker.changed.connect(self._enable)
        self.worker.progressed.connect(self._show_progress)
        self.worker.failed.connect(self._tell)
        self.writers.selected.connect(self._show_samples)
        self.writers.enrol_wanted.connect(lambda: dialogs.show(EnrolDialog(self, self._state, self.enrol)))
        self.writers.folder_wanted.connect(
            lambda: dialogs.choose_folder(self, "Enrol a folder", self.enrol_folder)
        )
        self.writers.samples_wanted.connect(self._choose_samples)
        self.writers.writer_unwanted.connect(lambda: self._ask_to_remove(whole=True))
        self.writers.sample_unwanted.connect(lambda: self._ask_to_remove(whole=False))
        self.hits.search_wanted.connect(self.search)
        self.hits.scan_wanted.connect(
            lambda: dialogs.choose_file(self, "Questioned scan", dialogs.SCANS, self.search)
        )
        self.hits.hit_wanted.connect(self._open_hit)
        self.hits.export_wanted.connect(self._export)
        self.writers.kind_chosen.connect(self._set_kind)
        QShortcut(QKeySequence.StandardKey.Close, self, self.close)

    def open_gallery(self, path: Path) -> None:
        self._load(lambda: Gallery.open(path))

    def create_gallery(self, path: Path) -> None:
        self._load(lambda: Gallery.create(path))

    def enrol(self, name: str, sources: Sequence[Source]) -> None:
        self._enrol(lambda: {name: sources}, writer_name(name))

    def enrol_folder(self, folder: Path) -> None:
        self._enrol(lambda: writers_in(folder), None)

    def search(self, scan: Path | None = None) -> None:
        """Search for a scan, or else for the questioned item on show."""
        gallery, case, reader, earlier = self.gallery, self._state.case, self._reader, self.hits.found
        if gallery is None:
            return
        if scan is None and not self._state.comparison.questioned.items:
            self._tell("The open case has no questioned item in use. Open one there, or search for a scan.")
            return

        item = self._state.question.questioned

        def job(progress: Progress) -> tuple[HitList, list[str]]:
            troubles: list[str] = []
            asked = case
            if scan:
                asked = Case(settings=case.settings, calibration=case.calibration)
                asked = asked.with_scan(read_scan(scan), "questioned")
            return hit_list(gallery, asked, reader, troubles.append, earlier, progress, item), troubles

        def done(result: tuple[HitList, list[str]]) -> None:
            self.hits.set_hits(result[0])
            self._tell(*result[1])

        self.hits.set_hits(None)
        self.worker.submit("search", job, done)

    def _enrol(self, find: Callable[[], Mapping[str, Sequence[Source]]], select: str | None) -> None:
        case = self._state.case
        setup = Case(settings=case.settings, calibration=case.calibration)
        self._change(
            lambda gallery, trouble, progress: enrol(gallery, find(), setup, trouble, progress), select
        )

    def _load(self, make: Callable[[], Gallery]) -> None:
        def done(gallery: Gallery) -> None:
            self.gallery = gallery
            self.title.setText(gallery.path.stem)
            settings.settings().setValue("gallery", str(gallery.path.absolute()))
            self.hits.set_hits(None)
            self._refresh(None)

        self.worker.cancel("search")
        self.worker.submit("change", lambda progress: make(), done)

    def _change(self, change: Change, select: str | None) -> None:
        if (gallery := self.gallery) is None:
            return

        def job(progress: Progress) -> list[str]:
            troubles: list[str] = []
            change(gallery, troubles.append, progress)
            return troubles

        self.hits.set_hits(None)
        self.worker.cancel("search")
        self.worker.submit(
            "change",
            job,
            lambda troubles: self._refresh(select, *troubles),
            lambda message: self._refresh(select, message),
        )

    def _refresh(self, select: str | None, *messages: str) -> None:
        self._tell(*messages)
        if gallery := self.gallery:
            self.worker.submit(
                "writers",
                lambda _: gallery.writers(),
                lambda writers: self.writers.set_writers(writers, select),
            )

    def _cancel(self) -> None:
        changing = "change" in self.worker.topics
        self.worker.cancel(*self.worker.topics)
        self._refresh(
            self.writers.writer, *(["Stopped. The writers enrolled so far stay."] if changing else [])
        )

    def _show_samples(self) -> None:
        self.worker.cancel("samples")
        if (gallery := self.gallery) and (writer := self.writers.writer):
            self.worker.submit("samples", lambda _: gallery.samples(writer), self.writers.set_samples)

    def _open_hit(self) -> None:
        if (found := self.hits.found) and (hit := self.hits.hit):
            self.worker.submit("hit", lambda _: found.writer_of(hit), self._hand_over)

    def _hand_over(self, writer: FoundWriter) -> None:
        case, question = writer.added_to(self._state.case)
        self._state.change(f"Add {writer.name} from the gallery", case)
        self._state.ask(question)
        if main := self.parentWidget():
            main.raise_()
            main.activateWindow()

    def _export(self) -> None:
        if found := self.hits.found:

            def write(path: Path) -> None:
                self.worker.submit(
                    "export",
                    lambda _: write_hit_list(path, found),
                    lambda _: self._tell(f"Wrote {path}"),
                    vital=True,
                )

            dialogs.choose_new_file(self, "Export the hit list", "CSV", "hit list.csv", write)

    def _set_kind(self, kind: Kind | None) -> None:
        if sample := self.writers.sample:
            self._change(lambda gallery, *_: gallery.set_kind(sample.id, kind), self.writers.writer)

    def _choose_new(self) -> None:
        dialogs.choose_new_file(self, "New gallery", KIND, f"writers{SUFFIX}", self.create_gallery)

    def _choose_saved(self) -> None:
        dialogs.choose_file(self, "Open a gallery", f"{KIND} (*{SUFFIX});;All files (*)", self.open_gallery)

    def _choose_samples(self) -> None:
        if writer := self.writers.writer:
            dialogs.choose_files(self, "Add samples", dialogs.SCANS, lambda paths: self.enrol(writer, paths))

    def _ask_to_remove(self, whole: bool) -> None:
        writer, sample = self.writers.writer, None if whole else self.writers.sample
        if writer is None or not (whole or sample):
            return

        def remove() -> None:
            self._change(lambda gallery, *_: gallery.remove(writer, [sample.id] if sample else None), writer)

        what = f"{sample.file} from {writer}" if sample else f"{writer}, with every sample"
        detail = (
            "The gallery's copy is erased, and that cannot be undone. The original files are not touched."
        )
        dialogs.ask(self, f"Remove {what}?", detail, {"Remove": remove, "Keep": None})

    def _tell(self, *messages: str) -> None:
        more = [f"…and {len(messages) - TROUBLES_SHOWN} more"] if len(messages) > TROUBLES_SHOWN else []
        self.notice.setText("\n".join([*messages[:TROUBLES_SHOWN], *more]))
        self.notice.setToolTip("".join(f"<div>{escape(each)}</div>" for each in messages[TROUBLES_SHOWN:]))
        self.notice.setVisible(bool(messages))

    def _show_progress(self, topic: str, step: str, done: int, total: int) -> None:
        self.step.setText(f"{step[:60]}: {done:,} of {total:,}")
        self.bar.setRange(0, total)
        self.bar.setValue(done)

    def _enable(self) -> None:
        changing = "change" in self.worker.topics
        busy = changing or "search" in self.worker.topics
        for panel in (self.writers, self.hits):
            panel.setEnabled(self.gallery is not None and not changing)
        for button in (self.new, self.open):
            button.setEnabled(not changing)
        for widget in (self.step, self.bar, self.cancel):
            widget.setVisible(busy)
        if not busy:
            self.step.clear()
            self.bar.setRange(0, 0)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Close along with the main window, once that has really closed."""
        if event.type() == QEvent.Type.Hide and not event.spontaneous():
            self.close()
        return False

    def closeEvent(self, event: QCloseEvent) -> None:
        self.worker.close()
        super().closeEvent(event)
