"""Runs the tests on Windows, builds the bundle and its installer, and tries both.

On Linux it does all that under Wine, which is the only way that it has been run so far.
Other arguments are passed on to pytest.
"""

import argparse
import os
import runpy
import shutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import environment
import wine
from checksums import write_checksums
from environment import ROOT

STEPS = ("tests", "bundle", "installer", "trial")
PACKAGING = ROOT / "packaging"
BUNDLE = ROOT / "dist" / "Windows" / "SameHand"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--step", action="append", choices=STEPS, help="only this step; may be repeated")
    parser.add_argument(
        "--wine", type=Path, default=ROOT / "build" / "wine", metavar="FOLDER", help="keeps Wine's set-up"
    )
    options, for_pytest = parser.parse_known_args()
    with ExitStack() as stack:
        python: Callable[..., int]
        if sys.platform == "win32":
            environment.prepare("test,bundle")
            python, system = partial(environment.run, folder=ROOT), "on Windows"
        else:
            python, system = stack.enter_context(wine.running(options.wine.resolve())).python, "under Wine"
        steps: dict[str, Callable[[], int]] = {
            "tests": partial(python, "-m", "pytest", *for_pytest),
            "bundle": partial(python, "packaging/assemble.py"),
            "installer": build_installer,
            "trial": partial(python, "packaging/try_installer.py"),
        }
        chosen = [step for step in STEPS if step in (options.step or STEPS)]
        for step in chosen:
            print(f"== {step}", flush=True)
            if steps[step]():
                sys.exit(f"FAILED {system}: {step}")
    print(f"Passed {system}: {', '.join(chosen)}")
    return 0


def build_installer() -> int:
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")  # Its set-up leaves the PATH as it is.
    compiler = shutil.which("makensis") or shutil.which("makensis", path=usual)
    if not compiler:
        sys.exit("The installer is built with NSIS 3. Install that, and try again.")
    if not BUNDLE.is_dir():
        sys.exit(f"There is no bundle in {BUNDLE}. Run the step 'bundle' first.")
    version = runpy.run_path(str(ROOT / "core" / "samehand" / "__init__.py"))["__version__"]
    installer = BUNDLE.with_name(f"SameHand-{version}-setup.exe")
    defined = {"VERSION": version, "BUNDLE": BUNDLE, "INSTALLER": installer}
    options = ["-V2", "-WX", *(f"-D{name}={value}" for name, value in defined.items())]
    if code := subprocess.call([compiler, *options, PACKAGING / "bundle" / "installer.nsi"]):
        return code
    write_checksums(installer.with_name(f"{installer.name}.sha256"), [installer])
    print(f"Built {installer}: {installer.stat().st_size / 1e6:.0f} MB")
    return 0


if __name__ == "__main__":
    sys.exit(main())
