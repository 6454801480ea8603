"""What files of format 1 rest on, and the present SameHand would otherwise no longer have."""
