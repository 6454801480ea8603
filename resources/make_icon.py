"""Draw the icon, two written lines that make an equals sign: `python resources/make_icon.py`."""

import numpy as np
from PIL import Image, ImageDraw

from samehand_resources import FOLDER

SIZE, OVERSAMPLING = 512, 4
GROUND, QUESTIONED, KNOWN = "#17406f", "#f5b54f", "#ffffff"


def draw_loops(canvas: ImageDraw.ImageDraw, side: int, baseline: float, colour: str) -> None:
    """Three slanted loops from a pen that presses harder on the way down."""
    turn = np.linspace(0, 6 * np.pi, 3000)
    height = 0.115 * (1 - np.cos(turn))
    xs = 0.14 + 0.72 * turn / turn[-1] + 0.092 * np.sin(turn) + 0.2 * height
    radii = 0.019 - 0.006 * np.sin(turn)
    for x, y, radius in zip(xs, baseline - height, radii, strict=True):
        canvas.circle((x * side, y * side), radius * side, fill=colour)


def main() -> None:
    side = SIZE * OVERSAMPLING
    image = Image.new("RGBA", (side, side))
    canvas = ImageDraw.Draw(image)
    canvas.rounded_rectangle((0.03 * side, 0.03 * side, 0.97 * side, 0.97 * side), 0.2 * side, GROUND)
    draw_loops(canvas, side, 0.44, QUESTIONED)
    draw_loops(canvas, side, 0.79, KNOWN)
    image.reduce(OVERSAMPLING).save(FOLDER / "icon.png", optimize=True)


if __name__ == "__main__":
    main()
