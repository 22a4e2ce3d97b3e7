"""The one cache of figures that are worked out from stored data.

A figure names the topics of `events.py` that it depends on, and is kept until one of them is announced. Events are
rows in the database, so a change that one process makes reaches the cache of every other.
"""

import threading
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from cachetools import LRUCache

from trainer.store import events
from trainer.store.connection import Db

Key = TypeVar("Key", bound=Hashable)
Figure = TypeVar("Figure")
_MOST_FIGURES = 4096


class _Kept(NamedTuple):
    latest_events: tuple[int, ...]
    figure: Any


class Cache:
    """Figures by key. A key starts with a word that says what kind of figure it is."""

    def __init__(self) -> None:
        self._kept: LRUCache[Hashable, _Kept] = LRUCache(_MOST_FIGURES)
        self._lock = threading.Lock()

    def get(self, db: Db, key: Hashable, topics: Sequence[str], work_out: Callable[[], Figure]) -> Figure:
        """Return one figure, working it out only if one of its topics has changed."""
        figures = self.get_each(db, {key: topics}, lambda _missing: {key: work_out()})
        return figures[key]

    def get_each(
        self, db: Db, topics: Mapping[Key, Sequence[str]], work_out: Callable[[list[Key]], Mapping[Key, Figure]]
    ) -> dict[Key, Figure]:
        """Return a figure for each key. Those that are out of date are worked out together, in one call."""
        # The events are read first, so that a change made meanwhile leaves a figure marked as old.
        latest = _latest_events(db, topics)
        figures = self._still_true(latest)
        missing = [key for key in topics if key not in figures]
        if not missing:
            return figures
        fresh = work_out(missing)
        # A transaction may yet be rolled back, with its events.
        if not db.conn.in_transaction:
            with self._lock:
                for key in missing:
                    self._kept[key] = _Kept(latest[key], fresh[key])
        figures.update(fresh)
        return figures

    def clear(self) -> None:
        """Forget every figure, as a new process would."""
        with self._lock:
            self._kept.clear()

    def _still_true(self, latest: Mapping[Key, tuple[int, ...]]) -> dict[Key, Any]:
        figures = {}
        with self._lock:
            for key, latest_events in latest.items():
                kept = self._kept.get(key)
                if kept and kept.latest_events == latest_events:
                    figures[key] = kept.figure
        return figures


def _latest_events(db: Db, topics: Mapping[Key, Sequence[str]]) -> dict[Key, tuple[int, ...]]:
    """The latest event of each of a key's topics. Every figure also depends on whose work is whose."""
    every_topic = {events.OWNERS_TOPIC}.union(*topics.values())
    latest = events.latest_of_each(db, list(every_topic))
    by_key = {}
    for key, own_topics in topics.items():
        by_key[key] = tuple(latest.get(topic, 0) for topic in (events.OWNERS_TOPIC, *own_topics))
    return by_key
