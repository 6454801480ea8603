"""`samehand --self-test`: whether this installation gives the known values."""

from samehand import __version__
from samehand.self_test import self_test
from samehand_app.cli.output import progress_bar, say, table


def run_self_test() -> int:
    """The exit code: 0 if every check passes, else 1."""
    with progress_bar() as progress:
        checks = self_test(progress)
    rows = [
        (
            c.name,
            f"{c.expected:.5g}",
            "none" if c.found is None else f"{c.found:.5g}",
            "ok" if c.passed else "FAILED",
        )
        for c in checks
    ]
    say(*table(("Check", "Expected", "Found", ""), rows, right=[1, 2]), "")
    if failed := sum(not check.passed for check in checks):
        say(f"SameHand {__version__} FAILED {failed} of {len(checks)} checks. Do not use this installation.")
        return 1
    say(f"SameHand {__version__} passed all {len(checks)} checks.")
    return 0
