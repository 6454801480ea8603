"""Under a page: how much text it holds, and how much of its side to keep."""

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent, QValidator
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QSizePolicy, QSlider, QSpinBox, QWidget

from samehand.cases.records import Role
from samehand.ink.values import Ink
from samehand_app.presentation import wording
from samehand_app.window.controllers.corrections import Corrections
from samehand_app.window.controllers.results import Results
from samehand_app.window.widgets import theme

_MOST_CHARACTERS = 99_999
_LARGEST_SEED = 9_999


class Amounts(QWidget):
    def __init__(self, results: Results, corrections: Corrections, role: Role) -> None:
        super().__init__()
        self._results, self._corrections, self._role = results, corrections, role
        self._facts: list[str] = []
        self.summary = theme.label(style="muted")
        self.true_count = _number(f"True count of the {role} page", "estimated", _MOST_CHARACTERS)
        self.true_count.setToolTip("The letters and digits in this page's ink, if you have counted them")
        self.keep = _number(f"Characters to keep of the {role} writing", "all", _MOST_CHARACTERS)
        self.keep.setToolTip("Wipe ink until about this many characters remain")
        self.seed = _number(f"Seed of the {role} wipe", "", _LARGEST_SEED)
        self.seed.setPrefix("seed ")
        self.seed.setToolTip("Another seed wipes other lines")
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName(self.keep.accessibleName())
        self.slider.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.slider.setMinimumWidth(40)
        self._lay_out()
        self.true_count.valueChanged.connect(self._count_typed)
        self.keep.valueChanged.connect(self._wipe)
        self.seed.valueChanged.connect(self._reseed)
        self.slider.valueChanged.connect(self._slid)
        results.changed.connect(self._refresh)

    def _lay_out(self) -> None:
        wipe = QHBoxLayout()
        wipe.addWidget(self.slider, 1)
        wipe.addWidget(self.seed)
        grid = QGridLayout(self)
        grid.setContentsMargins(10, 6, 10, 6)
        grid.setVerticalSpacing(4)
        for row, (name, box) in enumerate((("Characters", self.true_count), ("Keep", self.keep))):
            grid.addWidget(theme.label(name, wrap=False), row, 0)
            grid.addWidget(box, row, 1)
        grid.addWidget(self.summary, 0, 2)
        grid.addLayout(wipe, 1, 2)
        grid.setColumnStretch(2, 1)
        self.summary.setWordWrap(False)
        self.summary.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def _refresh(self) -> None:
        side, drawn = self._results.state.comparison.side(self._role), self._corrections.drawn
        wipe, current = side.wipe, self._results.current
        self._facts = _facts(drawn.reading.ink) if drawn else []
        self._summarise()
        _show(self.true_count, self._corrections.edits.characters or 0)
        _show(self.keep, wipe.characters or 0)
        _show(self.seed, wipe.seed)
        self.seed.setEnabled(wipe.characters is not None)
        self.slider.setEnabled(self._results.last is not None and bool(side.items))
        if current:
            total = sum(page.characters.count for page in current.measured[self._role].pages.values())
            with QSignalBlocker(self.slider):
                self.slider.setRange(1, max(round(total), 1))
        _show(self.slider, wipe.characters or self.slider.maximum())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._summarise()

    def _summarise(self) -> None:
        """As many of the facts as there is room for, and all of them in the tooltip."""
        texts = [" · ".join(self._facts[:count]) for count in range(len(self._facts), 0, -1)] or [""]
        width = self.fontMetrics().horizontalAdvance
        self.summary.setText(next((text for text in texts if width(text) <= self.summary.width()), texts[-1]))
        self.summary.setToolTip(texts[0])

    def _count_typed(self, count: int) -> None:
        self._corrections.edit("Set true count", continues=True, characters=count or None)

    def _slid(self, characters: int) -> None:
        self._wipe(characters if characters < self.slider.maximum() else 0)

    def _wipe(self, characters: int) -> None:
        state = self._results.state
        case = state.case.with_wipe(self._role, characters or None, self.seed.value(), state.question)
        state.change(f"Wipe {self._role} writing", case, continues=True)

    def _reseed(self) -> None:
        self._wipe(self.keep.value())


class _Number(QSpinBox):
    """A number whose zero reads as a word. Emptying the box means zero too, and Undo is the case's."""

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        return super().validate(text, position) if text else (QValidator.State.Acceptable, text, position)

    def valueFromText(self, text: str) -> int:
        return super().valueFromText(text) if text else 0

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn:
            # After the click that gives focus, so that typing replaces the word rather than joins it.
            QTimer.singleShot(0, self, self.selectAll)
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            history = QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo
            if any(map(event.matches, history)):
                return False
        return super().event(event)


def _number(name: str, zero: str, largest: int) -> QSpinBox:
    box = _Number()
    box.setAccessibleName(name)
    box.setRange(0, largest)
    box.setSpecialValueText(zero)
    box.setKeyboardTracking(False)
    return box


def _show(control: QSpinBox | QSlider, value: int) -> None:
    """Setting an unchanged value would throw away what is being typed."""
    if control.value() != value:
        with QSignalBlocker(control):
            control.setValue(value)


def _facts(ink: Ink) -> list[str]:
    return [wording.count(ink.characters), f"{ink.dpi:.0f} dpi", wording.counted(len(ink.lines), "line")]
