"""Twelve costly teachers' requests at once, and a pupil's pages meanwhile: `python -m tests.bench.costly`.

Six ask for 50 `land` puzzles at level 5 with the pairs `2 3`, and six for the answer key of 50 `mate-3` variants.
"""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from tests.bench.measuring import in_millis
from tests.people import Teacher
from tests.serving import Client, Server
from trainer.web import create_app
from trainer.web.site import site_of


def refused_set(client, group):
    started = time.monotonic()
    try:
        client.post(f"{group}/sets/new", kind="land", level=5, count=50, pairs="2 3")
        while "Too few" not in client.html:
            time.sleep(0.2)
            client.request(client.url)
    except AssertionError:
        assert client.status == 422
    return time.monotonic() - started


def answer_key(client, given):
    started = time.monotonic()
    while client.request(f"{given}/key") is not None and client.status != 200:
        pass
    return time.monotonic() - started


def main():
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(folder, cdn=False)
        with closing(site_of(app)):
            teacher = Teacher(app)
            group = teacher.new_class(names="Simulated Pupil")
            sets = [teacher.give(group, "mate-3", 50, variants="yes") for _set in range(6)]
            cookie = f"last_digit={teacher.client.get_cookie('last_digit').value}"
        with Server(folder, "--no-cdn") as server, ThreadPoolExecutor(12) as pool:
            pupil = Client(server.port)
            pupil.request("/daily")
            pupil.seconds.clear()
            keys = [pool.submit(answer_key, Client(server.port, cookie), given) for given in sets]
            refusals = [pool.submit(refused_set, Client(server.port, cookie), group) for _set in sets]
            while not all(request.done() for request in keys + refusals):
                pupil.request("/practice")
                pupil.answer(action="show")
                time.sleep(0.05)
            print(f"a pupil's pages meanwhile: {in_millis(pupil.seconds)} (target: all under 1000)")
            print(f"the slowest refusal: {max(one.result() for one in refusals):.1f} s")
            print(f"the last of the keys: {max(one.result() for one in keys):.0f} s")


if __name__ == "__main__":
    main()
