"""Simulated writers, pens and papers, for judging SameHand and for teaching."""
