"""Builds dist/SameHand, a folder that runs with no Python and no network, for the system it is built on."""

import sys

import environment

if __name__ == "__main__":
    environment.prepare("bundle")
    sys.exit(environment.run(environment.ROOT / "packaging" / "bundle" / "assemble.py"))
