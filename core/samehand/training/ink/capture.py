"""What a scanner, camera, copier or fax does to a composite."""

import cv2
import numpy as np
from PIL import Image

from samehand.arrays import Floats, Pixels
from samehand.scans.raster import grey_of
from samehand.training.ink.canvas import SIDE, times
from samehand.training.noise import Random, disc, edge, grain, log_uniform, one_of, smooth_noise


def lens(scale: float, random: Random) -> Floats | None:
    """The kernel by which a point of light spreads; None for a sharp scan."""
    fault = one_of(("none", "soft", "shake", "defocus"), random, (6, 3, 0.6, 0.5))
    if fault == "none":
        return None
    if fault == "soft":
        bell = cv2.getGaussianKernel(9, log_uniform(0.6, 1.6, random))
        return np.asarray(bell @ bell.T, np.float32)
    length = min(scale, 1.3) * random.uniform(4, 15)
    spread = edge(length, random.uniform(0, np.pi)) if fault == "shake" else disc(0.6 * length)
    return np.asarray(spread / spread.sum(), np.float32)


def through(image: Pixels, kernel: Floats | None) -> Pixels:
    return image if kernel is None else np.asarray(cv2.filter2D(image, -1, kernel), np.uint8)


def lit(image: Pixels, random: Random) -> Pixels:
    """Under uneven light, perhaps with a shadow's edge."""
    light = 0.9 + 0.1 * smooth_noise((SIDE, SIDE), 400, random)
    if random.random() < 0.3:
        shadow = smooth_noise((SIDE, SIDE), 450, random) * np.float32(log_uniform(3, 40, random))
        light *= 1 - np.float32(random.uniform(0.1, 0.5)) * np.clip(shadow, 0, 1)
    return times(image, light[..., None] * np.float32(random.uniform(0.6, 1.1)))


def recorded(image: Pixels, random: Random) -> Pixels:
    """In colour or grey, perhaps coarse, sharpened, noisy and compressed."""
    if random.random() < 0.4:
        image = grey_of(image)
    coarse = log_uniform(0.33, 0.8, random) if random.random() < 0.22 else 1.0
    image = np.asarray(cv2.resize(image, None, fx=coarse, fy=coarse, interpolation=cv2.INTER_AREA), np.uint8)
    if random.random() < 0.2:
        sharper = random.uniform(0.3, 1.2)
        image = np.asarray(
            cv2.addWeighted(image, 1 + sharper, cv2.blur(image, (5, 5)), -sharper, 0), np.uint8
        )
    if random.random() < 0.55:
        noise = log_uniform(0.004, one_of((0.04, 0.15), random, (5, 1)), random) * grain(
            image.shape, int(random.integers(1, 5)), random
        )
        image = times(image, 1 + (noise[..., None] if image.ndim == 3 else noise))
    if random.random() < 0.6:
        _, data = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, int(random.integers(25, 92))])
        image = np.asarray(cv2.imdecode(data, cv2.IMREAD_UNCHANGED), np.uint8)
    return np.asarray(cv2.resize(image, (SIDE, SIDE), interpolation=cv2.INTER_CUBIC), np.uint8)


def thresholded(image: Pixels, level: float, random: Random) -> Pixels:
    """Black and white at `level`, perhaps with a fax's coarse rows."""
    across, down = one_of(((1.0, 1.0), (0.67, 0.67), (0.67, 0.33)), random, (5, 1, 1))
    grey = cv2.resize(grey_of(image), None, fx=across, fy=down, interpolation=cv2.INTER_AREA)
    ragged = level * (1 + random.uniform(0, 0.08) * grain(grey.shape, 2, random))
    return np.asarray(cv2.resize(times(grey > ragged, 255), (SIDE, SIDE)), np.uint8)


def dithered(image: Pixels, random: Random) -> Pixels:
    """A copier's photo mode: error diffusion, or an ordered screen."""
    coarse = one_of((1.0, 1.0, 0.67, 1.5), random)
    grey = np.asarray(cv2.resize(grey_of(image), None, fx=coarse, fy=coarse), np.uint8)
    if random.random() < 0.6:
        white = np.asarray(Image.fromarray(grey).convert("1"))
    else:
        order = np.array([[0, 2], [3, 1]])
        order = np.kron(np.ones((2, 2)), 4 * order) + np.kron(order, np.ones((2, 2)))
        if random.random() < 0.5:  # Clustered dots.
            y, x = np.indices((int(random.integers(4, 8)),) * 2)
            order = (
                np.hypot(x - x.mean() + 0.1, y - y.mean() + 0.2).ravel().argsort().argsort().reshape(x.shape)
            )
        levels = np.tile(255 - (order + 0.5) * 255 / order.size, (len(grey) // len(order) + 1,) * 2)
        white = grey > levels[: len(grey), : len(grey)]
    return np.asarray(cv2.resize(times(white, 255), (SIDE, SIDE), interpolation=cv2.INTER_AREA), np.uint8)
