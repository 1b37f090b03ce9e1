"""Other people's parsers under a cap, since a small file can keep one busy for ever."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kg.errors import InputError

if TYPE_CHECKING:
    from kg.base.isolation import Worker


# For any file, and for each of its megabytes. Real files take about a tenth of the latter.
SECONDS, SECONDS_PER_MB = 5, 30
MEGABYTES, MEGABYTES_PER_MB = 500, 400


def capped[T](read: Callable[..., T], data: bytes, path: str | Path, *more: Any) -> T:
    from kg.base.isolation import Limits, StoppedError

    size = len(data) / 1e6
    seconds, megabytes = SECONDS + SECONDS_PER_MB * size, MEGABYTES + MEGABYTES_PER_MB * size
    limits = Limits(int(megabytes * 1e6), processor_seconds=seconds)
    try:
        return _worker().call(limits, read, data, path, *more)
    except StoppedError as error:
        problems = {
            "time": f"takes more than {seconds:.0f} s to read, the limit for its size",
            "memory": f"expands to more than {megabytes:,.0f} MB, the limit for its size",
            "crash": "crashes its reader",
        }
        raise InputError(
            f"{path}: the file {problems[str(error)]}; if you trust it, save it as text or CSV."
        ) from None


@cache
def _worker() -> Worker:
    from kg.base.isolation import Worker

    return Worker(__name__)
