"""Serving until told to stop."""

import errno
import logging
import os
import signal
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from flask import Flask
from waitress.server import create_server

from trainer.server.tuning import TakingTurns, tune
from trainer.store import backups
from trainer.store.connection import StorageError
from trainer.text.errors import InputError
from trainer.text.translation import _

_THREADS = 6
# A browser keeps several connections open, and a school has hundreds of browsers. Windows can watch only 512.
_CONNECTIONS = 500 if os.name == "nt" else 4000
# Above the site's own limit, so that a photo sent by mistake gets the site's explanation.
_BODY_BYTES = 16 * 1024 * 1024
_IDLE_SECONDS = 20
_BACKUP_CHECK_SECONDS = 1800


def listen(host: str, port: int) -> socket.socket:
    try:
        family, *_rest, address = socket.getaddrinfo("0.0.0.0" if host == "*" else host, port, type=socket.SOCK_STREAM)[
            0
        ]
        return socket.create_server(address[:2], family=family, backlog=1024)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            message = _("Port {port} is in use. Stop the other program, or choose another with --port.", port=port)
        else:
            cause = getattr(error, "strerror", None) or "not a host name"
            message = _("Cannot listen on {host}, port {port}: {cause}.", host=host, port=port, cause=cause)
        raise InputError(message) from None


def _connection_limit() -> int:
    """As many as the system's limit on open files allows, after raising it."""
    if os.name == "nt":
        return _CONNECTIONS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = max(soft, 2 * _CONNECTIONS if hard == resource.RLIM_INFINITY else min(hard, 2 * _CONNECTIONS))
    resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return min(_CONNECTIONS, wanted // 2)


def make_server(app: Flask, listener: socket.socket, proxy: str | None = None) -> Any:
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    trust: dict[str, Any] = {"trusted_proxy": proxy, "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto"}
    server: Any = create_server(
        TakingTurns(app),
        sockets=[listener],
        threads=_THREADS,
        connection_limit=_connection_limit(),
        max_request_body_size=_BODY_BYTES,
        channel_timeout=_IDLE_SECONDS,
        cleanup_interval=_IDLE_SECONDS // 4,
        ident="Last Digit",
        **(trust if proxy else {}),
    )
    tune(server)
    return server


@contextmanager
def daily_backups(database: Path) -> Iterator[None]:
    stop = threading.Event()

    def keep_backing_up() -> None:
        while not stop.is_set():
            try:
                backups.daily(database, time.time())
            except (OSError, StorageError, InputError) as error:
                logging.getLogger("trainer").error("Today's backup failed, and will be tried again: %s", error)
            stop.wait(_BACKUP_CHECK_SECONDS)

    thread = threading.Thread(target=keep_backing_up)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def stop_on_sigterm() -> None:
    """As on Ctrl-C, waitress then lets the requests in hand finish."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
