"""Running numbered jobs on joblib's workers, with results in order."""

import pickle
from collections.abc import Callable, Generator, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

from ipymines.board import MinesError, needed, switch, whole_number

if TYPE_CHECKING:
    from tqdm import tqdm

_Result = TypeVar("_Result")
_MAX_JOBS = 100_000
_QUIET_SECONDS = 0.5


def checked_workers(n_jobs: object) -> int | None:
    """Return a user's `n_jobs`."""
    if n_jobs is None:
        return None
    if not (workers := whole_number("n_jobs", n_jobs, -_MAX_JOBS, _MAX_JOBS)):
        raise MinesError("n_jobs must be a number of workers, or -1 for one on each core, not 0")
    return workers


def progress_bar(total: int, unit: str, progress: object) -> "tqdm[Any]":
    """Return a bar that shows only if the work takes a while."""
    from tqdm.auto import tqdm

    hidden = not switch("progress", progress)
    return tqdm(total=total, unit=unit, leave=False, delay=_QUIET_SECONDS, disable=hidden)


def in_order(
    function: Callable[..., _Result],
    jobs: Iterable[tuple[Any, ...]],
    workers: int | None,
    name: str,
) -> Generator[_Result, None, None]:
    """Yield results in order. Losses end sooner, so the first to finish are no fair sample."""
    joblib = needed("joblib", name)
    try:
        parallel = joblib.Parallel(workers, return_as="generator")
    except ValueError:  # not every backend can
        parallel = joblib.Parallel(workers)
    try:
        yield from parallel(joblib.delayed(function)(*job) for job in jobs)
    except pickle.PicklingError as error:
        raise MinesError(
            "the strategy cannot be sent to other processes: it uses something that does not "
            "pickle, such as a widget or a file; drop that, or use n_jobs=1"
        ) from error
