"""Calling the site, which is WSGI, from the server, which is ASGI."""

import asyncio
import io
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

from a2wsgi.wsgi import build_environ
from flask import Flask

from trainer.server.asgi import Receive, Scope, Send
from trainer.web.setup.guards import MAX_REQUEST_BYTES

# A body over the site's limit is read to its end up to this size, so that a photo sent by mistake gets an explanation.
_MOST_BYTES_READ = 16 * 1024 * 1024
_SECONDS_FOR_A_BODY = 60
_LENGTH_HEADERS = (b"content-length", b"transfer-encoding")


@dataclass
class _Reply:
    """A whole reply, gathered as a WSGI application makes it."""

    status: int = 500
    headers: list[tuple[bytes, bytes]] = field(default_factory=list)
    parts: list[bytes] = field(default_factory=list)

    def start(self, status: str, headers: list[tuple[str, str]], _error: Any = None, /) -> Callable[[bytes], None]:
        self.status = int(status.split()[0])
        self.headers = [(name.lower().encode("latin-1"), value.encode("latin-1")) for name, value in headers]
        return self.parts.append


class FlaskInThreads:
    """Runs each request in a thread, which is handed the whole request and hands back the whole reply.

    So a slow browser holds no thread, and the thread never waits for the event loop.
    """

    def __init__(self, app: Flask, threads: int) -> None:
        self._app = app
        self._threads = ThreadPoolExecutor(threads)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            async with asyncio.timeout(_SECONDS_FOR_A_BODY):
                body, size = await _read_body(receive)
        except (TimeoutError, ConnectionError):
            reply = _Reply(408, [(b"connection", b"close")])
        else:
            reply = await asyncio.get_running_loop().run_in_executor(self._threads, self._answer, scope, body, size)
        await send({"type": "http.response.start", "status": reply.status, "headers": reply.headers})
        await send({"type": "http.response.body", "body": b"".join(reply.parts)})

    def _answer(self, scope: Scope, body: bytes, size: int) -> _Reply:
        scope["headers"] = [header for header in scope["headers"] if header[0] not in _LENGTH_HEADERS]
        environ: Any = build_environ(scope, io.BytesIO(body))  # type: ignore[arg-type]
        environ["CONTENT_LENGTH"] = str(size)
        reply = _Reply()
        content = self._app(environ, reply.start)
        try:
            reply.parts.extend(content)
        finally:
            if hasattr(content, "close"):
                content.close()
        return reply


async def _read_body(receive: Receive) -> tuple[bytes, int]:
    """Return the body and its size. Of one that is too big only the size is kept, so that the site can refuse it."""
    parts = []
    size = 0
    while size <= _MOST_BYTES_READ:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise ConnectionError
        part = message.get("body", b"")
        size += len(part)
        if size <= MAX_REQUEST_BYTES:
            parts.append(part)
        if not message.get("more_body"):
            break
    return b"".join(parts), size
