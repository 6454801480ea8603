"""From pixels to handwriting: the page, its ink, its lines, the examiner's edits and the wipe."""

VERSION = 1
"""Raised whenever the same scan would give other ink, so that ink kept on disk is found again."""
