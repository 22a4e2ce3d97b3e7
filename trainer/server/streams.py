"""Server-sent events. An event says only "changed"; the page then asks for its state, so a missed one does no harm."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from urllib.parse import parse_qs

from trainer.access.signing import Signer
from trainer.queries.watching import watched_topics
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


class _Listener:
    """One open stream. `topics` has, for each word that it may say, the topics that make it say so."""

    def __init__(self, topics: dict[str, list[str]]) -> None:
        self._topics = topics
        self._to_say: set[str] = set()
        self.woken = asyncio.Event()

    def tell(self, topic: str) -> None:
        self._to_say |= {word for word, topics in self._topics.items() if topic in topics}
        self.woken.set()

    async def next_lines(self) -> bytes:
        with suppress(TimeoutError):
            async with asyncio.timeout(HEARTBEAT_SECONDS):
                await self.woken.wait()
        self.woken.clear()
        words = self._to_say or {"still here"}
        self._to_say = set()
        return "".join(f"data: {word}\n\n" for word in sorted(words)).encode()


class EventStreams:
    def __init__(self, folder: DataFolder, signer: Signer) -> None:
        self._folder = folder
        self._signer = signer
        self._listeners: defaultdict[str, set[_Listener]] = defaultdict(set)
        self._open = 0
        self._closing = False
        self._seen = 0

    async def watch_database(self) -> None:
        """Pass new events on to their listeners, for ever. Any process may have written one, so each looks."""
        with suppress(StorageError):
            self._seen = events.newest(self._folder.db)
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
            # A read of a few rows never waits for a writer, so it can be done on the event loop.
            with suppress(StorageError):
                for event_id, topic in events.after(self._folder.db, self._seen):
                    self._seen = event_id
                    for listener in self._listeners.get(topic, ()):
                        listener.tell(topic)

    def close(self) -> None:
        self._closing = True
        for listeners in self._listeners.values():
            for listener in listeners:
                listener.woken.set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Hold a stream open. `watch` is the ticket for the page's own topics, and `calls` for a pupil's notices."""
        query = {name: values[0] for name, values in parse_qs(scope["query_string"].decode("latin-1")).items()}
        own = watched_topics(self._signer, query.get("watch", "")) or []
        calls = watched_topics(self._signer, query.get("calls", "")) or []
        if not own and not calls:
            await _refuse(send, 404)
            return
        if self._closing or self._open >= _MOST_STREAMS:
            await _refuse(send, 503)
            return
        with self._listening(own, calls) as listener:
            browser_left = asyncio.create_task(_until_disconnect(receive))
            browser_left.add_done_callback(lambda _task: listener.woken.set())
            await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
            # The first events cover whatever changed between the page and its stream.
            lines = b"retry: 1000\ndata: changed\n\n"
            with suppress(StorageError):
                if calls and str(events.latest(self._folder.db, calls)) != query.get("seen"):
                    lines += b"data: called\n\n"
            while not self._closing and not browser_left.done():
                await send({"type": "http.response.body", "body": lines, "more_body": True})
                lines = await listener.next_lines()
            await send({"type": "http.response.body"})
            browser_left.cancel()

    @contextmanager
    def _listening(self, own: list[str], calls: list[str]) -> Iterator[_Listener]:
        listener = _Listener({"changed": own, "called": calls})
        topics = {*own, *calls}
        self._open += 1
        for topic in topics:
            self._listeners[topic].add(listener)
        try:
            yield listener
        finally:
            self._open -= 1
            for topic in topics:
                self._listeners[topic].discard(listener)
                if not self._listeners[topic]:
                    del self._listeners[topic]


async def _refuse(send: Send, status: int) -> None:
    await send({"type": "http.response.start", "status": status, "headers": []})
    await send({"type": "http.response.body"})


async def _until_disconnect(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
