"""Thirty level-5 games at once, and puzzle pages meanwhile: `python -m tests.bench.games`.

Each simulated player moves as soon as the computer has, and polls as the page does.
"""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

from tests.bench.measuring import in_millis, percentile
from tests.serving import Client, Server
from tests.solving import position_on, stated
from trainer.engine.computer import choose_move

GAMES, SECONDS, POLL = 30, 60, 0.7


def play_until(port, rng, end):
    client, waits = Client(port), []
    while time.monotonic() < end:
        if 'id="answer"' not in client.html:
            client.post("/play", level=5, side="b", guidance="none")
        position, (url, fields) = position_on(client.html), client.form()
        move = choose_move(position, 2, rng)
        started = time.monotonic()
        client.answer(**stated(position, move) if move.ring else {"action": "pass"})
        if "is thinking" in client.html:
            while "is thinking" in client.html:
                time.sleep(POLL)
                client.request(f"{url}?since={int(fields['version']) + 1}", htmx=True)
            waits.append(time.monotonic() - started)
    return waits


def page_times(server, seconds, memory):
    client, end = Client(server.port), time.monotonic() + seconds
    times = []
    while time.monotonic() < end:
        client.request("/practice")
        times.append(client.seconds[-1])
        client.answer(action="show")
        memory.append(server.megabytes())
        time.sleep(0.2)
    return times


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder, "--no-cdn") as server,
        ThreadPoolExecutor(GAMES) as pool,
    ):
        idle, memory = page_times(server, 10, []), []
        end = time.monotonic() + SECONDS
        games = [pool.submit(play_until, server.port, Random(seed), end) for seed in range(GAMES)]
        busy = page_times(server, SECONDS, memory)
        waits = [wait for game in games for wait in game.result()]
    print(f"the computer's replies: {in_millis(waits)} (target: all within 5000)")
    print(f"new puzzle pages, idle: {in_millis(idle)}\nnew puzzle pages, busy: {in_millis(busy)}")
    print(f"p95 is {percentile(busy, 0.95) / percentile(idle, 0.95):.1f} times idle (target: under 3, or under 100 ms)")
    print(f"all processes: at most {max(memory):.0f} MB (target: under 500)")


if __name__ == "__main__":
    main()
