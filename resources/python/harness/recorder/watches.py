"""Notices that a value which a trace read has changed by the time that its graph runs again."""

import time

from .log import Log
from .peeking import UNKNOWN
from .sources import Sources
from .state import Access
from .values import describe, fingerprint, symbolic_in

# After this many runs of a graph, looking takes at most one part in `PATIENCE` of the time.
EARLY_RUNS = 32
PATIENCE = 200


class Watches:
    def __init__(self, log: Log, sources: Sources) -> None:
        # With the number of the trace that read each.
        self.reads: dict[int, tuple[int, Access]] = {}
        self._log = log
        self._sources = sources
        # By the clock, and by the process's own time, which is slower on a busy machine.
        self._due = self._due_in_process = 0.0

    def add(self, trace: int, reads: list[Access]) -> None:
        self.reads.update({id(access): (trace, access) for access in reads})

    def rebase(self) -> None:
        """Takes the values as they are now for those that were meant."""
        for _, access in self.reads.values():
            if (value := access.value()) is not UNKNOWN:
                access.print_before = fingerprint(value, access.is_contents)

    def is_due(self, runs: int) -> bool:
        if not self.reads or runs <= EARLY_RUNS:
            return bool(self.reads)
        if (now := time.perf_counter()) < self._due:
            return False
        self._due = now + self._due_in_process - time.process_time()
        return self._due <= now

    def look(self, running: int) -> None:
        start, start_in_process = time.perf_counter(), time.process_time()
        for key, (trace, access) in list(self.reads.items()):
            if access.anchor is None or self._has_ended(trace, access, running):
                access.anchor = None  # Another graph may share it.
                self.reads.pop(key, None)
        end = time.perf_counter()
        pause = PATIENCE * min(end - start, time.process_time() - start_in_process)
        self._due, self._due_in_process = end + pause, start_in_process + pause

    def _has_ended(self, trace: int, access: Access, running: int) -> bool:
        value = access.value()
        if value is UNKNOWN or fingerprint(value, access.is_contents) == access.print_before:
            return False
        if next(symbolic_in(value), None) is None:
            self._log.add(
                "stale",
                trace=trace,
                running=running,
                place=access.text,
                site=access.read_at,
                before=access.before,
                after=describe(value),
                call=self._sources.current_site(),
            )
        return True
