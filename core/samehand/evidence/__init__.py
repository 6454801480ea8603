"""From distances to findings: calibration, likelihood ratios, reliability and checks."""
