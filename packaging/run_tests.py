"""Runs the tests, installing what they need first. Arguments are passed on to pytest."""

import os
import shutil
import sys

import environment

SCREEN = ["-o", "xvfb_width=1920", "-o", "xvfb_height=1200", "-o", "xvfb_colordepth=24"]

if __name__ == "__main__":
    environment.prepare("test")
    options = ["-n", "auto", "--maxprocesses", "4"]
    if sys.platform == "linux" and shutil.which("Xvfb"):
        # Each worker gets a screen of its own. Qt's offscreen platform would hide missing X libraries.
        os.environ["QT_QPA_PLATFORM"] = "xcb"
        options += SCREEN
    else:
        options += ["-p", "no:xvfb"]
    sys.exit(environment.run("-m", "pytest", *options, *sys.argv[1:], folder=environment.ROOT))
