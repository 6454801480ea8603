"""What examiners keep: cases and galleries."""
