"""Reports and figures, written to files."""
