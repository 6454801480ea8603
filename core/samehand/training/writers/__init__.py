"""Training the writer network, which is the default method."""
