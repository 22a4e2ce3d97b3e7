"""What the benchmarks against a real server share."""

import asyncio
import html
import re
import subprocess
import time
import timeit
from contextlib import closing
from statistics import median

from tests.people import Teacher
from tests.serving import Client
from trainer.web import create_app
from trainer.web.site import site_of


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


def in_millis(seconds):
    parts = (f"p{share * 100:.0f} {percentile(seconds, share) * 1000:.1f}" for share in (0.5, 0.95, 0.99))
    return f"{', '.join(parts)}, longest {max(seconds) * 1000:.0f} ms over {len(seconds)}"


def machine_speed():
    """Milliseconds of CPU for a fixed loop. On a shared machine it shows how much the speed itself varied."""
    return 1000 * min(timeit.repeat(lambda: sum(n * n for n in range(10_000)), timer=time.thread_time, number=1))


class LightClient:
    """One browser, as cheap as can be, so that hundreds of them leave the cores to the server."""

    def __init__(self, port, cookies=None, seconds=None):
        self.port, self.cookies, self.seconds = port, cookies or {}, [] if seconds is None else seconds

    async def __aenter__(self):
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        return self

    async def __aexit__(self, *_error):
        self.writer.close()

    async def request(self, url, body="", htmx=False):
        lines = [f"{'POST' if body else 'GET'} {url} HTTP/1.1", "Host: 127.0.0.1", f"Content-Length: {len(body)}"]
        lines += ["Content-Type: application/x-www-form-urlencoded", f"Cookie: {'; '.join(self.cookies.values())}"]
        started = time.perf_counter()
        self.writer.write("\r\n".join([*lines, *["HX-Request: true"] * htmx, "", body]).encode())
        head = (await self.reader.readuntil(b"\r\n\r\n")).decode()
        assert head[9] in "23", head
        self.cookies |= {name: pair for pair, name in re.findall(r"(?i)set-cookie: ((\w+)=[^;]*)", head)}
        self.redirect = next(iter(re.findall(r"(?i)hx-redirect: (\S+)", head)), None)
        length = re.search(r"(?i)content-length: (\d+)", head)
        page = await self.reader.readexactly(int(length[1]) if length else 0)
        self.seconds.append(time.perf_counter() - started)
        return page.decode()


def set_up_class(data, pupils, puzzles=20, variants=True):
    """One class with one assignment. Returns the teacher's cookie, the two addresses and the codes."""
    app = create_app(data, cdn=False)
    with closing(site_of(app)):
        teacher = Teacher(app)
        group = teacher.new_class(names="\n".join(["Simulated Pupil"] * pupils))
        given = teacher.give(
            group, ["justify", "why-not", "find-moves", "land"], puzzles, variants="yes" if variants else "no"
        )
        return f"last_digit={teacher.client.get_cookie('last_digit').value}", group, given, teacher.codes(group)


def copy_rows(db, table, where, **changed):
    """Add a copy of some of a table's rows. `changed` has SQL for the columns that differ."""
    columns = [changed.get(name, name) for _place, name, *_rest in db.execute(f"PRAGMA table_info({table})")]
    db.execute(f"INSERT INTO {table} SELECT {', '.join(columns)} FROM {table} WHERE {where}")


def check_out_release(folder, commit="27fac25"):
    archive = subprocess.run(["git", "archive", commit], capture_output=True, check=True).stdout
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return folder


def live_url(page):
    return html.unescape(re.search(r'data-live="([^"]+)"', page)[1])


class Stream:
    """A page's stream of events."""

    @classmethod
    async def of(cls, port, page):
        self, url = cls(), html.unescape(re.search(r'data-stream="([^"]+watch[^"]+)"', page)[1])
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", port)
        self.writer.write(f"GET {url} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
        await self.changed()
        return self

    async def changed(self):
        await asyncio.wait_for(self.reader.readuntil(b"data: changed"), 60)

    def close(self):
        self.writer.close()


def compare_page(url, cookie, first, second, samples):
    """Ask two servers for a page by turns, and print the median times and their ratio."""
    clients = [Client(server.port, cookie) for server in (first, second)]
    for client in clients * samples:
        client.request(url)
    before, after = (median(client.seconds) for client in clients)
    print(f"{url}: {before * 1000:.1f} ms, then {after * 1000:.1f} ms: {after / before:.2f} times")
