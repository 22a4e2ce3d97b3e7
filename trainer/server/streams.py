"""Server-sent events. An event says only "changed"; the page then asks for its state, so a missed one does no harm."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from urllib.parse import parse_qs

from trainer.access.signing import Signer
from trainer.queries.live import watched_topics
from trainer.server.asgi import Receive, Scope, Send
from trainer.store import events
from trainer.store.faults import StorageError
from trainer.store.folder import DataFolder

_SECONDS_BETWEEN_LOOKS = 0.1
# static/js/live.js falls back to polling if it hears nothing for a little longer than this.
HEARTBEAT_SECONDS = 15
_MOST_STREAMS = 3000
_HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    # Or nginx would hold events back until its buffer is full.
    (b"x-accel-buffering", b"no"),
]


class EventStreams:
    def __init__(self, folder: DataFolder, signer: Signer) -> None:
        self._folder, self._signer = folder, signer
        self._listeners: defaultdict[str, set[asyncio.Event]] = defaultdict(set)
        self._open = 0
        self._closing = False
        self._seen = 0

    async def watch_database(self) -> None:
        """Any process may have written an event, so each one looks."""
        with suppress(StorageError):
            self._seen = events.newest(self._folder.db)
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
            # A read of a few rows never waits for a writer, so it can be done on the event loop.
            with suppress(StorageError):
                for event_id, topic in events.after(self._folder.db, self._seen):
                    self._seen = event_id
                    for changed in self._listeners.get(topic, ()):
                        changed.set()

    def close(self) -> None:
        self._closing = True
        for listeners in self._listeners.values():
            for changed in listeners:
                changed.set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        ticket = parse_qs(scope["query_string"].decode("latin-1")).get("watch", [""])[0]
        topics = watched_topics(self._signer, ticket)
        if not topics or self._closing or self._open >= _MOST_STREAMS:
            await send({"type": "http.response.start", "status": 503 if topics else 404, "headers": []})
            await send({"type": "http.response.body"})
            return
        with self._listening(topics) as changed:
            browser_left = asyncio.create_task(_until_disconnect(receive))
            browser_left.add_done_callback(lambda _task: changed.set())
            await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
            # The first event covers whatever changed between the page and its stream.
            line = b"retry: 1000\ndata: changed\n\n"
            while not self._closing and not browser_left.done():
                await send({"type": "http.response.body", "body": line, "more_body": True})
                line = await _next_line(changed)
            await send({"type": "http.response.body"})
            browser_left.cancel()

    @contextmanager
    def _listening(self, topics: list[str]) -> Iterator[asyncio.Event]:
        changed = asyncio.Event()
        self._open += 1
        for topic in topics:
            self._listeners[topic].add(changed)
        try:
            yield changed
        finally:
            self._open -= 1
            for topic in topics:
                self._listeners[topic].discard(changed)
                if not self._listeners[topic]:
                    del self._listeners[topic]


async def _next_line(changed: asyncio.Event) -> bytes:
    try:
        async with asyncio.timeout(HEARTBEAT_SECONDS):
            await changed.wait()
    except TimeoutError:
        return b"data: still here\n\n"
    changed.clear()
    return b"data: changed\n\n"


async def _until_disconnect(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
