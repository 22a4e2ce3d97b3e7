"""Killing the server, and one of its workers, by turns while pupils answer."""

import http.client
import itertools
import sqlite3
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random

from tests.serving import Client, Server


def persist(send, *arguments):
    """As a pupil does when the page says "not saved"."""
    for _try in range(3000):
        try:
            return send(*arguments)
        except (OSError, http.client.HTTPException):
            time.sleep(0.02)
    raise AssertionError("the server did not come back")


def keep_answering(port, tens, acknowledged, done):
    with closing(Client(port)) as client:
        while not done.is_set():
            persist(client.request, "/practice?fact=239")
            # No two sums are alike, so each can be looked for afterwards. One in three is right.
            ten = next(tens)
            typed = f"{ten}2-3={ten * 10 - 1 if ten % 3 == 0 else 0}"
            url, fields = client.form()
            assert "feedback" in persist(client.request, url, fields | {"sum": typed}, True)
            acknowledged.append(typed)


def kill_while_answering(data, kills, pupils):
    """Returns how many attempts were acknowledged. Fails unless each is stored once, in a sound database."""
    rng, tens, acknowledged, done = Random(0), itertools.count(1), [], threading.Event()
    with Server(data, "--no-cdn", "--workers", 2) as server, ThreadPoolExecutor(pupils) as pool:
        answering = [pool.submit(keep_answering, server.port, tens, acknowledged, done) for _pupil in range(pupils)]
        try:
            for kill in range(kills):
                enough = len(acknowledged) + rng.randint(pupils, 5 * pupils)
                while len(acknowledged) < enough and not any(pupil.done() for pupil in answering):
                    time.sleep(0.002)
                if kill % 2:
                    rng.choice(server.workers()).kill()
                else:
                    server.stop(kill=True)
                    server.start()
        finally:
            done.set()
        for pupil in answering:
            pupil.result()
        server.stop(kill=True)
    with closing(sqlite3.connect(data / "trainer.db")) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert db.execute("PRAGMA foreign_key_check").fetchall() == []
        assert Counter(typed for (typed,) in db.execute("SELECT sum FROM attempts")) == Counter(acknowledged)
        assert db.execute("SELECT sum(steps) FROM works").fetchone() == (len(acknowledged),)
        assert db.execute("SELECT count(*) FROM learners").fetchone() == (pupils,)
    return len(acknowledged)
