"""The files that ship with SameHand. README.md beside them gives the command that makes each."""

from pathlib import Path

FOLDER = Path(__file__).parent
