"""A Windows Python under Debian 12's Wine, for building and trying SameHand with no Windows machine."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from environment import ROOT
from system_libraries import install_packages

TOOLS = {"wine": "wine", "/usr/lib/wine/wine64": "wine64", "makensis": "nsis", "ld": "binutils"}
TOOLS |= {"Xvfb": "xvfb"}
"""Each program's Debian package."""
PYTHON = "3.11"
"""Later ones make calls that Wine 8 lacks."""
OVERRIDES = (
    "mscoree,mshtml,winedbg.exe,winemenubuilder.exe=d",  # No add-ons, debugger or Linux menu entries.
    "msvcp140,msvcp140_1,msvcp140_2=n",  # Wine's own C++ runtime would hide that a bundle lacks one.
    "ucrtbase,mscms=n,b",
)


@dataclass(frozen=True)
class Wine:
    folder: Path
    variables: dict[str, str]

    def python(self, *arguments: str | Path) -> int:
        """Runs Python in the checkout, and gives its exit code. It fails on a terminal, so it gets a pipe."""
        command = ["wine", self.folder / "python" / "python.exe", "-u", *arguments]
        with subprocess.Popen(
            command,
            cwd=ROOT,
            env=self.variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        ) as process:
            for line in process.stdout or ():
                print(line.decode(errors="replace").rstrip(), flush=True)
        return process.returncode


@contextmanager
def running(folder: Path) -> Iterator[Wine]:
    """Wine on a screen of its own. `folder` keeps the set-up for the next time."""
    if missing := [package for program, package in TOOLS.items() if not shutil.which(program)]:
        install_packages("Wine and the installer's compiler", "apt-get", missing)
    _provide_python(folder)
    screen = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1920x1200x24"]
    with subprocess.Popen(screen, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as xvfb:
        assert xvfb.stdout
        variables = os.environ | {
            "DISPLAY": f":{xvfb.stdout.readline().strip()}",
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(folder / "system"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": ";".join(OVERRIDES),
            "WINEPATH": f"Z:{folder}/python/Library/bin",
            "PYTHONPATH": ";".join(f"Z:{ROOT / layer}" for layer in ("core", "app", "resources")),
        }
        try:
            _start_system(folder, variables)
            yield Wine(folder, variables)
        finally:
            subprocess.call(["wineserver", "--kill"], env=variables)  # That of this prefix alone.
            xvfb.terminate()


def _provide_python(folder: Path) -> None:
    python, uv = folder / "python", folder / "tools" / "bin" / "uv"
    if not uv.exists():
        if not shutil.which("micromamba"):
            sys.exit("Python for Windows is fetched with micromamba. Install that, and try again.")
        create = ["micromamba", "create", "--yes", "--quiet", "--root-prefix", str(folder / "mamba")]
        create += ["--override-channels", "--channel", "conda-forge", "--prefix"]
        subprocess.run([*create, python, "--platform", "win-64", f"python={PYTHON}", "icu"], check=True)
        subprocess.run([*create, folder / "tools", "uv"], check=True)
    # Unlike pip, uv reads a requirement's markers as the other system would.
    install = ["pip", "install", "--quiet", "--only-binary", ":all:", "--python", sys.executable]
    install += ["--target", str(python / "Lib" / "site-packages"), "--python-version", PYTHON]
    install += ["--python-platform", "x86_64-pc-windows-msvc", "--extra", "test", "--extra", "bundle"]
    subprocess.run([uv, *install, "--requirements", ROOT / "pyproject.toml"], check=True)


def _start_system(folder: Path, variables: dict[str, str]) -> None:
    """Gives Wine what Windows 10 has and it lacks. No bundle takes files from its system folder."""

    def run(*command: str) -> None:
        quiet = subprocess.DEVNULL  # Its services would hold a pipe open for as long as they run.
        subprocess.run(command, env=variables, stdin=quiet, stdout=quiet, stderr=quiet, check=True)

    system, python = folder / "system" / "drive_c" / "windows" / "system32", folder / "python"
    (folder / "system").mkdir(exist_ok=True)
    run("wineserver", "--persistent")
    run("wine", "wineboot")
    if (system / "icuuc.dll").exists():
        return
    run("wine", "winecfg", "-v", "win10")
    (icu,) = python.glob("Library/bin/icuuc[0-9]*.dll")
    version = icu.stem.removeprefix("icuuc")
    for library in icu, icu.with_stem(f"icudt{version}"), python / "ucrtbase.dll":
        (system / library.name).unlink(missing_ok=True)
        shutil.copy(library, system)
    _forward(system / "bcryptprimitives.dll", {"ProcessPrng": "advapi32.SystemFunction036"})
    qt = python / "Lib" / "site-packages" / "PySide6"
    # Qt asks for the screen's colour profile, and takes sRGB when the answer is 0.
    names = _imported(qt / "plugins" / "platforms" / "qwindows.dll", "mscms.dll")
    _forward(system / "mscms.dll", dict.fromkeys(names, "kernel32.IsDebuggerPresent"))
    names = _imported(qt / "Qt6Core.dll", "icuuc.dll")
    _forward(system / "icuuc.dll", {name: f"{icu.stem}.{name}_{version}" for name in names})


def _imported(caller: Path, library: str) -> list[str]:
    listing = subprocess.check_output(["objdump", "--private-headers", caller], text=True)
    table = listing.split(f"DLL Name: {library}")[1].split("\n\n")[0]
    return [row.split()[-1] for row in table.splitlines()[2:]]


def _forward(library: Path, targets: dict[str, str]) -> None:
    """Links a DLL with no code, whose functions are those of other DLLs."""
    with TemporaryDirectory() as folder:
        exports = Path(folder, "exports.def")
        lines = (f"{name} = {target}\n" for name, target in targets.items())
        exports.write_text(f"LIBRARY {library.name}\nEXPORTS\n{''.join(lines)}")
        library.unlink(missing_ok=True)
        subprocess.run(["ld", "-m", "i386pep", "--shared", "-e", "0", exports, "-o", library], check=True)
