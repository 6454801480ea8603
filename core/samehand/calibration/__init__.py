"""The steps of `calibrate` and `validate`: measure pages, pair them, fit, and tabulate."""
