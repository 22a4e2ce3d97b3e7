"""Serving until told to stop. This process only watches over the workers, so it does not load the site."""

import os
import signal
import sys
import threading
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import uvicorn
from uvicorn.supervisors import Multiprocess

from trainer.server.listeners import Listeners
from trainer.server.settings import Settings

if TYPE_CHECKING:
    from trainer.server.worker import Worker

_MOST_WORKERS = 4
# Each browser holds a few connections open, and a school has hundreds of browsers.
_OPEN_FILES = 8000
_SECONDS_TO_FINISH = 30
# As under `nohup`. It is read before uvicorn takes the signal over.
_HANGING_UP_IS_IGNORED = sys.platform != "win32" and signal.getsignal(signal.SIGHUP) is signal.SIG_IGN


_TICKS_A_SECOND = 10


class _Supervisor(Multiprocess):
    """Watches over the worker processes, and replaces them one by one when the sockets change."""

    def __init__(self, config: uvicorn.Config, listeners: Listeners) -> None:
        super().__init__(config, listeners.sockets)
        self._listeners = listeners

    def keep_subprocess_alive(self) -> None:
        if self._listeners.follow_switch():
            self.sockets = self._listeners.sockets
            self.restart_all()
        super().keep_subprocess_alive()

    def handle_hup(self) -> None:
        """Stop when the terminal is closed. Left to itself, uvicorn takes this to mean "restart the workers"."""
        if not _HANGING_UP_IS_IGNORED:
            self.handle_term()


class _ServerInThisProcess(uvicorn.Server):
    """Serves on copies of the sockets, and stops when it needs new ones.

    On Windows, asyncio closes a listening socket after one failed accept (cpython#93821). That closes only a copy.
    """

    def __init__(self, config: uvicorn.Config, worker: "Worker", listeners: Listeners) -> None:
        super().__init__(config)
        self._worker = worker
        self._listeners = listeners
        self.copies = [listener.dup() for listener in listeners.sockets]
        self.needs_new_sockets = False

    async def on_tick(self, counter: int) -> bool:
        if await super().on_tick(counter):
            return True
        if counter % _TICKS_A_SECOND == 0:
            one_was_closed = any(copy.fileno() == -1 for copy in self.copies)
            self.needs_new_sockets = self._listeners.follow_switch() or one_was_closed
        if self.needs_new_sockets:
            self._worker.end_streams()
        return self.needs_new_sockets


def default_workers() -> int:
    # With several workers, Windows can watch only 512 connections.
    if sys.platform == "win32":
        return 1
    cores = os.cpu_count()
    # Linux can keep a process to some of the cores.
    if hasattr(os, "sched_getaffinity"):
        cores = len(os.sched_getaffinity(0))
    return min(cores or 1, _MOST_WORKERS)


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
        wanted = _OPEN_FILES
        if hard != resource.RLIM_INFINITY:
            wanted = min(wanted, hard)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _make_worker(settings: Settings) -> "Worker":
    from trainer.server.worker import Worker

    return Worker(settings)


def run(
    settings: Settings, listeners: Listeners, workers: int, proxies: list[str], told_to_stop: threading.Event
) -> None:
    """Serve until Ctrl-C or SIGTERM, and then finish the replies in hand. A worker that dies is replaced."""
    _allow_many_connections()
    if _needs_no_processes(workers):
        while not told_to_stop.is_set() and _serve_until_sockets_change(settings, listeners, proxies):
            pass
        return
    supervisor = _Supervisor(_config(partial(_make_worker, settings), workers, proxies), listeners)
    if not told_to_stop.is_set():
        supervisor.run()


def _needs_no_processes(workers: int) -> bool:
    return workers == 1 and sys.platform == "win32"


def _serve_until_sockets_change(settings: Settings, listeners: Listeners, proxies: list[str]) -> bool:
    """Serve in this process. Returns False if it stopped for any other reason."""
    worker = _make_worker(settings)
    server = _ServerInThisProcess(_config(lambda: worker, 1, proxies), worker, listeners)
    server.run(server.copies)
    return server.needs_new_sockets


def _config(make_worker: Callable[[], "Worker"], workers: int, proxies: list[str]) -> uvicorn.Config:
    return uvicorn.Config(
        make_worker,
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
