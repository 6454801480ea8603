"""A gallery's writers, and the samples of the one selected."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QSize, QSortFilterProxyModel, QStringListModel, Qt, Signal
from PySide6.QtWidgets import (
    QComboBox,
    QLineEdit,
    QListView,
    QListWidget,
    QListWidgetItem,
    QVBoxLayout,
    QWidget,
)

from samehand.galleries.store import Sample
from samehand.measurement.values import KINDS
from samehand_app.presentation.case_words import kind_in_words
from samehand_app.presentation.wording import counted
from samehand_app.window import dialogs
from samehand_app.window.gallery.hits import icon_of
from samehand_app.window.widgets import theme
from samehand_app.window.widgets.layouts import row

SAMPLE_SIZE = QSize(176, 44)
_CHOICES = (None, *KINDS)


class WritersPanel(QWidget):
    selected = Signal()
    enrol_wanted = Signal()
    folder_wanted = Signal()
    samples_wanted = Signal()
    writer_unwanted = Signal()
    sample_unwanted = Signal()
    kind_chosen = Signal(object)
    """For the selected sample; None for the recognised kind."""

    def __init__(self) -> None:
        super().__init__()
        self._names = QStringListModel(self)
        self._matching = QSortFilterProxyModel(self)
        self._matching.setSourceModel(self._names)
        self._matching.setFilterCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.filter = QLineEdit(placeholderText="Find a writer", clearButtonEnabled=True)
        self.filter.textChanged.connect(self._matching.setFilterFixedString)
        self.writers = QListView(uniformItemSizes=True, layoutMode=QListView.LayoutMode.Batched)
        self.writers.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.writers.setModel(self._matching)
        self.writers.selectionModel().currentChanged.connect(self._select)
        self.samples = QListWidget()
        self.samples.setIconSize(SAMPLE_SIZE)
        self.samples.setSpacing(2)
        self.samples.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.samples.currentRowChanged.connect(self._enable)
        for widget, name in (
            (self.filter, "Find a writer"),
            (self.writers, "Writers"),
            (self.samples, "Samples"),
        ):
            widget.setAccessibleName(name)

        self.enrol = dialogs.button("Enrol a writer…", self.enrol_wanted.emit)
        self.enrol_folder = dialogs.button("Enrol a folder…", self.folder_wanted.emit)
        self.enrol_folder.setToolTip(
            "Each subfolder is a writer; a loose scan is a writer named after its file"
        )
        self.remove_writer = dialogs.button("Remove…", self.writer_unwanted.emit)
        self.add_samples = dialogs.button("Add samples…", self.samples_wanted.emit)
        self.remove_sample = dialogs.button("Remove sample…", self.sample_unwanted.emit)
        self.kind = QComboBox()
        self.kind.setAccessibleName("Kind of the selected sample")
        self.kind.addItems(["As recognised", *(kind.capitalize() for kind in KINDS)])
        self.kind.activated.connect(lambda index: self.kind_chosen.emit(_CHOICES[index]))
        self.count = theme.label("Writers", "heading")

        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 12, 0)
        layout.addWidget(self.count)
        layout.addWidget(self.filter)
        layout.addWidget(self.writers, 3)
        layout.addLayout(row(self.enrol, self.enrol_folder, self.remove_writer, None))
        layout.addSpacing(8)
        layout.addWidget(theme.label("Samples of the selected writer", "heading"))
        layout.addWidget(self.samples, 2)
        layout.addLayout(row(self.add_samples, self.remove_sample, self.kind, None))
        self._enable()

    @property
    def writer(self) -> str | None:
        name: str | None = self.writers.currentIndex().data()
        return name

    @property
    def sample(self) -> Sample | None:
        row = self.samples.currentRow()
        return self._samples[row] if row >= 0 else None

    def set_writers(self, writers: Mapping[str, int], select: str | None) -> None:
        names = list(writers)
        self._names.setStringList(names)
        self.count.setText(f"{counted(len(names), 'writer')}, {counted(sum(writers.values()), 'sample')}")
        if select and self.filter.text().lower() not in select.lower():
            self.filter.clear()
        row = names.index(select) if select and select in writers else 0
        self.writers.setCurrentIndex(self._matching.mapFromSource(self._names.index(row)))
        self._select()

    def set_samples(self, samples: Sequence[Sample]) -> None:
        self.samples.clear()
        self._samples = samples
        for sample in samples:
            words = f"{sample.file}\u2028page {sample.page}, {counted(sample.characters, 'character')}"
            words += f"\u2028{kind_in_words(sample.recognised_kind, sample.script, sample.chosen_kind)}"
            self.samples.addItem(QListWidgetItem(icon_of(sample.thumbnail), words))
        self._enable()

    def _select(self) -> None:
        self.set_samples(())
        self.selected.emit()

    def _enable(self) -> None:
        self.remove_writer.setEnabled(self.writer is not None)
        self.add_samples.setEnabled(self.writer is not None)
        self.remove_sample.setEnabled(self.samples.currentRow() >= 0)
        self.kind.setEnabled(self.sample is not None)
        self.kind.setCurrentIndex(_CHOICES.index(self.sample.chosen_kind if self.sample else None))
