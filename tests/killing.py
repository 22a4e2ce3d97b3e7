"""Killing the server, and one of its workers, by turns while pupils answer or play."""

import http.client
import itertools
import sqlite3
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from random import Random

from tests.serving import Client, Server
from tests.solving import right_answer, stated
from trainer.engine.pairs import landings
from trainer.engine.position import Position, Status, after


def persist(send, *arguments):
    """As a pupil does when the page says "not saved"."""
    for _try in range(3000):
        try:
            return send(*arguments)
        except (OSError, http.client.HTTPException):
            time.sleep(0.02)
    raise AssertionError("the server did not come back")


def keep_answering(tens, port, acknowledged, done):
    with closing(Client(port)) as client:
        while not done.is_set():
            persist(client.request, "/practice?fact=239")
            # No two sums are alike, so each can be looked for afterwards. One in three is right.
            ten = next(tens)
            typed = f"{ten}2-3={ten * 10 - 1 if ten % 3 == 0 else 0}"
            url, fields = client.form()
            assert "feedback" in persist(client.request, url, fields | {"sum": typed}, True)
            acknowledged.append(typed)


def keep_recalling(port, acknowledged, done):
    with closing(Client(port)) as client:
        while not done.is_set():
            persist(client.request, "/recall?topic=times-7")
            url, fields = client.form()
            assert "feedback right" in persist(client.request, url, fields | right_answer(client.html), True)
            acknowledged.append(url)


def kill_while_recalling(data, kills, pupils):
    """Returns how many sums were acknowledged. Fails unless each is stored once, and remembered once."""
    count = len(kill_during(data, kills, pupils, keep_recalling))
    with closing(sqlite3.connect(data / "trainer.db")) as db:
        assert db.execute("SELECT count(*) FROM attempts").fetchone() == (count,)
        assert db.execute("SELECT sum(tries) FROM memories").fetchone() == (count,)
    return count


def kill_during(data, kills, clients, work):
    """Runs `work(port, acknowledged, done)` in so many threads. Returns what they had acknowledged."""
    rng, acknowledged, done = Random(0), [], threading.Event()
    with Server(data, "--no-cdn", "--workers", 2) as server, ThreadPoolExecutor(clients) as pool:
        working = [pool.submit(work, server.port, acknowledged, done) for _client in range(clients)]
        try:
            for kill in range(kills):
                enough = len(acknowledged) + rng.randint(clients, 5 * clients)
                while len(acknowledged) < enough and not any(client.done() for client in working):
                    time.sleep(0.002)
                if kill % 2:
                    rng.choice(server.workers()).kill()
                else:
                    server.stop(kill=True)
                    server.start()
        finally:
            done.set()
        for client in working:
            client.result()
        server.stop(kill=True)
    return acknowledged


def quiet_moves(seed, count):
    """The fields of each move of a game that is not over after them."""
    rng, position, moves = Random(seed), Position.start(), []
    while len(moves) < count:
        move = rng.choice(position.legal_moves())
        if after(position, move).status is Status.PLAY and not landings(after(position, move)):
            moves.append(stated(position, move))
            position = after(position, move)
    return moves


def keep_playing(port, acknowledged, done):
    while not done.is_set():
        with closing(Client(port)) as blue, closing(Client(port)) as red:
            persist(partial(blue.post, "/play", level="friend", side="b", guidance="none", clock="gentle"))
            url = blue.url
            persist(partial(red.post, url, accept="yes", guidance="none"))
            for ply, typed in enumerate(quiet_moves(url, 8)):
                player = (blue, red)[ply % 2]
                persist(player.request, url)
                address, fields = player.form()
                assert "is thinking" in persist(player.request, address, fields | typed, True)
                acknowledged.append((url.rpartition("/")[2], ply, typed["pick"]))


def kill_while_playing(data, kills, games):
    """Returns how many moves were acknowledged. Fails unless each is in both players' games, once."""
    acknowledged = kill_during(data, kills, games, keep_playing)
    sql = "SELECT m.key, ply, move FROM turns JOIN games g ON g.id = game_id JOIN matches m ON m.id = match_id"
    with closing(sqlite3.connect(data / "trainer.db")) as db:
        assert Counter(db.execute(sql)) == Counter(acknowledged * 2)
    return len(acknowledged)


def kill_while_answering(data, kills, pupils):
    """Returns how many attempts were acknowledged. Fails unless each is stored once, in a sound database."""
    acknowledged = kill_during(data, kills, pupils, partial(keep_answering, itertools.count(1)))
    with closing(sqlite3.connect(data / "trainer.db")) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert db.execute("PRAGMA foreign_key_check").fetchall() == []
        assert Counter(typed for (typed,) in db.execute("SELECT sum FROM attempts")) == Counter(acknowledged)
        assert db.execute("SELECT sum(steps) FROM works").fetchone() == (len(acknowledged),)
        assert db.execute("SELECT count(*) FROM learners").fetchone() == (pupils,)
    return len(acknowledged)
