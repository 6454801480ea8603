"""What a stored measurement depends on, so that it is made again exactly when that changes.

It is derived from content: the digests of the fitted numbers, and what the code makes of a fixed page. A
release that changes neither leaves galleries and calibrations as they are.
"""

from contextlib import suppress
from functools import cache

import msgspec
import numpy as np

from samehand.format1.model import measurer
from samehand.ink.probe import networks_digest, probe_ink
from samehand.measurement.hands import shipped_model
from samehand.measurement.measuring import measure
from samehand.measurement.values import Detail, Measurement, Part
from samehand.methods import method_named

TOLERANCE = 0.02
"""Processors round differently, which moves a pixel of ink here and there."""


class _Fingerprint(msgspec.Struct, frozen=True):
    digests: list[str]
    details: list[str]
    """What only the rest of a measurement depends on, and not its profile."""
    figures: list[float]
    profile: list[float]


@cache
def fingerprint(method: str) -> bytes:
    """Store it beside measurements by this method."""
    ink, measuring = probe_ink(), measurer(method)
    whole = measure([ink], method).whole
    assert whole
    fields = " ".join(name for each in (Measurement, Part, Detail) for name in each.__struct_fields__)
    return msgspec.msgpack.encode(
        _Fingerprint(
            [networks_digest(), measuring.version],
            [method_named("default").version, repr(shipped_model()), fields],
            [ink.area, whole.characters, whole.size, whole.stroke_width],
            measuring.finish(np.frombuffer(whole.tallies[0], "<f4")).tolist(),
        )
    )


def is_current(stored: bytes, method: str, details: bool = True) -> bool:
    """Whether measurements that were stored with this fingerprint are those that would be made now.

    Without their `details`, it asks only whether their profiles are, which is all that a calibration needs.
    """
    with suppress(msgspec.DecodeError):
        then, now = (
            msgspec.msgpack.decode(each, type=_Fingerprint) for each in (stored, fingerprint(method))
        )
        return (
            (then.digests, len(then.figures), len(then.profile))
            == (now.digests, len(now.figures), len(now.profile))
            and (then.details == now.details or not details)
            and bool(np.allclose(then.figures, now.figures, TOLERANCE))
            and bool(
                np.linalg.norm(np.subtract(then.profile, now.profile))
                <= 5 * TOLERANCE * np.linalg.norm(now.profile)
            )
        )
    return False


def profile_length(method: str) -> int:
    return len(msgspec.msgpack.decode(fingerprint(method), type=_Fingerprint).profile)
