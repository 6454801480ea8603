"""The results of one trainee or of a whole class, beside SameHand's and those of practising examiners."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QLineEdit, QSizePolicy

from samehand.classroom.answers import CONFIDENCES, LONGEST_NAME, AnswerSheet, read_sheet, save_sheet
from samehand.classroom.exercise import AMOUNTS
from samehand.classroom.results import HICKLIN, Results, Score, Share, samehands_results, trainees_results
from samehand.errors import InputError
from samehand.progress import Progress
from samehand_app.presentation import wording
from samehand_app.presentation.colours import Colours, tinted
from samehand_app.report.tables import write_csv
from samehand_app.window import dialogs
from samehand_app.window.classroom import words
from samehand_app.window.classroom.answer_book import AnswerBook
from samehand_app.window.classroom.board import Board, Stage
from samehand_app.window.classroom.figure import Figure, Key
from samehand_app.window.classroom.plots import Numbers, Projected
from samehand_app.window.controllers.worker import Worker
from samehand_app.window.widgets.layouts import columns, row
from samehand_app.window.widgets.table import Table

_COLUMNS = {
    "false_same": "False “same”",
    "false_same_of_look_alikes": "… of look-alikes",
    "false_different": "False “different”",
    "inconclusive": "Inconclusive",
}
_ANSWER_FIELDS = "characters", "same_writer", "look_alikes", "said", "confidence", "samehand"
_PLACES = sorted(AMOUNTS)


class SharePlot(Projected):
    """The trainees' curve and SameHand's."""

    results: Sequence[Results] = ()
    titles = ("Questioned characters", "")

    def __init__(self, name: str, field: str) -> None:
        self._field = field
        super().__init__(name)

    def _curves(self) -> Iterator[dict[int, Share]]:
        return (
            {n: getattr(score, self._field) for n, score in each.by_characters.items()}
            for each in self.results
        )

    def draw(self, colours: Colours) -> None:
        top = 100.0 if self._field == "inconclusive" else 50.0
        for curve, colour, shift in zip(
            self._curves(), (colours.questioned, colours.known), (-0.06, 0.06), strict=False
        ):
            x, rates = [_PLACES.index(n) + shift for n in curve], [each.rate for each in curve.values()]
            for at, rate in zip(x, rates, strict=True):
                self.bar(at, 100 * rate.low, 100 * (rate.high - rate.low), 0.1, tinted(colour, 0.2))
            self.trace(x, [100 * each.rate for each in rates], colour)
            self.dots(x, [100 * each.rate for each in rates], colour, 7)
            top = max(top, *(100 * each.high for each in rates))
        if self.results and self._field == "wrong":
            for published in HICKLIN.false_same, HICKLIN.false_different:
                self.dashes((-0.4, len(_PLACES) - 0.6), [100 * published] * 2, colours.text)
        self.name_ticks("bottom", _PLACES)
        self.per_cent_ticks(top)
        self.setRange(xRange=(-0.4, len(_PLACES) - 0.6), yRange=(-0.03 * top, 1.06 * top), padding=0)

    def numbers(self) -> Numbers:
        rows = [
            (who, n, each.part, each.whole, each.rate.low, each.rate.high)
            for who, curve in zip(("trainees", "SameHand"), self._curves(), strict=False)
            for n, each in curve.items()
        ]
        return Numbers(("who", "characters", self._field, "answers", "low", "high"), rows)


class ConfidencePlot(Projected):
    results: Sequence[Results] = ()
    titles = ("Stated confidence", "")

    def draw(self, colours: Colours) -> None:
        for place, (confidence, foretold) in enumerate(CONFIDENCES.items() if self.results else ()):
            if share := self.results[0].right_by_confidence.get(confidence):
                self.bar(place, 0, 100 * share.rate.rate, 0.55, colours.questioned)
                self.caption(f"{share.part} of {share.whole}", place, 100, colours.text, (0.5, 1))
            self.trace((place - 0.4, place + 0.4), [100 * foretold] * 2, colours.text)
        self.name_ticks("bottom", [each.capitalize() for each in CONFIDENCES])
        self.per_cent_ticks(100)
        self.setRange(xRange=(-0.5, len(CONFIDENCES) - 0.5), yRange=(-3, 114), padding=0)

    def numbers(self) -> Numbers:
        shares = self.results[0].right_by_confidence.items() if self.results else ()
        rows = [(name, CONFIDENCES[name], each.part, each.whole) for name, each in shares]
        return Numbers(("confidence", "foretold", "right", "answers"), rows)


class ResultsBoard(Board):
    uses = ()

    def __init__(self, worker: Worker, book: AnswerBook) -> None:
        super().__init__(worker, "Results")
        self.book = book
        self.table = Table("Errors", ["Who", *_COLUMNS.values()])
        self.table.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.plots = (
            SharePlot("Wrong", "wrong"),
            SharePlot("Inconclusive", "inconclusive"),
            ConfidencePlot("Right, by confidence"),
        )
        self._figures = [Figure(self, plot, self._key) for plot in self.plots]
        self.name = QLineEdit(placeholderText="Your name", maxLength=LONGEST_NAME)
        self.name.setAccessibleName("Your name")
        self.save = dialogs.button("Save my answers…", self.choose_answers_file, primary=True)
        collect = dialogs.button("Collect answers…", self._choose_files)
        self.export = dialogs.button("Save as CSV…", self._choose_table)
        self.forget = dialogs.button("Clear the class", book.forget_the_class)
        self.body.addWidget(self.words)
        self.body.addLayout(columns(*self._figures), 2)
        self.body.addWidget(self._figures[0].share_key(self._figures))
        self.body.addWidget(self.table, 1)
        self.body.addLayout(row(self.name, self.save, None, collect, self.export, self.forget))
        book.changed.connect(self.begin_again)

    @property
    def source(self) -> str:
        return " ".join(dict.fromkeys(f"{sheet.source} Seed {sheet.seed}." for sheet in self.book.sheets))

    def begin(self, stage: Stage) -> None:
        sheets, pooled = self.book.sheets, bool(self.book.collected)
        results = (
            [trainees_results(sheets), samehands_results(sheets)]
            if any(each.answers for each in sheets)
            else []
        )
        for plot in self.plots:
            plot.results = results
            plot.redraw()
        self._figures[0].redraw_key()
        published = HICKLIN.false_same, HICKLIN.false_same_of_twins, HICKLIN.false_different
        first, twins, last = map(wording.percent, published)
        rows = [
            _cells(who, each.overall) for who, each in zip((self._who, "SameHand"), results, strict=False)
        ]
        rows.append(
            [
                f"{HICKLIN.examiners} examiners, on other pairs (Hicklin 2022)",
                first,
                f"{twins} (twins)",
                last,
                wording.NONE,
            ]
        )
        rows += [
            _cells(each.trainee or "No name", trainees_results([each]).overall)
            for each in self.book.collected
        ]
        self.table.clear()
        for number, cells in enumerate(rows):
            self.table.set_row(number, cells)
        self.table.fit_columns()
        if results:
            whose = f"{wording.counted(len(sheets), 'trainee')} gave" if pooled else "You gave"
            self.words.setText(
                f"{whose} {wording.counted(results[0].overall.answers, 'answer')}. "
                f"Wrong: {words.share(results[0].overall.wrong)}. "
                f"SameHand: {words.share(results[1].overall.wrong)}."
            )
        else:
            self.words.setText("Do the exercise, or collect the files that the trainees saved.")
        self.save.setEnabled(bool(self.book.own and self.book.own.answers))
        self.export.setEnabled(bool(results))
        self.forget.setEnabled(pooled)
        self.source_changed.emit()

    def choose_answers_file(self, then: Callable[[], object] | None = None) -> None:
        name = "".join(each for each in self.name.text() if each.isalnum() or each in " -").strip()
        suggested = f"{name or 'my'} answers.json"
        dialogs.choose_new_file(
            self, "Save my answers", "Answers", suggested, partial(self.save_answers, then=then)
        )

    def save_answers(self, path: Path, then: Callable[[], object] | None = None) -> None:
        if sheet := self.book.own:
            sheet = replace(sheet, trainee=" ".join(self.name.text().split()))

            def saved(_: None) -> None:
                self.book.saved = len(sheet.answers)
                self.told.emit(f"Wrote {path}")
                if then:
                    then()

            self.worker.submit("answers", lambda _: save_sheet(sheet, path), saved, vital=True)

    def collect(self, paths: Sequence[Path]) -> None:
        self.worker.submit("collect", partial(_read, paths), self._collected)

    def save_table(self, path: Path) -> None:
        rows = [
            (
                sheet.trainee,
                sheet.sitting,
                answer.number + 1,
                *(getattr(answer, name) for name in _ANSWER_FIELDS),
                sheet.seed,
                sheet.source,
            )
            for sheet in self.book.sheets
            for answer in sheet.answers
        ]
        header = "trainee", "sitting", "pair", *_ANSWER_FIELDS, "seed", "source"
        self.worker.submit(
            "table",
            lambda _: write_csv(path, header, rows),
            lambda _: self.told.emit(f"Wrote {path}"),
            vital=True,
        )

    @property
    def _who(self) -> str:
        return "The class" if self.book.collected else "You"

    def _collected(self, result: tuple[list[AnswerSheet], list[str]]) -> None:
        self.book.collect(result[0])
        for trouble in result[1]:
            self.worker.failed.emit(f"Skipped {trouble}")

    def _choose_files(self) -> None:
        dialogs.choose_files(self, "Choose the trainees' answers", "Answers (*.json)", self.collect)

    def _choose_table(self) -> None:
        dialogs.choose_new_file(self, "Save every answer", "CSV", "answers.csv", self.save_table)

    def _key(self, colours: Colours) -> Key:
        return (
            ("●", colours.questioned, self._who.lower()),
            ("●", colours.known, "SameHand"),
            ("▌", colours.border, "95% interval"),
            ("╌", colours.text, "examiners' false “same” and false “different”"),
            ("―", colours.text, "what the confidence foretold"),
        )


def _cells(who: str, score: Score) -> list[str]:
    return [who, *(words.share(getattr(score, field)) for field in _COLUMNS)]


def _read(paths: Sequence[Path], progress: Progress) -> tuple[list[AnswerSheet], list[str]]:
    """A trainee who gave no name goes by that of their file."""
    sheets, troubles = [], []
    for path in paths:
        try:
            sheet = read_sheet(path)
            sheets.append(replace(sheet, trainee=sheet.trainee or path.stem))
        except InputError as error:
            troubles.append(str(error))
    return sheets, troubles
