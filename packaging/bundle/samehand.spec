# PyInstaller's recipe: one folder, with a program for the command line and, where the system tells the two
# apart, one for the window.
import sys
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files

sys.path.insert(0, SPECPATH)
from notices import notices

from samehand import __version__

ROOT = Path(SPECPATH).parents[1]
ICON = None if sys.platform == "linux" else str(ROOT / "resources" / "samehand_resources" / "icon.png")
# Training, the tests' tools, and what would come along unused (readline is also under the GPL).
EXCLUDED = ["torch", "onnx", "samehand.training", "pytest", "hypothesis", "mypy"]
EXCLUDED += ["pandas", "sklearn", "numba", "llvmlite", "sympy", "setuptools", "tkinter", "readline"]
EXCLUDED += ["matplotlib", "zarr", "numcodecs"]  # pyqtgraph and tifffile need these only for what SameHand never asks.
# imagecodecs loads a codec on first use. These serve PNG, WebP, JPEG 2000 and the compressions of TIFF.
CODECS = "ccitt deflate imcd jpeg jpeg2k jpeg8 ljpeg lzma png shared shared_cython tiff webp zlib zstd".split()
codecs = [path.name.split(".")[0][1:] for path in Path(find_spec("imagecodecs").origin).parent.glob("_[a-z]*")]
EXCLUDED += [f"imagecodecs._{codec}" for codec in codecs if codec not in CODECS]

# Commands and methods are imported by name, which PyInstaller cannot follow.
modules = [
    ".".join(path.relative_to(ROOT / layer).with_suffix("").parts).removesuffix(".__init__")
    for layer, package in (("core", "samehand"), ("app", "samehand_app"))
    for path in (ROOT / layer / package).rglob("*.py")
]
modules += [f"joblib.externals.loky.backend.popen_loky_{'win32' if sys.platform == 'win32' else 'posix'}"]
modules += [f"imagecodecs._{codec}" for codec in codecs]
manual = [(str(page), "samehand_resources/docs") for page in (ROOT / "docs").glob("*.md")]
manual += [(str(ROOT / "docs" / "images"), "samehand_resources/docs/images")]

analysis = Analysis(
    [str(Path(SPECPATH, "start.py"))],
    pathex=[str(ROOT / layer) for layer in ("core", "app", "resources")],
    hiddenimports=[module for module in modules if not any(f"{module}.".startswith(f"{out}.") for out in EXCLUDED)],
    datas=collect_data_files("samehand_resources") + collect_data_files("docx") + manual,
    excludes=EXCLUDED,
    module_collection_mode={"docx": "py"},  # It finds its templates by way of its own folders.
)
Path(workpath, "THIRD-PARTY-LICENCES.txt").write_text(
    notices(source for _, source, _ in analysis.binaries), encoding="utf-8"
)

archive = PYZ(analysis.pure)
consoles = {"samehand": True} if sys.platform == "linux" else {"samehand": True, "samehand-window": False}
programs = [
    EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=ICON, upx=False)
    for name, console in consoles.items()
]
COLLECT(*programs, analysis.binaries, analysis.datas, name="SameHand", upx=False)
if sys.platform == "darwin":
    BUNDLE(programs[-1], analysis.binaries, analysis.datas, name="SameHand.app", icon=ICON, version=__version__)
