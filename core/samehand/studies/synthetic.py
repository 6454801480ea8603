"""Seeded synthetic writers."""

from samehand.simulation.synthetic import SyntheticPage, synthetic_page, synthetic_scan

__all__ = ["SyntheticPage", "synthetic_page", "synthetic_scan"]
