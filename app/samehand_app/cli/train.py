"""`samehand train`: fits the model and the other learned resources."""

from pathlib import Path
from typing import Annotated

from typer import Option

from samehand_app.cli.options import Corpora, Overwrite
from samehand_app.cli.output import complain, progress_bar, say


def train(
    corpora: Corpora,
    out: Annotated[Path, Option(metavar="DIR", help="For the fitted files.")] = Path("trained"),
    only: Annotated[
        list[str] | None,
        Option(
            metavar="PART",
            help="ink, reading, model, hands, codebook or forms; may be repeated.  [default: all]",
        ),
    ] = None,
    seed: Annotated[int, Option(min=0, metavar="S", help="Decides every random choice.")] = 0,
    steps: Annotated[
        int | None, Option(min=1, metavar="N", help="Each network's batches.  [default: as shipped]")
    ] = None,
    cache: Annotated[Path, Option(metavar="DIR", help="Keeps finished work, to resume from.")] = Path(
        "training-cache"
    ),
    fonts: Annotated[
        list[Path] | None,
        Option(metavar="DIR", help="Holds fonts; may be repeated.  [default: /usr/share/fonts]"),
    ] = None,
    from_shipped: Annotated[
        bool, Option("--from-shipped", help="Go on from the shipped networks, not from random weights.")
    ] = False,
    overwrite: Overwrite = False,
) -> None:
    """Fit the networks, Fraglets' codebook and the other learned resources. Run it again to resume."""
    from samehand.training import train as fitting
    from samehand.training.fitted_files import check_fitted_files

    usual = fitting.Training()
    training = fitting.Training(
        tuple(only or usual.parts), seed, steps, tuple(fonts or usual.fonts), from_shipped
    )
    check_fitted_files(out, training.parts, overwrite)
    with progress_bar() as progress:
        skipped = fitting.train(corpora, out, cache, training, progress)
    for error in skipped:
        complain(f"Skipped {error}")
    say(f"Fitted {', '.join(training.parts)}: {out}")
