"""Running one job over many items on all cores."""

import multiprocessing
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from samehand.errors import InputError
from samehand.progress import Progress, silent

Item = TypeVar("Item")
Result = TypeVar("Result")

FEW = 6
"""Fewer items than this are done sooner than worker processes start."""


def in_parallel(
    job: Callable[[Item], Result],
    items: Sequence[Item],
    step: str,
    progress: Progress = silent,
    workers: int | None = None,
) -> Iterator[Result | InputError]:
    """Each item's result in order, or the `InputError` that it raised, so one bad page stops no batch.

    Results are handed over as they come and only a few are under way, so memory does not grow with the
    items. `workers` defaults to the cores, which the variable LOKY_MAX_CPU_COUNT can limit. They end
    with this process, even if it is killed.
    """
    from joblib import Parallel, cpu_count, delayed

    workers = 1 if len(items) < FEW else min(workers or cpu_count(), len(items))
    progress(step, 0, len(items))
    run = Parallel(
        workers,
        return_as="generator",
        batch_size=1,
        max_nbytes=None,
        initializer=_start_worker,
        initargs=(os.getpid(),),
    )
    for done, result in enumerate(run(delayed(_attempt)(job, item) for item in items), 1):
        progress(step, done, len(items))
        yield result


def _start_worker(parent: int) -> None:
    import cv2

    cv2.setNumThreads(1)  # Each core has a worker of its own.
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: int) -> None:
    """Windows gives a worker a handle of its parent to wait on. Elsewhere an orphan gets a new parent."""
    if sys.platform == "win32" and (process := multiprocessing.parent_process()):
        process.join()
    else:
        while os.getppid() == parent:
            time.sleep(0.2)
    os._exit(1)


def _attempt(job: Callable[[Item], Result], item: Item) -> Result | InputError:
    try:
        return job(item)
    except InputError as error:
        return error
