"""Fitting the default method. Only `network` and `optimise` need PyTorch."""
