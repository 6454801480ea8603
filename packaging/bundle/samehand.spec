# PyInstaller's recipe: one folder, with a program for the command line and, where the system tells the two
# apart, one for the window.
import os
import sys
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files

sys.path.insert(0, SPECPATH)
from notices import notices, strangers
from absent import ABSENT
from leaving_out import Entry, without, without_copies, without_orphans, without_symbols
from stand_ins import with_stand_ins

from samehand import __version__

ROOT = Path(SPECPATH).parents[1]
ICON = None if sys.platform == "linux" else str(ROOT / "resources" / "samehand_resources" / "icon.png")
EXCLUDED = [*strangers(), *ABSENT, "samehand.training", "tkinter", "readline"]  # The last is under the GPL.
# Named by code that SameHand never runs.
EXCLUDED += [f"scipy.{part}" for part in ("stats", "signal", "integrate", "interpolate", "io", "datasets")]
EXCLUDED += ["PySide6.QtNetwork", "PySide6.QtTest", "PySide6.QtUiTools", "ssl", "_ssl", "lxml.objectify"]
EXCLUDED += ["pygments", "pydoc_data", "curses", "PIL._imagingtk"]
# imagecodecs loads a codec on first use. These serve PNG, WebP, JPEG 2000 and the compressions of TIFF.
CODECS = "ccitt deflate imcd jpeg jpeg2k jpeg8 ljpeg lzma png shared shared_cython tiff webp zlib zstd".split()
codecs = [path.name.split(".")[0][1:] for path in Path(find_spec("imagecodecs").origin).parent.glob("_[a-z]*")]
EXCLUDED += [f"imagecodecs._{codec}" for codec in codecs if codec not in CODECS]
UNUSED_FILES = [
    *("onnxruntime/capi/libonnxruntime.*", "onnxruntime/capi/onnxruntime.dll"),  # Its module has all of it again.
    *("lxml/html/*", "lxml/isoschematron/*", "docx/templates/default-docx-template/*", "pyqtgraph/icons/peegee/*"),
    *("cv2/opencv_videoio_*", "cv2/data/*", "PySide6/opengl32sw.dll", "PySide6/Qt6Network.dll", "PySide6/*translations/*"),
    *(f"PySide6/*plugins/{kind}/*" for kind in ("egldeviceintegrations", "generic", "networkinformation", "tls")),
    *(f"PySide6/*/platforms/*q{name}*" for name in ("direct2d", "eglfs", "linuxfb", "minimal", "vkkhr", "vnc")),
    *("ucrtbase.dll", "api-ms-win-*.dll", "icu*.dll"),  # Windows 10 has these, and Qt works with no other ICU.
    *(f"PySide6/*plugins/*{name}*" for name in ("gtk", "qpdf", "virtualkeyboard")),
]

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
collected = [Entry(*entry) for entry in analysis.binaries + analysis.datas]
files = without(collected, UNUSED_FILES)
if sys.platform == "linux":
    files = without_orphans(with_stand_ins(files, Path(workpath, "stand-ins")), collected)
libraries = [each.source for each in files if each.is_library and not each.source.startswith(workpath)]
if sys.platform == "win32" and "WINEPREFIX" in os.environ:
    if of_wine := [each for each in libraries if Path(each).is_relative_to(os.environ["WINDIR"])]:
        sys.exit(f"These are Wine's own, and would not work on Windows: {', '.join(of_wine)}")
Path(workpath, "THIRD-PARTY-LICENCES.txt").write_text(notices(libraries), encoding="utf-8")
if sys.platform == "linux":
    files = without_symbols(without_copies(files), Path(workpath, "stripped"))

archive = PYZ(analysis.pure)
consoles = {"samehand": True} if sys.platform == "linux" else {"samehand": True, "samehand-window": False}
programs = [
    EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=ICON, upx=False)
    for name, console in consoles.items()
]
COLLECT(*programs, files, name="SameHand", upx=False)
if sys.platform == "darwin":
    BUNDLE(programs[-1], files, name="SameHand.app", icon=ICON, version=__version__)
