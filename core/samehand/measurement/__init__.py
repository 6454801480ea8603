"""What a method makes of one item, with no calibration and no other item in sight."""
