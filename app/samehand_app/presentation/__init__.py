"""The words and drawings that the window, the commands and the reports share."""
