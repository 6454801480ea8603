"""What makes one side unusable, whatever it is compared with."""

from collections.abc import Sequence

from samehand.evidence import reasons
from samehand.evidence.calibration import Calibration
from samehand.evidence.sides import LEAST_CHARACTERS
from samehand.measurement.values import Item


def faults_of(items: Sequence[Item], calibration: Calibration, role: reasons.Role) -> tuple[str, ...]:
    faults = [reasons.about(item, page, fault) for item in items for page, fault in item.measurement.faults]
    written = [(item, whole) for item in items if (whole := item.measurement.whole)]
    if familiarity := calibration.familiarity:
        strange = [
            item for item, whole in written if familiarity.is_unfamiliar(whole.tallies[0], whole.characters)
        ]
        faults += [reasons.about(item, 0, reasons.unfamiliar(calibration.population)) for item in strange]
    return tuple(faults) if faults or written else (reasons.no_ink(role),)


def too_little(items: Sequence[Item], role: reasons.Role) -> tuple[str, ...]:
    characters = sum(item.measurement.characters for item in items)
    return (reasons.too_little(role, characters, LEAST_CHARACTERS),) * (characters < LEAST_CHARACTERS)
