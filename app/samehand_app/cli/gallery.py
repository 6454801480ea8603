"""`samehand gallery`: keep a saved gallery."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from samehand.cases.items import writer_name
from samehand.errors import InputError
from samehand.galleries import measuring
from samehand.galleries.store import Gallery, Sample
from samehand.scans.folders import scans_at, writers_in
from samehand.scans.read import is_scan_name
from samehand_app.cli import options
from samehand_app.cli.output import Troubles, check_place, progress_bar, say, say_json, table
from samehand_app.presentation.case_words import kind_in_words
from samehand_app.presentation.wording import counted

gallery = Typer(help="Enrol, list and remove the writers of a saved gallery.", no_args_is_help=True)
GalleryPath = Annotated[
    Path, Argument(metavar="GALLERY", help="The gallery's file, such as writers.gallery.")
]


@gallery.command()
def enrol(
    path: GalleryPath,
    scans: Annotated[list[Path], Argument(metavar="SCAN...", help="Scans, or folders of them.")],
    writer: Annotated[str | None, Option(metavar="NAME", help="The one writer of all these scans.")] = None,
    method: options.MethodName = None,
    kind: options.KindOfWriting = None,
    calibration: options.CalibrationPath = None,
) -> None:
    """Add samples, and make the gallery if it is new.

    Without --writer, each subfolder of a folder is a writer, and a loose scan is a writer named by its stem.
    """
    if is_scan_name(path):
        raise InputError(f"{path}: is the name of a scan; name the gallery first, such as writers.gallery")
    check_place(path)
    setup = options.empty_case(method, calibration, options.USUAL)
    writers: dict[str, list[Path]] = {}
    for given in scans:
        found = writers_in(given) if given.is_dir() and writer is None else {given.stem: scans_at(given)}
        for name, paths in found.items():
            writers.setdefault(name if writer is None else writer_name(writer), []).extend(paths)
    saved = Gallery.open(path) if path.exists() else Gallery.create(path)
    troubles = Troubles()
    with progress_bar() as progress:
        added = measuring.enrol(saved, writers, setup, troubles.add, progress, kind)
    say(f"Added {counted(sum(added.values()), 'new sample')}. {_size(saved)}")
    troubles.exit()


@gallery.command()
def remove(
    path: GalleryPath,
    writer: Annotated[str, Argument(help="The writer's name.")],
    sample: Annotated[
        list[int] | None,
        Option(metavar="ID", help="Remove only this sample, as `list` numbers it; repeatable."),
    ] = None,
) -> None:
    """Erase a writer, or some of a writer's samples."""
    saved, writer = Gallery.open(path), writer_name(writer)
    held = {each.id for each in saved.samples(writer)}
    if held and (missing := set(sample or ()) - held):
        raise InputError(f"{path}: '{writer}' has no sample {min(missing)}")
    saved.remove(writer, sample)
    say(f"Removed {counted(len(set(sample or held)), 'sample')} of {writer}. {_size(saved)}")


@gallery.command("list")
def list_(
    path: GalleryPath,
    writer: Annotated[str | None, Argument(help="List this writer's samples.")] = None,
    json: options.Json = False,
) -> None:
    """List the writers, or one writer's samples."""
    saved = Gallery.open(path)
    if writer is None:
        writers = saved.writers()
        if json:
            say_json([{"writer": name, "samples": samples} for name, samples in writers.items()])
        else:
            say(
                *table(("Writer", "Samples"), [(name, str(n)) for name, n in writers.items()], [1]),
                "",
                _size(saved),
            )
    elif not (samples := saved.samples(writer_name(writer))):
        raise InputError(f"{path}: has no writer '{writer}'")
    elif json:
        say_json(
            [{name: getattr(s, name) for name in Sample._fields if name != "thumbnail"} for s in samples]
        )
    else:
        kinds = (kind_in_words(s.recognised_kind, s.script, s.chosen_kind) for s in samples)
        rows = [(str(s.id), s.file, str(s.page), f"{s.characters:.0f}", next(kinds)) for s in samples]
        say(*table(("Sample", "File", "Page", "Characters", "Kind"), rows, (0, 2, 3)))


def _size(saved: Gallery) -> str:
    writers = saved.writers()
    return (
        f"{saved.path} holds {counted(sum(writers.values()), 'sample')} of {counted(len(writers), 'writer')}."
    )
