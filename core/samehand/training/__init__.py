"""Fitting the networks and tables that SameHand ships."""
