"""Fitting what ships with SameHand, apart from the calibrations. Start at `train`."""
