import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from samehand.self_test import SAMPLES

with_gcc = pytest.mark.skipif(
    sys.platform != "linux" or not shutil.which("gcc"), reason="the Linux bundle's stand-ins need gcc"
)
SITE = Path(find_spec("cv2").origin).parents[1]
LIBRARIES = ("cv2/*.so", "opencv*.libs/*", "pillow_heif.libs/*", "scipy.libs/*", "PySide6/Qt/lib/libicu*")

USING_EACH = """
import sys, cv2, numpy as np, pillow_heif
from PySide6.QtCore import QCollator, QLocale

matrix = np.random.default_rng(0).random((200, 200))  # OpenCV leaves only large ones to OpenBLAS.
assert np.allclose(cv2.gemm(matrix, matrix, 1, None, 0), matrix @ matrix)
assert np.allclose(cv2.SVDecomp(matrix)[0].ravel(), np.linalg.svd(matrix)[1])
grey = (255 * matrix).astype(np.uint8)
for suffix in ".png", ".jpg", ".pgm":
    assert cv2.imdecode(cv2.imencode(suffix, grey)[1], cv2.IMREAD_UNCHANGED).shape == grey.shape
assert cv2.imdecode(np.zeros(999, np.uint8), cv2.IMREAD_UNCHANGED) is None
assert np.asarray(pillow_heif.open_heif(sys.argv[1])).std() > 0
order = QCollator(QLocale("de"))
order.setNumericMode(True)
assert order.compare("ä 9", "ä 10") < 0 and order.compare("ä", "b") < 0
print(open("/proc/self/maps").read())
"""


@with_gcc
def test_the_libraries_work_on_their_stand_ins_and_without_what_is_left_out(script, tmp_path):
    leaving_out = script("leaving_out")
    paths = [path for pattern in LIBRARIES for path in SITE.glob(pattern)]
    collected = [leaving_out.Entry(str(path.relative_to(SITE)), str(path), "BINARY") for path in paths]
    slim = script("stand_ins").with_stand_ins(collected, tmp_path)
    kept = leaving_out.without_orphans(slim, collected)
    assert sum(Path(each.source).stat().st_size for each in kept) < sum(map(os.path.getsize, paths)) - 100e6

    stand_ins = [each.source for each in kept if each not in collected]
    variables = {"LD_PRELOAD": ":".join(stand_ins), "LD_LIBRARY_PATH": str(SITE / "scipy.libs")}
    command = [sys.executable, "-X", "utf8", "-c", USING_EACH, SAMPLES / "synthetic.heic"]
    loaded = subprocess.check_output(command, env=os.environ | variables, text=True)
    assert not [each.place for each in collected if each not in kept and each.source in loaded]


PLOTTING_AND_FITTING = """
import absent
absent.stand_in()
import numpy as np, pyqtgraph, scipy.cluster.hierarchy, scipy.ndimage, scipy.optimize, scipy.sparse.csgraph

application, plot = pyqtgraph.mkQApp(), pyqtgraph.PlotWidget()
empty = plot.grab().toImage()
plot.plot([0, 1], [0, 1], pen="r")
assert plot.grab().toImage() != empty
assert scipy.optimize.minimize(lambda x: (x[0] - 2) ** 2, [0.0]).x.round(3) == 2
assert scipy.optimize.least_squares(lambda x: x - 2, [1.0], bounds=(0, 5)).x.round(3) == 2
assert scipy.sparse.csgraph.minimum_spanning_tree(np.ones((3, 3))).sum() == 2
assert scipy.ndimage.gaussian_filter1d(np.ones(9), 1).sum().round() == 9
"""


def test_plots_and_fits_need_none_of_the_absent_modules(script):
    folder = Path(script("absent").__file__).parent
    done = subprocess.run([sys.executable, "-c", PLOTTING_AND_FITTING], cwd=folder, capture_output=True)
    assert (done.returncode, b"Traceback" in done.stderr) == (0, False), done.stderr
