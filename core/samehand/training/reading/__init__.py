"""Training the line network, which tells a line's kind, script, orientation, size and characters."""
