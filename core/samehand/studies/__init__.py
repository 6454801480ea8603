"""The documented names of `samehand.simulation.synthetic` and `samehand.experiments.run`."""
