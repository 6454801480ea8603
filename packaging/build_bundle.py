"""Builds a folder in dist/ that runs with no Python and no network, for the system it is built on."""

import shutil
import sys

import environment
from system_libraries import install_packages

if __name__ == "__main__":
    environment.prepare("bundle")
    if sys.platform == "linux" and not shutil.which("gcc"):
        if not shutil.which("apt-get"):
            sys.exit("The bundle is built with gcc and binutils. Install them, and try again.")
        install_packages("a C compiler", "apt-get", ["gcc"])
    sys.exit(environment.run(environment.ROOT / "packaging" / "assemble.py"))
