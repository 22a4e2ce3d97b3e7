"""Puzzle pages a second against a bare Flask reply, both under waitress: `python -m tests.bench.pages`."""

import asyncio
import multiprocessing
import re
import tempfile
import time
from pathlib import Path
from statistics import median

from flask import Flask

from tests.bench.measuring import set_up_class
from tests.people import homework_of
from tests.serving import Client, Server
from trainer.server import running, tuning

CONNECTIONS, SECONDS, ROUNDS = 30, 3, 3


def serve_bare(listener):
    app = Flask("bare")
    app.add_url_rule("/", view_func=lambda: "ok")
    tuning.run(running.make_server(app, listener))


async def fetch_until(port, url, cookie, end):
    # As light a client as can be, so that it does not hold the bare server back.
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    count = 0
    while time.monotonic() < end:
        writer.write(f"GET {url} HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {cookie}\r\n\r\n".encode())
        head = await reader.readuntil(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 200")
        await reader.readexactly(int(re.search(rb"Content-Length: (\d+)", head)[1]))
        count += 1
    writer.close()
    return count


async def rate(port, url, cookies):
    started = time.monotonic()
    counts = await asyncio.gather(*(fetch_until(port, url, cookie, started + SECONDS) for cookie in cookies))
    return sum(counts) / (time.monotonic() - started)


def main():
    with tempfile.TemporaryDirectory() as folder, running.listen("127.0.0.1", 0) as listener:
        _cookie, _group, given, codes = set_up_class(Path(folder), CONNECTIONS)
        bare = multiprocessing.Process(target=serve_bare, args=[listener], daemon=True)
        bare.start()
        with Server(folder) as server:
            pupils, strangers = [], [""] * CONNECTIONS
            for code in codes:
                client = Client(server.port)
                client.post("/join", code=code)
                client.request("/daily")
                client.answer(sum="1+1=3")
                client.close()
                pupils.append(client.cookie)
            cases = {
                "bare Flask": (listener.getsockname()[1], "/", strangers),
                "/daily, no cookies": (server.port, "/daily", strangers),
                "/practice, no cookies": (server.port, "/practice", strangers),
                "/daily, pupils": (server.port, "/daily", pupils),
                "/practice, pupils": (server.port, "/practice", pupils),
                "an assignment, pupils": (server.port, homework_of(given), pupils),
            }
            # They take turns, so that a change in the machine's speed falls on all.
            rounds = [{name: asyncio.run(rate(*case)) for name, case in cases.items()} for _round in range(ROUNDS)]
            for name in cases:
                ratio = median(one[name] / one["bare Flask"] for one in rounds)
                print(f"{name}: {median(one[name] for one in rounds):.0f} a second, {ratio:.2f} of bare")
            print(f"target: at least 0.10. Server memory: {server.megabytes():.0f} MB (target: under 150)")
        bare.terminate()


if __name__ == "__main__":
    main()
