"""Separate a page's handwriting from its paper, rules, print and other marks."""

from samehand.ink.strokes.separation import find_strokes

__all__ = ["find_strokes"]
