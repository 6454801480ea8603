"""Opens SameHand from a checkout, installing what it needs first. Arguments are passed on to `samehand`."""

import sys

import environment

if __name__ == "__main__":
    environment.prepare()
    sys.exit(environment.run("-P", "-c", "from samehand_app.cli import main; main()", *sys.argv[1:]))
