"""What a lab sets once for all its reports: letterhead, conclusion scale and paper."""

import os
from pathlib import Path

import msgspec
from platformdirs import user_config_path

from samehand.cases.records import ConclusionScale, ScaleStep
from samehand.errors import InputError
from samehand.files import make_folder, unreadable, write_file
from samehand_app.report.document import Paper

_ONE, _TWO = "if one person wrote both", "if different people did"
_TWO_LONG = "if different people wrote the two"
FIVE_STEPS = ConclusionScale(
    "Five steps of support",
    (
        ScaleStep(
            "Strong support for the same writer", f"The features are far more probable {_ONE} than {_TWO}."
        ),
        ScaleStep("Some support for the same writer", f"They are more probable {_ONE}."),
        ScaleStep(
            "Inconclusive", "They are about as probable either way, or the material allows no opinion."
        ),
        ScaleStep("Some support for different writers", f"They are more probable {_TWO_LONG}."),
        ScaleStep("Strong support for different writers", f"They are far more probable {_TWO_LONG}."),
    ),
)
NINE_STEPS = ConclusionScale(
    "Nine steps, from identification to elimination",
    (
        ScaleStep("Identification", "The examiner has no reservation that the writer wrote it."),
        ScaleStep(
            "Strong probability that the writer wrote it", "Very persuasive, but something is lacking."
        ),
        ScaleStep("Probably wrote it", "The features point clearly that way, with real reservations."),
        ScaleStep("Indications that the writer wrote it", "A few features point that way. This is weak."),
        ScaleStep("No conclusion", "The material does not allow a leaning either way."),
        ScaleStep("Indications that the writer did not write it", "A few features point away. This is weak."),
        ScaleStep("Probably did not write it", "The features point clearly away, with real reservations."),
        ScaleStep(
            "Strong probability that the writer did not write it",
            "Very persuasive, but something is lacking.",
        ),
        ScaleStep("Elimination", "The examiner has no reservation that someone else wrote it."),
    ),
)
SCALES = FIVE_STEPS, NINE_STEPS
"""To start from. A lab may reword them, or write its own."""


class Lab(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: str = ""
    address: str = ""
    """Any lines under the name."""
    logo: bytes = b""
    """A PNG file's."""
    paper: Paper = "A4"
    scale: ConclusionScale = FIVE_STEPS

    def __post_init__(self) -> None:
        conclusions = [step.conclusion.strip().casefold() for step in self.scale.steps]
        if len(conclusions) < 2 or not all(conclusions) or len(set(conclusions)) < len(conclusions):
            raise ValueError("A scale needs two or more steps, each with a conclusion of its own")


def lab_path() -> Path:
    """`SAMEHAND_LAB` lets all of a lab's computers share one file."""
    return Path(
        os.environ.get("SAMEHAND_LAB") or user_config_path("SameHand", False, roaming=True) / "lab.json"
    )


def read_lab() -> Lab:
    """The defaults if nothing was ever set; an `InputError` if what was set cannot be had."""
    path = lab_path()
    try:
        return msgspec.json.decode(path.read_text("utf-8-sig"), type=Lab)
    except OSError as error:
        if isinstance(error, FileNotFoundError) and (
            path.parent.is_dir() or not os.environ.get("SAMEHAND_LAB")
        ):
            return Lab()
        raise unreadable(path, error) from error
    except (msgspec.DecodeError, UnicodeError) as error:
        raise InputError(f"{path}: the lab's settings are damaged: {error}") from error


def save_lab(lab: Lab) -> None:
    make_folder(lab_path().parent)
    write_file(lab_path(), msgspec.json.format(msgspec.json.encode(lab)))
