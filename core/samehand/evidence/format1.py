"""A format 1 calibration, and its figures in the present format. Its model is `samehand.format1.model`."""

import numpy as np
from msgspec import Struct

from samehand.arrays import Floats
from samehand.evidence import fitted
from samehand.evidence.ratio import TERMS
from samehand.format1.familiarity import Familiarity
from samehand.format1.model import VERSION
from samehand.measurement.values import Kind

WEAKNESSES = (
    "This calibration was fitted with an earlier model, on pages that mostly share a pen and a sitting. A "
    "hand changes more than that from day to day, so false 'different' is more frequent than stated. "
    "Calibrate again."
)


class _Scale(Struct, frozen=True):
    background: Floats
    power: float
    origin: float
    unit: float
    most_characters: float
    crossing: Floats
    steepness: Floats
    caution: Floats
    usual: Floats


class _Screen(Struct, frozen=True):
    familiarity: Familiarity
    capitals: bool


class _Tail(Struct, frozen=True):
    above: Floats
    pairs: Floats
    quantiles: Floats


class _Tables(Struct, frozen=True):
    amounts: Floats
    same: _Tail
    different: _Tail
    bounds: Floats
    equal_error: Floats
    parzen: Floats
    two_sample: Floats | None


class Fitted(Struct, frozen=True, kw_only=True):
    method: str
    model_version: str
    population: str
    synthetic: bool
    writers: int
    repeat_writers: int
    sitting_writers: int
    pages: tuple[str, ...]
    scale: _Scale
    screen: _Screen
    tables: _Tables


def migrated(old: Fitted) -> tuple[fitted.Fitted, Familiarity]:
    """Its ratio has the present form, without the later terms."""
    if old.model_version != VERSION:
        raise ValueError("it does not match the model of any release")
    scale, tables = old.scale, old.tables
    crossing, steepness, caution, usual = (
        np.pad(each, (0, len(TERMS) - len(each)))
        for each in (scale.crossing, scale.steepness, scale.caution, scale.usual)
    )
    shrinkage = np.stack([caution, 0 * caution])
    ratio = fitted.RatioModel(
        scale.background,
        scale.power,
        scale.origin,
        scale.unit,
        scale.most_characters,
        np.inf,
        crossing,
        steepness,
        shrinkage,
        usual,
    )
    same = fitted.Tail(tables.same.above, np.minimum(tables.same.pairs, max(old.repeat_writers, 1)))
    sets = (
        fitted.SetRates(old.population, same, fitted.Tail(tables.different.above, tables.different.pairs)),
    )
    quantiles = np.stack([tables.same.quantiles, tables.different.quantiles], axis=2)
    present = fitted.Tables(
        tables.amounts,
        tables.amounts,
        tables.bounds,
        sets,
        quantiles,
        tables.equal_error,
        tables.parzen,
        tables.two_sample,
    )
    kinds: tuple[Kind, ...] = ("text", "capitals", "digits") if old.screen.capitals else ("text",)
    populations = tuple(
        fitted.Population(
            name=old.population,
            kind=kind,
            scripts=(),
            weaknesses=WEAKNESSES,
            writers=old.writers,
            repeat_writers=old.repeat_writers,
            sitting_writers=old.sitting_writers,
            ratio=ratio,
            tables=present,
        )
        for kind in kinds
    )
    figures = fitted.Fitted(
        method=old.method,
        fingerprint=b"",
        name=old.population,
        synthetic=old.synthetic,
        writers=old.writers,
        pages=old.pages,
        populations=populations,
    )
    return figures, old.screen.familiarity
