"""What lies behind a finding: the map, the comparison chart, the traits and the lines one by one."""
