"""Fitting and validating calibrations: measure, pair, fit, judge the writers left out, tabulate."""
