"""The parts of the main window that show the case and its finding."""
