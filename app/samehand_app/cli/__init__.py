"""The command line. Each command has a module of its own, which is loaded only when it is called for."""

import sys
from importlib import import_module

from samehand import __version__
from samehand.errors import InputError, OccupiedError
from samehand_app.cli import windows
from samehand_app.cli.output import UNREADABLE, complain, prepared

COMMANDS = {
    "compare": "compare:compare",
    "examine": "examine:examine",
    "inspect": "inspect:inspect",
    "hands": "hands:hands",
    "wipe": "wipe:wipe",
    "identify": "identify:identify",
    "gallery": "gallery:gallery",
    "replay": "replay:replay",
    "review": "review:review",
    "study": "study:study",
    "calibrate": "calibrate:calibrate",
    "validate": "validate:validate",
    "train": "train:train",
}
"""Each command's module, and the function or group of commands in it."""

HELP = """Compare a questioned handwriting with a writer's known samples.

With no command, `samehand [QUESTIONED [KNOWN...] | CASE]` opens the window.
"""
ON_WINDOWS = sys.platform == "win32"


def main() -> None:
    if getattr(sys, "frozen", False):
        from multiprocessing import freeze_support

        freeze_support()
    sys.stdout, sys.stderr = prepared(sys.stdout), prepared(sys.stderr)
    sys.exit(run(sys.argv[1:]))


def run(arguments: list[str]) -> int:
    """Do what the arguments ask for, and give the exit code."""
    try:
        try:
            return _run(arguments)
        finally:
            print(end="", flush=True)
    except InputError as error:
        complain(f"{error}, or give --overwrite" if isinstance(error, OccupiedError) else error)
        return UNREADABLE


def _run(arguments: list[str]) -> int:
    if arguments == ["--version"]:
        print(f"samehand {__version__}")
        return 0
    if ON_WINDOWS:
        windows.check_runtime()
    if arguments == ["--self-test"]:
        from samehand_app.cli.self_test import run_self_test

        return run_self_test()
    if arguments and (arguments[0] in COMMANDS or arguments[0].startswith("-")):
        return _command(arguments)
    return _window(windows.with_wildcards_expanded(arguments) if ON_WINDOWS else arguments)


def _command(arguments: list[str]) -> int:
    from typing import Annotated

    import typer

    app = typer.Typer(
        help=HELP,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )

    @app.callback()
    def options(
        version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
        self_test: Annotated[bool, typer.Option("--self-test", help="Check this installation.")] = False,
    ) -> None:
        pass

    for name in [arguments[0]] if arguments[0] in COMMANDS else COMMANDS:
        module, _, attribute = COMMANDS[name].partition(":")
        command = getattr(import_module(f"{__name__}.{module}"), attribute)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    program = typer.main.get_command(app)
    if ON_WINDOWS:
        arguments = windows.with_wildcards_expanded(arguments, set(windows.valued_options(program)))
    try:
        program(arguments, prog_name="samehand")
    except SystemExit as stop:
        return int(stop.code or 0)
    return 0


def _window(arguments: list[str]) -> int:
    from difflib import get_close_matches
    from pathlib import Path

    paths = [Path(argument) for argument in arguments]
    if paths and not paths[0].suffix and not paths[0].exists():
        close = get_close_matches(arguments[0], COMMANDS, n=1)
        advice = f"did you mean '{close[0]}'?" if close else "'samehand --help' lists the commands"
        raise InputError(f"{arguments[0]}: there is no such command or file; {advice}")

    from samehand_app.window.launch import open_window

    return open_window(paths)
