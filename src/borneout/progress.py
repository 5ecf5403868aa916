"""Progress bars on standard error, for work that turns out to be long."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm

_DELAY_SECONDS = 2.0
_LOG_INTERVAL_SECONDS = 30.0


@contextmanager
def progress(task: str, total: int | None = None, unit: str = "it") -> Iterator[Callable[[int], object]]:
    """Yield a function that advances a bar by so many units.

    Quick work shows nothing. A terminal gets a live bar; a log file gets an update twice a minute.
    """
    live = sys.stderr.isatty()
    with tqdm(
        desc=task,
        total=total,
        unit=unit,
        unit_scale=unit == "B",
        leave=False,
        delay=_DELAY_SECONDS if live else _LOG_INTERVAL_SECONDS,
        mininterval=0.1 if live else _LOG_INTERVAL_SECONDS,
        maxinterval=2 * _LOG_INTERVAL_SECONDS,
    ) as bar:
        yield bar.update
