"""Training the ink network on composites of real handwriting and drawn paper."""
