import json

import pytest

from samehand import self_test
from samehand_app.cli import run


def test_this_installation_gives_the_known_values(capsys):
    code = run(["--self-test"])
    assert code == 0, f"If the change is meant, run resources/make_self_test.py.\n{capsys.readouterr().out}"
    assert "passed all 36 checks" in capsys.readouterr().out


@pytest.mark.parametrize("factor", [1.05, None])
def test_a_value_that_is_off_or_missing_fails_and_is_named(capsys, monkeypatch, factor):
    values = json.loads(self_test.KNOWN_VALUES.read_text())
    values["hinge: distance"] = factor and factor * values["hinge: distance"]
    monkeypatch.setattr(self_test, "measure_values", lambda progress: values)
    assert run(["--self-test"]) == 1
    row, verdict = (line for line in capsys.readouterr().out.splitlines() if "FAILED" in line)
    assert row.startswith("hinge: distance")
    assert "1 of 36" in verdict
