"""The default method."""

from samehand.methods.learned.method import Learned

__all__ = ["Learned"]
