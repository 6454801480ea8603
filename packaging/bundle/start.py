"""The bundle's entry point. Worker processes start here too, since there is no other Python to run."""

import os
import runpy
import sys
from importlib import import_module

import absent

LOKY = "joblib.externals.loky.backend"


def main() -> None:
    # joblib starts its workers and its resource tracker with the arguments that it would give to Python.
    arguments = sys.argv[1:]
    if arguments[:2] == ["-m", f"{LOKY}.popen_loky_posix"]:
        del sys.argv[1:3]
        runpy.run_module(arguments[1], run_name="__main__")
    elif arguments[-2:-1] == ["-c"] and arguments[-1].startswith(f"from {LOKY}.resource_tracker import main"):
        exec(arguments[-1], {})
    elif arguments[:1] == ["--multiprocessing-fork"] and arguments[-1].isdigit():
        import_module(f"{LOKY}.popen_loky_win32").main(int(arguments[-1]), os.getppid())
    else:
        from samehand_app import cli

        del cli.COMMANDS["train"]  # The bundle has no PyTorch.
        cli.main()


if __name__ == "__main__":
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # A Windows program without a console has neither.
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115
    absent.stand_in()
    main()
