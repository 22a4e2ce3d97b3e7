"""Showing in a terminal how far long work has got."""

import sys
import time

import click

_SECONDS_BETWEEN_REPORTS = 2


class Progress:
    """A count on standard error, shown only once the work has proved to be long."""

    def __init__(self, title: str, total: int) -> None:
        self._title = title
        self._total = total
        self._done = 0
        self._next_report_at = time.monotonic() + _SECONDS_BETWEEN_REPORTS
        self._has_reported = False

    def add(self, count: int = 1) -> None:
        """Count more work as done, and report it if it is time to."""
        self._done += count
        is_finished = self._done >= self._total
        is_due = time.monotonic() >= self._next_report_at
        if is_due or (is_finished and self._has_reported):
            self._report(is_finished)

    def tick(self) -> bool:
        """Show that work goes on within one long step. As a search's `stop`, it never stops it."""
        self.add(0)
        return False

    def _report(self, is_finished: bool) -> None:
        self._next_report_at = time.monotonic() + _SECONDS_BETWEEN_REPORTS
        self._has_reported = True
        end = "\n"
        if sys.stderr.isatty() and not is_finished:
            # The next report is written over this one.
            end = "\r"
        click.echo(f"{self._title}: {self._done} of {self._total}{end}", err=True, nl=False)
