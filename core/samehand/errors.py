"""The one error that is the user's to fix."""


class InputError(Exception):
    """A file or setting that cannot be used. The message is one line that names it and the cause."""
