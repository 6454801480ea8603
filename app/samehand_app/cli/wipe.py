"""`samehand wipe`: the wiped page."""

from pathlib import Path
from typing import Annotated

from PIL import Image, PngImagePlugin
from typer import Argument, Option

from samehand.cases.case import Case
from samehand.cases.page_images import ink_image
from samehand.cases.reader import Reader
from samehand.errors import InputError
from samehand.ink.anchoring import AnchoredEdits
from samehand.ink.values import DPI
from samehand.outputs import Output
from samehand.scans.read import read_scan
from samehand_app.cli import options
from samehand_app.cli.output import checked, progress_bar, say
from samehand_app.report.kinds import WIPE_MAKER, WIPED_PAGE


def wipe(
    scan: Annotated[Path, Argument(metavar="SCAN", help="The scan to wipe. It is not changed.")],
    characters: Annotated[int, Option(min=1, metavar="N", help="How many characters to keep.")],
    out: Annotated[Path, Option(metavar="F.png", help="Where to write the ink that remains.")],
    seed: options.Seed = 0,
    page: options.Pages = None,
    true_characters: Annotated[
        int | None, Option(min=1, metavar="N", help="The page's true count, in place of the estimate.")
    ] = None,
    dpi: options.Dpi = None,
    overwrite: options.Overwrite = False,
) -> None:
    """Wipe a page to N characters, as a 300 dpi PNG."""
    if out.suffix.lower() != ".png":
        raise InputError(f"{out}: a wiped page is a PNG, so its name must end in .png")
    output = checked(Output(out, WIPED_PAGE, overwrite), [scan])
    case = Case().with_scan(read_scan(scan), "questioned", page).with_wipe("questioned", characters, seed)
    if true_characters and len(case.pages) > 1:
        raise InputError(f"{scan}: --true-characters counts one page; choose it with --page")
    for each in case.pages:
        case = case.with_edits(each.id, AnchoredEdits(dpi=dpi, characters=true_characters))
    with progress_bar() as progress:
        inks = Reader(readings=0).inks(case.comparison().questioned, progress)
    picture, about = Image.fromarray(ink_image(inks.kept)), PngImagePlugin.PngInfo()
    about.add_text("Software", WIPE_MAKER)
    with output.open() as file:
        picture.save(file, "PNG", dpi=(DPI, DPI), pnginfo=about, compress_level=3)
    whole, kept = (sum(ink.characters.count for ink in pages) for pages in inks)
    if not whole:
        say(f"{out}: blank, since no handwriting was found in {scan.name}")
    elif characters >= whole:
        say(f"{out}: nothing wiped, since {scan.name} holds only about {whole:.0f} characters")
    else:
        say(f"{out}: about {kept:.0f} of {whole:.0f} characters kept, with seed {seed}")
