"""The real server: its workers, its streams of events, and its proxy."""

import html
import http.client
import re
import signal
import socket
import subprocess
import sys
from contextlib import closing
from urllib.parse import urlencode

import pytest

from tests.killing import kill_while_playing
from tests.serving import Client, Server, trainer

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data"), "--no-cdn", "--workers", 2, "--proxy", "localhost") as running:
        yield running


def connect(server):
    return closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=60))


def thinking_game(server, client):
    """The address of the stream of a game whose page was drawn while it waited."""
    client.post("/play", level=0, side="b", guidance="hints")
    while not (found := re.search(r'data-stream="([^"]+)"', client.answer(action="hint"))):
        client.post("/play", level=0, side="b", guidance="hints")
    return html.unescape(found[1])


def next_event(stream):
    return next(line for line in iter(stream.readline, b"") if line.startswith(b"data:")).strip()


def test_a_stream_tells_of_a_change_made_through_any_worker(server):
    with closing(Client(server.port)) as client, connect(server) as listener:
        listener.request("GET", thinking_game(server, client))
        stream = listener.getresponse()
        assert (stream.getheader("Content-Type"), stream.getheader("X-Accel-Buffering")) == ("text/event-stream", "no")
        assert next_event(stream) == b"data: changed"
        url, fields = client.form('<form id="tools"')
        client.request(url, fields | {"action": "resign"})
        assert next_event(stream) == b"data: changed"


def test_a_stream_needs_a_ticket_from_a_page(server):
    with connect(server) as listener:
        listener.request("GET", "/events?watch=game")
        assert listener.getresponse().status == 404


def test_a_proxy_can_be_named_by_its_host_name(server):
    with connect(server) as proxy:
        proxy.request("GET", "/daily", headers={"X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.1"})
        assert "Secure" in proxy.getresponse().getheader("Set-Cookie")


def test_an_unreadable_proxy_name_is_refused(tmp_path):
    command = trainer("serve", "--no-cdn", "--port", 0, "--data", tmp_path, "--proxy", "a..b")
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (done.returncode, "--proxy" in done.stderr) == (2, True)


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_over_the_limit_gets_the_sites_explanation(server, chunked):
    body = b"text=" + b"x" * 3_000_000
    with connect(server) as sender:
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        sender.request("POST", "/play/import", iter([body]) if chunked else body, headers)
        reply = sender.getresponse()
        assert (reply.status, b"the limit is 2 MB" in reply.read()) == (413, True)


def test_slow_senders_hold_nobody_up(server):
    senders = [socket.create_connection(("127.0.0.1", server.port)) for _sender in range(12)]
    for sender in senders:
        sender.sendall(b"POST /join HTTP/1.1\r\nHost: x\r\nContent-Length: 100\r\n\r\nco")
    with closing(Client(server.port)) as client:
        assert client.request("/rules").rstrip().endswith("</html>")
    for sender in senders:
        sender.close()


@posix
def test_dead_workers_are_replaced_and_forwarded_headers_are_not_believed_unasked(tmp_path):
    with Server(tmp_path, "--no-cdn", "--workers", 1) as server:
        Client(server.port).request("/")
        (worker,) = server.workers()
        worker.kill()
        with connect(server) as browser:
            browser.request("GET", "/daily", headers={"X-Forwarded-Proto": "https"})
            assert "Secure" not in browser.getresponse().getheader("Set-Cookie")
        assert [one.pid != worker.pid for one in server.workers()] == [True]


@posix
def test_stopping_ends_streams_and_finishes_the_reply_in_hand(tmp_path):
    with Server(tmp_path, "--no-cdn", "--workers", 1) as server, closing(Client(server.port)) as client:
        with connect(server) as listener, connect(server) as sender:
            listener.request("GET", thinking_game(server, client))
            stream = listener.getresponse()
            client.request("/practice?fact=239")
            url, fields = client.form()
            body = urlencode(fields | {"sum": "12-3=9"}).encode()
            headers = {"Cookie": client.cookie, "Content-Type": "application/x-www-form-urlencoded"}
            sender.request("POST", url, body[:5], headers | {"Content-Length": len(body), "HX-Request": "true"})
            client.request("/")
            server.process.send_signal(signal.SIGTERM)
            assert stream.read().startswith(b"retry")
            sender.send(body[5:])
            assert b"Right!" in sender.getresponse().read()
        assert server.process.wait(60) == 0


def test_kills_lose_no_move_between_friends(tmp_path):
    assert kill_while_playing(tmp_path, kills=2, games=2) >= 4
