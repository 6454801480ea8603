"""Seeded synthetic writers, for tests, examples and lessons. No quoted figure rests on them."""

from samehand.simulation.synthetic.page import PEN_WIDTH, SyntheticPage, synthetic_page, synthetic_scan

__all__ = ["PEN_WIDTH", "SyntheticPage", "synthetic_page", "synthetic_scan"]
