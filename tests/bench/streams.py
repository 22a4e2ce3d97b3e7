"""1,000 open streams, and how long an event takes to reach them: `python -m tests.bench.streams`.

All watch one set. A simulated pupil answers it 40 times, and each delay is counted from when that answer was sent.
A game against the computer and a teacher's job keep both kinds of runner alive, so that they count in the memory.
"""

import asyncio
import html
import re
import resource
import tempfile
import time
from pathlib import Path

from tests.bench.measuring import in_millis, set_up_class
from tests.people import homework_of
from tests.serving import Client, Server

STREAMS, EVENTS = 1000, 40


async def open_stream(port, url):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(f"GET {url} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
    await reader.readuntil(b"data: changed")
    return reader, writer


async def heard_at(reader):
    await reader.readuntil(b"data: changed")
    return time.monotonic()


async def delays(server, url, pupil):
    streams, found = await asyncio.gather(*(open_stream(server.port, url) for _stream in range(STREAMS))), []
    for number in range(EVENTS):
        listening = asyncio.gather(*(heard_at(reader) for reader, _writer in streams))
        sent = time.monotonic()
        await asyncio.to_thread(pupil.answer, sum=f"1+1={number + 3}")
        found += [at - sent for at in await asyncio.wait_for(listening, 30)]
    return found, server.megabytes()


def main():
    resource.setrlimit(resource.RLIMIT_NOFILE, (4 * STREAMS, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    with tempfile.TemporaryDirectory() as folder:
        cookie, group, given, codes = set_up_class(Path(folder), 30)
        with Server(folder, "--no-cdn") as server:
            teacher, pupil = Client(server.port, cookie), Client(server.port)
            teacher.post(f"{group}/sets/new", lesson="check-and-mate")
            url = html.unescape(re.search(r'data-stream="([^"]+)"', teacher.request(given))[1])
            pupil.post("/join", code=codes[0])
            pupil.post("/play", level=5, side="r", guidance="none")
            pupil.request(homework_of(given))
            found, megabytes = asyncio.run(delays(server, url, pupil))
            print(f"from an answer to each listener: {in_millis(found)} (target: p99 under 500)")
            print(f"all {len(server.family())} processes: {megabytes:.0f} MB (target: under 300)")


if __name__ == "__main__":
    main()
