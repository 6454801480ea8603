"""The classroom: a window of its own, fit for a projector, that gives nothing back to a case."""
