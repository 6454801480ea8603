"""An examination: its items and writers, what was found and thought of them, and its file."""
