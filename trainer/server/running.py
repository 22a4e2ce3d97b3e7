"""Serving until told to stop. This process only watches over the workers, so it does not load the site."""

import errno
import os
import signal
import socket
import sys
import threading
from functools import partial
from typing import Any

import uvicorn
from uvicorn.supervisors import Multiprocess

from trainer.server.settings import Settings
from trainer.text.errors import InputError
from trainer.text.translation import _

_MOST_WORKERS = 4
# Each browser holds a few connections open, and a school has hundreds of browsers.
_OPEN_FILES = 8000
_SECONDS_TO_FINISH = 30
# As under `nohup`. It is read before uvicorn takes the signal over.
_HANGING_UP_IS_IGNORED = sys.platform != "win32" and signal.getsignal(signal.SIGHUP) is signal.SIG_IGN


class _Supervisor(Multiprocess):
    """Stops when its terminal is closed. Left to itself, uvicorn takes that signal to mean "restart the workers"."""

    def handle_hup(self) -> None:
        if not _HANGING_UP_IS_IGNORED:
            self.handle_term()


def default_workers() -> int:
    # With several workers, Windows can watch only 512 connections.
    if sys.platform == "win32":
        return 1
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_WORKERS)


def listen(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo("0.0.0.0" if host == "*" else host, port, type=socket.SOCK_STREAM)
        family, *_rest, address = found[0]
        listener = socket.create_server(address[:2], family=family, backlog=2048)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            message = _("Port {port} is in use. Stop the other program, or choose another with --port.", port=port)
        else:
            cause = getattr(error, "strerror", None) or "not a host name"
            message = _("Cannot listen on {host}, port {port}: {cause}.", host=host, port=port, cause=cause)
        raise InputError(message) from None
    # Connections inherit this. Without it, a reply's body can wait 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def note_stop_signals() -> threading.Event:
    """Set by Ctrl-C or SIGTERM, until uvicorn takes them over. So neither cuts an upgrade short."""
    told_to_stop = threading.Event()
    # Also where Ctrl-C was inherited as ignored, as it is in a background job.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_details: told_to_stop.set())
    return told_to_stop


def _allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _make_app(settings: Settings) -> Any:
    from trainer.server.worker import Worker

    return Worker(settings)


def run(
    settings: Settings, listener: socket.socket, workers: int, proxies: list[str], told_to_stop: threading.Event
) -> None:
    """Until Ctrl-C or SIGTERM, after which the replies in hand are finished. A worker that dies is replaced."""
    _allow_many_connections()
    config = uvicorn.Config(
        partial(_make_app, settings),
        factory=True,
        interface="asgi3",
        lifespan="on",
        workers=workers,
        ws="none",
        # Left to itself, uvicorn believes these headers from anything on this computer.
        proxy_headers=bool(proxies),
        forwarded_allow_ips=proxies,
        access_log=False,
        log_level="error",
        server_header=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        timeout_worker_healthcheck=30,
    )
    if workers == 1 and sys.platform == "win32":
        uvicorn.Server(config).run([listener])
        return
    supervisor = _Supervisor(config, [listener])
    if not told_to_stop.is_set():
        supervisor.run()
