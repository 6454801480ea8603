"""Draws `probe.png`: three synthetic lines on ruled paper, with a printed label."""

import cv2

from samehand.ink.values import DPI
from samehand.scans.write import png_bytes
from samehand.simulation.papers import with_paper
from samehand.simulation.synthetic import synthetic_page
from samehand_resources import FOLDER

pixels = with_paper(synthetic_page(7, 0, 130).pixels[60:480, 100:900].copy(), "ruled", 0)
cv2.putText(pixels, "Sheet 1", (500, 50), cv2.FONT_HERSHEY_DUPLEX, 1.2, 0, 2, cv2.LINE_AA)
(FOLDER / "probe.png").write_bytes(png_bytes(pixels, DPI))
