"""Making one Python process under waitress enough for a school. `tests/bench/load.py` measures all of this."""

import gc
import sys
import threading
import time
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from waitress.channel import HTTPChannel

from trainer.web.pages import GIVE_WAY

# Far longer than an ordinary page takes, and too short for anyone behind it to notice.
TURN_SECONDS = 0.02
_SHORT_TURN_SECONDS = 0.003
_FEW_CONNECTIONS = 50
_REST_A_CONNECTION = 0.000_025
_LONGEST_REST = 0.02


class TakingTurns:
    """Threads share one interpreter, and hand it over at every call into SQLite: a hundred times a request.

    Run side by side, short requests spend much of their time on those handovers. So each waits for the one before it,
    but only for a turn's length: a password check, a search or a locked database holds nobody else up.
    """

    def __init__(self, app: WSGIApplication, seconds: float = TURN_SECONDS) -> None:
        self._app, self._seconds = app, seconds
        self._next_in_line = threading.Lock()
        self._finished, self._begun = threading.Event(), -seconds

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        finished, begun = self._take_turn()

        def give_way() -> None:
            nonlocal finished, begun
            if time.monotonic() - begun > _SHORT_TURN_SECONDS:
                finished.set()
                finished, begun = self._take_turn()

        environ[GIVE_WAY] = give_way
        try:
            return self._app(environ, start_response)
        finally:
            finished.set()

    def _take_turn(self) -> tuple[threading.Event, float]:
        finished = threading.Event()
        with self._next_in_line:
            self._finished.wait(max(0, self._begun + self._seconds - time.monotonic()))
            self._finished, self._begun = finished, time.monotonic()
            return finished, self._begun


class _Channel(HTTPChannel):
    def writable(self) -> bool:
        # A thread sends its own reply, and wakes the main loop when it is done. Waitress would meanwhile spin on
        # the writable socket, holding the interpreter that the thread needs to finish.
        if self.total_outbufs_len:
            return not self.requests or self.total_outbufs_len >= self.adj.outbuf_high_watermark
        return self.will_close or self.close_when_flushed


def tune(server: Any) -> None:
    server.channel_class = _Channel
    # Headers wait for the body, and go in one packet with it.
    server.adj.send_bytes = 2048


def run(server: Any) -> None:
    """Until Ctrl-C, after which the requests in hand are finished."""
    # What has been loaded stays, so the collector need not keep walking it while pupils wait.
    gc.freeze()
    # Beside a slow request, a short one waits this long at each of its calls into SQLite.
    sys.setswitchinterval(0.0005)
    try:
        while True:
            server.asyncore.loop(timeout=1, use_poll=True, map=server._map, count=1)
            # Each pass looks at every open connection. With hundreds, a short rest lets one pass do several's work.
            if (many := len(server.active_channels) - _FEW_CONNECTIONS) > 0:
                time.sleep(min(_LONGEST_REST, many * _REST_A_CONNECTION))
    except KeyboardInterrupt:
        server.task_dispatcher.shutdown()
    finally:
        server.close()
