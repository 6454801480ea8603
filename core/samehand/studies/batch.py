"""Running one job over many items on all cores."""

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
    items. `workers` defaults to the cores, which the variable LOKY_MAX_CPU_COUNT can limit.
    """
    from joblib import Parallel, cpu_count, delayed

    workers = 1 if len(items) < FEW else min(workers or cpu_count(), len(items))
    progress(step, 0, len(items))
    run = Parallel(workers, return_as="generator", batch_size=1, max_nbytes=None)
    for done, result in enumerate(run(delayed(_attempt)(job, item, workers > 1) for item in items), 1):
        progress(step, done, len(items))
        yield result


def _attempt(job: Callable[[Item], Result], item: Item, in_worker: bool) -> Result | InputError:
    if in_worker:
        import cv2

        cv2.setNumThreads(1)  # Each core has a worker of its own.
    try:
        return job(item)
    except InputError as error:
        return error
