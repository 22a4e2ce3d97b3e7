"""One class of 300 simulated pupils answers for two minutes while a teacher watches: `python -m tests.bench.load`.

All work on one assignment. With the argument `generated`, each puzzle has to be made first: half have their own
variants and half are in adaptive practice. With `long`, it runs for eight minutes, to show where memory settles.
With `recall`, all play Star Hops on the times tables. The clients share the machine with the server.
"""

import re
import sqlite3
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from random import Random

from tests.bench.measuring import in_millis, machine_speed, percentile, set_up_class
from tests.people import homework_of
from tests.serving import Client, Server
from tests.solving import right_answer

PAUSE = 3
SHARE_WRONG = 0.25


def answer_until(client, url, rng, end):
    answers, due = 0, time.monotonic() + rng.uniform(0, PAUSE)
    client.seconds.clear()
    while due < end:
        time.sleep(max(0, due - time.monotonic()))
        # By the clock, so that a slow server gets no fewer answers.
        due += rng.uniform(0.5, 2 * PAUSE - 0.5)
        if 'id="answer"' not in client.html:
            client.request(url)
        if 'id="answer"' not in client.html:
            client.request(url := "/practice")
        fields = right_answer(client.html)
        if "sum" in fields and rng.random() < SHARE_WRONG:
            fields["sum"] = "200" if "data-sum" in client.html else "1+1=3"
        client.answer(**fields)
        answers += 1
    return answers


def address_for(number, given, mode):
    if mode == "recall":
        return f"/recall?topic=times-{number % 11 + 2}"
    if mode == "generated" and number % 2:
        return "/practice"
    return homework_of(given)


def main(mode, pupils=300, seconds=120):
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder)
        cookie, _group, given, codes = set_up_class(data, pupils, 40, mode == "generated")
        with Server(data, "--no-cdn") as server, ThreadPoolExecutor(pupils) as pool:
            clients, teacher, memory = [Client(server.port) for _code in codes], Client(server.port, cookie), []
            for client, code in zip(clients, codes, strict=True):
                client.post("/join", code=code)
                client.close()
            end = time.monotonic() + seconds
            jobs = [
                pool.submit(answer_until, client, address_for(number, given, mode), Random(number), end)
                for number, client in enumerate(clients)
            ]
            teacher.request(given)
            gauge = []
            while time.monotonic() < end:
                time.sleep(3)
                steps = re.search(r'name="steps" value="(\d+)"', teacher.html)[1]
                teacher.request(f"{given}?steps={steps}", htmx=True)
                memory.append(server.megabytes())
                gauge.append(machine_speed())
            answers = sum(job.result() for job in jobs)
            logged = server.stop().splitlines()[1:]
        with closing(sqlite3.connect(data / "trainer.db")) as db:
            (stored,) = db.execute("SELECT count(*) FROM attempts").fetchone()
    print(f"{answers} answers in {seconds} s, {stored} stored; every reply below 400; {len(logged)} lines logged")
    print(f"pupils: {in_millis([s for client in clients for s in client.seconds])} (target: p99 under 250)")
    print(f"the teacher's grid: {in_millis(teacher.seconds)}")
    print("server memory, MB, every 15 s:", *(round(megabytes) for megabytes in memory[4::5]))
    print(f"a fixed loop took {min(gauge):.2f} to {max(gauge):.2f} ms meanwhile, median {percentile(gauge, 0.5):.2f}")
    assert stored == answers and not logged


if __name__ == "__main__":
    chosen = next((mode for mode in ("generated", "recall") if mode in sys.argv), "homework")
    main(chosen, seconds=480 if "long" in sys.argv else 120)
