"""200 games between simulated friends, and then 50 kills: `python -m tests.bench.friends`.

Each game has a move every 5 s. Each player holds a stream, and asks for the page when it says "changed". The wait runs
from sending a move until the other player has the page that shows it.
"""

import asyncio
import tempfile
import time
from pathlib import Path
from random import Random
from urllib.parse import urlencode

from tests.bench.measuring import LightClient, Stream, in_millis, live_url
from tests.killing import kill_while_playing, quiet_moves
from tests.serving import Server, form_in

GAMES, SECONDS_A_MOVE, MOVES = 200, 5, 12


async def send(client, page, start, **typed):
    url, fields = form_in(page, start)
    return await client.request(url, urlencode(fields | typed), htmx=True)


async def play(port, moves, rng, waits):
    await asyncio.sleep(rng.uniform(0, 3 * SECONDS_A_MOVE))
    async with LightClient(port) as blue, LightClient(port) as red:
        await send(
            blue,
            await blue.request("/play"),
            '<form class="card"',
            level="friend",
            side="b",
            guidance="none",
            clock="gentle",
        )
        url = blue.redirect
        await send(red, await red.request(url), '<form method="post"', guidance="none")
        players = [blue, red]
        pages = [await player.request(url) for player in players]
        streams = [await Stream.of(port, page) for page in pages]
        for ply, typed in enumerate(moves):
            mover, other = ply % 2, 1 - ply % 2
            await asyncio.sleep(SECONDS_A_MOVE)
            started = time.perf_counter()
            sending = asyncio.create_task(send(players[mover], pages[mover], '<form id="answer"', **typed))
            while 'id="answer"' not in pages[other]:
                await streams[other].changed()
                pages[other] = await players[other].request(live_url(pages[other]), htmx=True) or pages[other]
            waits.append(time.perf_counter() - started)
            pages[mover] = await sending
            await streams[mover].changed()
            await players[mover].request(live_url(pages[mover]), htmx=True)
        for stream in streams:
            stream.close()


async def all_games(port):
    waits, records = [], [quiet_moves(seed, MOVES) for seed in range(GAMES)]
    await asyncio.gather(*(play(port, moves, Random(seed), waits) for seed, moves in enumerate(records)))
    return waits


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(folder, "--no-cdn") as server:
        print(f"until the friend sees a move: {in_millis(asyncio.run(all_games(server.port)))} (target: p99 500)")
    with tempfile.TemporaryDirectory() as folder:
        print(f"50 kills: all {kill_while_playing(Path(folder), 50, 4)} acknowledged moves are in both players' games")
