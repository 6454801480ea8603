"""What the benchmarks measure. Each script prints one figure a line, which `__main__` lays out in tables."""

import os
import resource
import statistics
import subprocess
import sys
import time
from typing import NamedTuple

RSS_IN_A_MEGABYTE = 1e6 if sys.platform == "darwin" else 1e6 / 1024


class Figure(NamedTuple):
    task: str
    seconds: float
    processor: float
    """Seconds of all threads and processes together, which other programs on the machine distort far less."""
    megabytes: float
    """The peak of the largest process, up to the end of this task."""
    stall: float = 0.0
    """The longest time for which the window did not answer, in seconds."""

    def show(self):
        print(self.task, *(f"{value:.4f}" for value in self[1:]), sep="\t", flush=True)

    @classmethod
    def read(cls, line):
        task, *values = line.split("\t")
        return cls(task, *map(float, values))


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / RSS_IN_A_MEGABYTE


def clocked(job, *arguments):
    """The job's result, and the seconds that it took on the clock and on the processor."""
    start = time.perf_counter(), time.process_time()
    result = job(*arguments)
    return result, (time.perf_counter() - start[0], time.process_time() - start[1])


def show(task, job, repeats=5):
    """Prints the median of some calls, and gives the last one's result."""
    results, times = zip(*(clocked(job) for _ in range(repeats)), strict=True)
    Figure(task, *map(statistics.median, zip(*times, strict=True)), peak_megabytes()).show()
    return results[-1]


def on_cores(count):
    """Confines this process and its children, where the system allows it. Call it before NumPy loads."""
    os.environ["LOKY_MAX_CPU_COUNT"] = str(count)
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:count])


def command(task, *arguments, repeats=1, cores=None):
    """The median run of `samehand` from a cold start. The caller must be small: a child inherits its peak."""
    runs = []
    for _ in range(repeats):
        start = time.perf_counter()
        process = subprocess.Popen(
            [sys.executable, "-m", "samehand_app", *map(str, arguments)],
            stdout=subprocess.DEVNULL,
            preexec_fn=(lambda: on_cores(cores)) if cores else None,
        )
        _, status, used = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, process.args)
        seconds = time.perf_counter() - start, used.ru_utime + used.ru_stime
        runs.append(Figure(task, *seconds, used.ru_maxrss / RSS_IN_A_MEGABYTE))
    return sorted(runs)[repeats // 2]
