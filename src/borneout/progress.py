"""Progress bars on standard error, for work that turns out to be long."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import ClassVar
from weakref import WeakSet

from tqdm import tqdm

_DELAY_SECONDS = 2.0
_LOG_INTERVAL_SECONDS = 30.0


class _Bar(tqdm):  # type: ignore[type-arg]
    # tqdm's own lock is shared with forked processes, so one that is killed while it draws would stop all the others.
    _lock = threading.RLock()
    _instances: ClassVar[WeakSet[object]] = WeakSet()
    monitor_interval = 0  # Its thread could hold the lock at a fork. With miniters=1 a bar needs none.

    def __del__(self) -> None:
        """Its block closes a bar. tqdm would also close one that Ctrl+C left half made, and print a traceback."""


@contextmanager
def progress(task: str, total: int | None = None, unit: str = "it") -> Iterator[Callable[[int], object]]:
    """Yield a function that advances a bar by so many units.

    Quick work shows nothing. A terminal gets a live bar; a log file gets an update twice a minute.
    """
    live = sys.stderr.isatty()
    with _Bar(
        desc=task,
        total=total,
        unit=unit,
        unit_scale=unit == "B",
        leave=False,
        delay=_DELAY_SECONDS if live else _LOG_INTERVAL_SECONDS,
        mininterval=0.1 if live else _LOG_INTERVAL_SECONDS,
        miniters=1,
    ) as bar:
        yield bar.update
