"""How a long job tells its caller how far it is."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with the step's name, the items done and their total. It cancels the job by raising."""


def silent(step: str, done: int, total: int) -> None:
    """The `Progress` of a caller who does not care."""
