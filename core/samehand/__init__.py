"""SameHand's library: from a scan to a finding, with no window."""

__version__ = "0.2.0"
