"""A lab's way from its own folders to a calibration and its validation."""

import json
import os
import shutil

import numpy as np
import pypdfium2
import pytest
from msgspec.structs import replace

from samehand.calibration import calibrate, migration
from samehand.calibration.variants import Plan, jobs_for
from samehand.cases.calibrations import read_calibration
from samehand.corpus import read_corpus, read_ink
from samehand.evidence.calibration import calibration_from_fitted, load_calibration, save_calibration
from samehand.evidence.compare import compare
from samehand.measurement.fingerprint import fingerprint
from samehand_app import cli
from samehand_app.report.kinds import CALIBRATION
from samehand_app.report.validation import validation_outputs
from tests.casework import scan

CHARACTERS = 40


def folder_of(folder, writers):
    for writer in writers:
        (folder / f"clerk {writer}").mkdir(parents=True)
        for seed in 2 * writer, 2 * writer + 1:
            (folder / f"clerk {writer}" / f"{seed}.png").write_bytes(scan(writer, seed, CHARACTERS).data)
    return folder


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    folder_of(folder / "others", range(200, 205))
    writers = folder_of(folder / "clerks", range(100, 120))
    (writers / "clerk 100" / "torn.png").write_bytes(b"\x89PNG")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LOKY_MAX_CPU_COUNT", "1")
        patch.setattr(calibrate, "Plan", lambda: Plan(seeds=1, changes=1))
        out = folder / "ours.calibration"
        assert cli.run(["calibrate", str(writers), "--population", "Our $clerks$", "--out", str(out)]) == 0
        yield folder


def test_the_calibration_names_its_population_and_claims_no_more_than_its_writers_allow(lab, samehand):
    pages = sorted((lab / "others" / "clerk 200").iterdir())
    found = json.loads(samehand("compare", *pages, "--calibration", lab / "ours.calibration", "--json").out)

    assert (found["reliability"]["population"], found["reliability"]["writers"]) == ("Our $clerks$", 20)
    assert 1 < found["log10_lr"] <= np.log10(191)
    assert found["reliability"]["false_different"]["high"] > 0.1


def test_validation_on_other_writers(lab, samehand, tmp_path):
    folders, options = (
        [lab / "others", lab / "clerks"],
        ["--calibration", lab / "ours.calibration", "--seeds", 1],
    )
    ran = samehand("validate", *folders, *options, "--out", tmp_path / "report.pdf")

    assert ran.code == 0
    assert "Left out: 20 writers" in ran.out and ran.out.split("\n\n")[-1].startswith("Not yet confirmed")
    figures = json.loads((tmp_path / "report.json").read_text())
    assert (figures["writers"], figures["rows"][0]["same_pairs"]) == (5, 10)
    costs = {(row["questioned"], row["known"]): row["cllr"]["rate"] for row in figures["rows"]}
    assert costs[None, None] < costs[9, 9] < 1
    assert (100, None) not in costs
    text = "".join(
        page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(tmp_path / "report.pdf")
    )
    for words in "Our $clerks$", "Cllr", "Tippett", "DET", "Calibration", "Misleading evidence":
        assert words in text
    assert validation_outputs(tmp_path / "report.json")[0].path == tmp_path / "report.pdf"


def test_after_a_change_of_model_it_is_fitted_again_once_from_the_ink_that_it_holds(
    lab, tmp_path, monkeypatch
):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    monkeypatch.setattr(migration, "user_cache_path", lambda *_: tmp_path / "cache")
    monkeypatch.setattr("samehand.calibration.variants.Plan", lambda: Plan(seeds=1, changes=1))
    ours, path = load_calibration(lab / "ours.calibration"), tmp_path / "old.calibration"
    save_calibration(
        calibration_from_fitted(replace(ours.fitted, fingerprint=fingerprint("hinge")), ours.ink), path
    )
    before, steps = path.read_bytes(), []

    refitted = migration.open_calibration(path, lambda *step: steps.append(step))
    assert steps and path.read_bytes() == before
    assert (refitted.population, refitted.fitted.pages) == (ours.population, ours.fitted.pages)
    first, second = (read_ink(page) for page in read_corpus(lab / "others")[:2])
    assert compare([first], [second], calibration=refitted).log10_lr > 1
    assert migration.open_calibration(path, pytest.fail).data == refitted.data


def test_a_case_keeps_the_figures_and_none_of_the_writers_ink_or_names(lab):
    ours = load_calibration(lab / "ours.calibration")
    assert read_calibration(lab / "ours.calibration").data == ours.data
    assert ours.ink and ours.ink[-200:] not in ours.data
    assert b"clerk 100" not in ours.file and b"200.png" not in ours.file


def test_writers_that_were_fitted_on_cannot_validate(lab, samehand, tmp_path):
    options = "--calibration", lab / "ours.calibration", "--out", tmp_path / "report.pdf"
    ran = samehand("validate", lab / "clerks", *options)
    assert ran.code == 2
    assert "20 more are left out, because the model or the calibration was fitted on them" in ran.err
    assert not list(tmp_path.iterdir())


def test_the_networks_training_writers_cannot_validate(corpus, samehand, tmp_path):
    result = samehand("validate", corpus / "copiste", "--folds", "1", "--out", tmp_path / "v.pdf")
    assert result.code == 2 and "fitted on them" in result.err


def test_too_few_writers_are_refused(lab, samehand, tmp_path):
    ran = samehand("calibrate", lab / "others", lab / "others", "--out", tmp_path / "few.calibration")
    assert (ran.code, ran.err.count("\n")) == (2, 1)
    assert "Too few writers: 5 have" in ran.err
    assert not list(tmp_path.iterdir())


def test_a_scan_given_twice_is_one_page(lab, tmp_path):
    folder = shutil.copytree(lab / "others" / "clerk 200", tmp_path / "clerk").parent
    shutil.copy(folder / "clerk" / "400.png", folder / "clerk" / "copy.png")
    skipped = []
    (pages,) = calibrate.measured_pages(
        jobs_for(read_corpus(folder)), ["default"], Plan(1, 1), skipped=skipped.append
    )
    assert len(pages) == 2
    assert "copy.png: " in skipped[0]


@pytest.mark.skipif(os.name != "posix", reason="reads modes")
def test_the_cache_is_private(lab, tmp_path):
    calibrate.measured_pages(
        jobs_for(read_corpus(lab / "others")[:1]), ["default"], Plan(1, 1), tmp_path / "cache"
    )
    kept = list(tmp_path.rglob("*"))
    assert sorted(path.suffix for path in kept if path.is_file()) == ["", ".ink"]
    assert not [path for path in kept if path.stat().st_mode & 0o077]


def test_no_original_is_overwritten(lab, samehand):
    page = lab / "clerks" / "clerk 100" / "200.png"
    assert samehand("calibrate", lab / "clerks", "--out", page).code == 2
    assert "never overwritten" in samehand("calibrate", lab / "clerks", "--out", page, "--overwrite").err
    assert CALIBRATION.recognises(lab / "ours.calibration")
    assert page.read_bytes() == scan(100, 200, CHARACTERS).data
