"""One worker process: it holds event streams itself, and hands every other request to Flask in a thread."""

import asyncio
import gc
import multiprocessing
import os
import re
import signal
import threading
from types import FrameType

from trainer.engine.board import board_of
from trainer.learning.choosing import typical_difficulties
from trainer.server.asgi import Receive, Scope, Send
from trainer.server.flask_in_threads import FlaskInThreads
from trainer.server.settings import Settings
from trainer.server.streams import EventStreams
from trainer.web import create_app
from trainer.web.site import site_of

# Threads of one process take turns at the interpreter, so more would only slow each other down.
_THREADS_FOR_PUPILS = 2
# These requests may wait for a job, a platform or a password's hash, so they have threads of their own.
_SLOW_PATHS = re.compile(r"/teach|/demo/|/lti/(launch|choose)|/play/import|/play/[^/]+/review|.*/analysis")
_THREADS_FOR_SLOW_PATHS = 24


class Worker:
    def __init__(self, settings: Settings) -> None:
        app = create_app(settings.data, board=board_of(settings.board_digits), cdn=settings.cdn, url=settings.url)
        self._site = site_of(app)
        self._site.network_url = settings.network_url
        self._site.has_classroom_switch = settings.has_classroom_switch
        self._prefix = self._site.prefix
        self._quick = FlaskInThreads(app, _THREADS_FOR_PUPILS)
        self._slow = FlaskInThreads(app, _THREADS_FOR_SLOW_PATHS)
        self._streams = EventStreams(self._site.folder, self._site.signer)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
            return
        path = scope["path"].removeprefix(self._prefix)
        if path == "/events" and scope["method"] == "GET":
            await self._streams(scope, receive, send)
        elif _SLOW_PATHS.match(path):
            await self._slow(scope, receive, send)
        else:
            await self._quick(scope, receive, send)

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        threading.Thread(target=_end_with_parent, daemon=True).start()
        self._end_streams_on_signals()
        # Now, so that the first learner does not wait for it.
        typical_difficulties()
        # What has been loaded lasts as long as the process, so the collector need not keep looking through it.
        gc.freeze()
        # Jobs and clocks may be left from before a restart.
        self._site.runners.wake()
        self._site.timekeeper.wake()
        self._site.mark_sender.wake()
        watching = asyncio.create_task(self._streams.watch_database())
        await send({"type": "lifespan.startup.complete"})
        await receive()
        watching.cancel()
        self._site.close()
        await send({"type": "lifespan.shutdown.complete"})

    def end_streams(self) -> None:
        """End the open streams of events, which a server that is stopping would wait for."""
        self._streams.close()

    def _end_streams_on_signals(self) -> None:
        """When told to stop, uvicorn waits for open replies, and a stream would never end by itself."""
        loop = asyncio.get_running_loop()
        uvicorns_own = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

        def stop(number: int, frame: FrameType | None) -> None:
            loop.call_soon_threadsafe(self.end_streams)
            handler = uvicorns_own[signal.Signals(number)]
            if callable(handler):
                handler(number, frame)

        for number in uvicorns_own:
            signal.signal(number, stop)


def _end_with_parent() -> None:
    """After the server is killed, a worker must not keep its port, nor write while a backup is restored."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
