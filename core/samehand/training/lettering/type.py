"""Words set in a font."""

from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw

from samehand.arrays import Pixels
from samehand.training.lettering.fonts import font_at, has_letter

EM = 72
"""Pixels: the size at which text is set."""


def set_in_type(text: str, font: Path, size: int = EM) -> Pixels:
    """The text's cover, 255 on ink, cut to its width. It is 2.5 ems high, with the baseline at 1.6."""
    face, text = font_at(font, size), "".join(letter for letter in text if has_letter(font, letter))
    image = Image.new("L", (int(face.getlength(text)) + 2 * size, int(2.5 * EM)))
    ImageDraw.Draw(image).text((size, 1.6 * EM), text, 255, face, "ls")
    cover = np.asarray(image)
    x, _, width, _ = cv2.boundingRect(cover)
    return cover[:, max(x - 2, 0) : x + width + 2].copy()
