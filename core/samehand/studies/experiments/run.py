"""Running a study from Python."""

from samehand.experiments.run import run_study
from samehand.experiments.values import Plan

__all__ = ["Plan", "run_study"]
