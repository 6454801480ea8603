"""What the window does to the open case, apart from how it looks."""
