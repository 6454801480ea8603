"""Separate a page's handwriting from its paper, rules, print and other marks."""

from samehand.ink.strokes.separation import MAY_BE_PRINT, find_strokes

__all__ = ["MAY_BE_PRINT", "find_strokes"]
