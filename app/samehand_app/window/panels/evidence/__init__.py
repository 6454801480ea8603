"""See the evidence: the map, the comparison chart, the traits and the lines."""
