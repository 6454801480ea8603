"""Fitting what the reading of a page relies on: the count of characters, and which way is up."""
