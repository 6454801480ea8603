"""`samehand study`: the papers' experiments on a corpus."""

from pathlib import Path
from typing import Annotated, cast

from typer import Argument, Option

from samehand.methods import NAMES
from samehand_app.cli.options import Overwrite, listed, whole_numbers
from samehand_app.cli.output import complain, progress_bar, say, say_json

Names = list[str] | None


def study(
    corpus: Annotated[Path, Argument(help="A folder with a folder of scans for each writer.")],
    out: Annotated[
        Path | None, Option(metavar="DIR", help="For the tables and plots.  [default: study-CORPUS]")
    ] = None,
    methods: Annotated[
        Names,
        Option("--method", "--methods", metavar="M,...", help=f"Of {', '.join(NAMES)}.  [default: all]"),
    ] = None,
    experiments: Annotated[
        Names,
        Option(
            "--experiment",
            metavar="E,...",
            help="Of amounts (Brink), pens (Kore and Apte), pages (no wipes).  [default: amounts,pens]",
        ),
    ] = None,
    splits: Annotated[
        Names,
        Option(
            "--split", metavar="S,...", help="brink (one pair a writer), all (every pair).  [default: both]"
        ),
    ] = None,
    amounts: Annotated[
        Names, Option(metavar="N,...", help="Characters to wipe to.  [default: 4,9,16,...,196,200]")
    ] = None,
    repeats: Annotated[int, Option(metavar="N", help="Wipes of each page to each amount.")] = 10,
    pens: Annotated[
        Names,
        Option(
            "--pen",
            metavar="P,...",
            help="Of fine-liner, ballpoint, pencil, felt-tip, jpeg-150, photocopy.  [default: all]",
        ),
    ] = None,
    pen_repeats: Annotated[int, Option(metavar="N", help="Redrawings of each page with each pen.")] = 1,
    seed: Annotated[int, Option(min=0, metavar="S", help="Decides the wipes, pens and intervals.")] = 0,
    folds: Annotated[Names, Option(metavar="F,...", help="Use only the writers of these folds.")] = None,
    beside_folds: Annotated[
        Names, Option(metavar="F,...", help="Give every figure for these folds alone too.")
    ] = None,
    questioned: Annotated[
        Names, Option(metavar="PATTERN", help="The questioned pages, such as '*_1.tif'; may be repeated.")
    ] = None,
    known: Annotated[Names, Option(metavar="PATTERN", help="The known pages; may be repeated.")] = None,
    cache: Annotated[
        Path | None, Option(metavar="DIR", help="Keeps finished work, to resume from.  [default: OUT/cache]")
    ] = None,
    workers: Annotated[int | None, Option(min=1, metavar="N", help="Cores to use.  [default: all]")] = None,
    json: Annotated[bool, Option("--json", help="Print study.json in place of the summary.")] = False,
    overwrite: Overwrite = False,
) -> None:
    """Measure how methods fare with less text and with another pen. Run it again to resume."""
    from samehand.experiments.run import run_study
    from samehand.experiments.values import Experiment, Plan, Split
    from samehand_app.cli.study_summary import summary
    from samehand_app.report.study_files import prepare_folder, write_study

    usual = Plan()
    plan = Plan(
        methods=listed(methods) or usual.methods,
        experiments=cast(tuple[Experiment, ...], listed(experiments)) or usual.experiments,
        splits=cast(tuple[Split, ...], listed(splits)) or usual.splits,
        amounts=whole_numbers("--amounts", amounts) or usual.amounts,
        repeats=repeats,
        pens=listed(pens) or usual.pens,
        pen_repeats=pen_repeats,
        seed=seed,
        folds=whole_numbers("--folds", folds),
        beside_folds=whole_numbers("--beside-folds", beside_folds),
        questioned=tuple(questioned or ()),
        known=tuple(known or ()),
    )
    out = out or Path(f"study-{corpus.resolve().name}")
    prepare_folder(out, corpus, overwrite)
    with progress_bar() as progress:
        found = run_study(corpus, plan, cache or out / "cache", progress, workers)
        write_study(found, out, progress, overwrite)
    for skipped in found.skipped:
        complain(f"Skipped {skipped.page}: {skipped.reason}")
    if json:
        say_json(found)
    else:
        say(*summary(found), "", f"Tables and plots: {out}")
