"""Fitting and validating calibrations: measure pages, pair them, fit, judge the writers left out, and tabulate."""
