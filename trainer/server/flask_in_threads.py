"""Calling the site, which is WSGI, from the server, which is ASGI."""

import asyncio
from typing import Any

from a2wsgi import WSGIMiddleware
from flask import Flask

from trainer.server.asgi import Message, Receive, Scope, Send
from trainer.web.setup.guards import MAX_REQUEST_BYTES

# A body over the site's limit is read to its end up to this size, so that a photo sent by mistake gets an explanation.
_MOST_BYTES_READ = 16 * 1024 * 1024
_SECONDS_FOR_A_BODY = 60


class FlaskInThreads:
    """A request's body is read here first, so that a slow sender holds no thread."""

    def __init__(self, app: Flask, threads: int) -> None:
        self._wsgi: Any = WSGIMiddleware(app, workers=threads)  # type: ignore[arg-type]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            async with asyncio.timeout(_SECONDS_FOR_A_BODY):
                body, size = await _read_body(receive)
        except (TimeoutError, ConnectionError):
            await send({"type": "http.response.start", "status": 408, "headers": [(b"connection", b"close")]})
            await send({"type": "http.response.body"})
            return
        headers = [pair for pair in scope["headers"] if pair[0] not in (b"content-length", b"transfer-encoding")]
        scope["headers"] = [*headers, (b"content-length", b"%d" % size)]

        async def whole_body() -> Message:
            return {"type": "http.request", "body": body}

        await self._wsgi(scope, whole_body, send)


async def _read_body(receive: Receive) -> tuple[bytes, int]:
    """The body and its size. Of one that is too big only the size is kept, which is enough for the site to refuse."""
    parts, size, more = [], 0, True
    while more and size <= _MOST_BYTES_READ:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise ConnectionError
        part, more = message.get("body", b""), message.get("more_body", False)
        size += len(part)
        if size <= MAX_REQUEST_BYTES:
            parts.append(part)
    return b"".join(parts), size
