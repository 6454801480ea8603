"""What a shaken or badly focused camera does to a line. The arguments are those of `copiers`."""

import cv2
import numpy as np

from samehand.arrays import Mask, Pixels

_SIDE = 21


def wandering_shake(
    mask: Mask, grey: Pixels, camera: np.random.Generator, random: np.random.Generator
) -> Pixels:
    """The hand drifts along a curve while the shutter is open."""
    heading = camera.uniform(0, 2 * np.pi) + np.cumsum(camera.normal(0, 0.12, 40))
    path = np.cumsum(np.exp(1j * heading)) * camera.uniform(9, 14) / 40
    path += complex(_SIDE / 2, _SIDE / 2) - path.mean()
    return _through(grey, np.histogram2d(path.imag, path.real, _SIDE, [(0, _SIDE)] * 2)[0])


def straight_shake(
    mask: Mask, grey: Pixels, camera: np.random.Generator, random: np.random.Generator
) -> Pixels:
    streak = np.zeros((_SIDE, _SIDE), np.float32)
    streak[_SIDE // 2, np.abs(np.arange(_SIDE) - _SIDE // 2) <= camera.uniform(3.5, 7.5)] = 1
    turn = cv2.getRotationMatrix2D((_SIDE // 2, _SIDE // 2), camera.uniform(0, 180), 1)
    return _through(grey, cv2.warpAffine(streak, turn, streak.shape))


def defocus(mask: Mask, grey: Pixels, camera: np.random.Generator, random: np.random.Generator) -> Pixels:
    """Each point becomes a disc."""
    away = np.hypot(*(np.indices((_SIDE, _SIDE)) - _SIDE // 2))
    return _through(grey, np.clip(camera.uniform(3, 5) + 0.5 - away, 0, 1))


def haze(mask: Mask, grey: Pixels, camera: np.random.Generator, random: np.random.Generator) -> Pixels:
    return np.asarray(cv2.GaussianBlur(grey, (0, 0), camera.uniform(1.6, 3)), np.uint8)


def _through(grey: Pixels, spread: np.ndarray) -> Pixels:
    return np.asarray(cv2.filter2D(grey, -1, spread / spread.sum()), np.uint8)
