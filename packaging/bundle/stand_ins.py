"""Small stand-ins for the large libraries that Linux wheels link to, and SameHand does not need.

A module does not load unless each library that it links to is there, so these cannot just be left out.
"""

import re
import struct
import subprocess
from collections.abc import Callable
from fnmatch import fnmatch
from itertools import accumulate
from pathlib import Path

from leaving_out import Entry

VIDEO = ("libavcodec", "libavformat", "libavutil", "libswscale")
ICU_UNUSED = re.compile(rb"\w+/((?!coll/)\w+/.+|.+\.cnv|unames\.icu|(?!res_)[a-z]{2,3}(_\w+)?\.res)\0")
"""All folders but collation, old encodings, and characters' and locales' names. Qt needs ICU to sort."""


def with_stand_ins(entries: list[Entry], folder: Path) -> list[Entry]:
    """They are built in `folder`."""
    folder.mkdir(exist_ok=True)
    files = {each.place: Path(each.source) for each in entries if each.is_library}

    def matching(pattern: str) -> list[str]:
        return [place for place in files if fnmatch(place, pattern)]

    def replace(pattern: str, caller: str, body: Callable[[str], str], *linked: str | Path) -> None:
        wanted = {name for place in matching(caller) for name in _symbols(files[place], "--undefined-only")}
        for place in matching(pattern):
            offered = {name.replace("@@", "@") for name in _symbols(files[place], "--defined-only")}
            files[place] = _stand_in(folder / files[place].name, sorted(wanted & offered), body, *linked)

    for name in VIDEO:
        replace(f"opencv*/{name}-*", "cv2/*.so", lambda _: "__builtin_trap();")
    replace("pillow.libs/libxcb-*", "PIL/*.so", lambda _: "__builtin_trap();")  # For screenshots.
    # These are asked for a codec, and their callers carry on without one. Pillow reads AVIF scans.
    replace("opencv*/libavif-*", "cv2/*.so", lambda _: "return 0;")
    replace("pillow_heif*/libx265-*", "pillow_heif*/libheif-*", lambda _: "return 0;")
    # SciPy's OpenBLAS has the functions of OpenCV's, behind a prefix. A tail call passes on any arguments.
    (blas,) = matching("scipy.libs/libscipy_openblas-*")
    forward = "extern void *scipy_{0}(void); return scipy_{0}();".format
    replace("opencv*/libopenblas*", "cv2/*.so", forward, files[blas], "-Wl,-rpath,$ORIGIN/../scipy.libs")
    for place in matching("PySide6/*/libicudata.so*"):
        files[place] = _less_icu_data(files[place], folder / files[place].name)
    return [each._replace(source=str(files[each.place])) if each.is_library else each for each in entries]


def _icu_data_in_use(package: bytes) -> bytes:
    """An ICU data package is a header, a count, the offsets of each item's name and data, and those."""
    start = int.from_bytes(package[:2], "little")
    header, body = package[:start], package[start:]
    count = int.from_bytes(body[:4], "little")
    offsets = list(struct.iter_unpack("<II", body[4 : 4 + 8 * count]))
    ends = [*(data for _, data in offsets[1:]), len(body)]
    items = {
        body[name : body.index(0, name) + 1]: body[data:end]
        for (name, data), end in zip(offsets, ends, strict=True)
    }
    kept = {name: data for name, data in items.items() if not ICU_UNUSED.fullmatch(name)}
    names, names_at = b"".join(kept), 4 + 8 * len(kept)
    names += bytes(-(names_at + len(names)) % 16)
    places = zip(
        accumulate(map(len, kept), initial=names_at),
        accumulate(map(len, kept.values()), initial=names_at + len(names)),
        strict=True,
    )
    table = b"".join(struct.pack("<II", *place) for place in list(places)[:-1])
    return b"".join([header, struct.pack("<I", len(kept)), table, names, *kept.values()])


def _less_icu_data(original: Path, library: Path) -> Path:
    data = library.with_suffix(".dat")
    _output("objcopy", "--output-target=binary", "--only-section=.rodata", original, data)
    data.write_bytes(_icu_data_in_use(data.read_bytes()))
    (name,) = (name for name in _symbols(original, "--defined-only") if name.startswith("icudt"))
    source = f'.section .rodata\n.balign 16\n.globl {name}\n.type {name}, %object\n{name}: .incbin "{data}"\n'
    return _link(library, ".s", source)


def _stand_in(library: Path, symbols: list[str], body: Callable[[str], str], *linked: str | Path) -> Path:
    """`symbols` are functions, as NAME or NAME@VERSION. All of one library's have the same version."""
    names = [symbol.partition("@")[0] for symbol in symbols]
    if version := "".join({symbol.partition("@")[2] for symbol in symbols}):
        script = library.with_suffix(".versions")
        script.write_text(f"{version} {{ global: *; }};\n")
        linked = (*linked, f"-Wl,--version-script={script}")
    return _link(
        library, ".c", "".join(f"void *{name}(void) {{ {body(name)} }}\n" for name in names), *linked
    )


def _link(library: Path, suffix: str, text: str, *linked: str | Path) -> Path:
    source = library.with_suffix(suffix)
    source.write_text(text)
    options = ["-O2", "-shared", "-fPIC", "-nostdlib", f"-Wl,-z,noexecstack,-z,defs,-soname,{library.name}"]
    _output("gcc", *options, source, *linked, "-o", library)
    return library


def _symbols(library: Path, which: str) -> list[str]:
    return [line.split()[-1] for line in _output("nm", "--dynamic", which, library)]


def _output(*command: str | Path) -> list[str]:
    return subprocess.check_output(command, text=True).splitlines()
