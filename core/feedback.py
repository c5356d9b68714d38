"""How a long job talks to its caller."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from .errors import Cancelled
from .translation import tr


def _ignore(_: object) -> None:
    pass


@dataclass(frozen=True)
class Feedback:
    """Log, progress, cancel, and the number of threads allowed. The default is silent."""

    info: Callable[[str], None] = _ignore
    warn: Callable[[str], None] = _ignore
    on_progress: Callable[[float], None] = _ignore
    cancelled: Callable[[], bool] = bool
    threads: int = field(default_factory=lambda: os.cpu_count() or 1)

    def check(self) -> None:
        if self.cancelled():
            raise Cancelled(tr("Cancelled. Nothing was written."))

    def progress(self, fraction: float) -> None:
        """Report how much of this step is done, from 0 to 1, and obey cancel."""
        self.check()
        self.on_progress(fraction)

    def part(self, start: float, end: float) -> Feedback:
        """For a step that takes the progress from `start` to `end`."""
        return replace(self, on_progress=lambda done: self.on_progress(start + done * (end - start)))

    def worker(self) -> Feedback:
        """For one of several tasks run at once: it obeys cancel, says nothing and has one thread."""
        return Feedback(cancelled=self.cancelled, threads=1)


SILENT = Feedback()
