"""What a stored measurement depends on, so that it is made again exactly when that changes."""

from samehand import ink
from samehand.methods import method_named


def fingerprint(method: str) -> bytes:
    """Store it beside measurements by this method."""
    return f"{ink.VERSION} {method_named(method).version} {method_named('default').version}".encode()


def is_current(stored: bytes, method: str) -> bool:
    """Whether measurements that were stored with this fingerprint are those that would be made now."""
    return stored == fingerprint(method)
