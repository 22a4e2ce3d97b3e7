"""20 classes of 30 simulated pupils in live rounds at once: `python -m tests.bench.lessons`.

Each pupil holds a stream, asks for the page when it says "changed", and answers within 12 s. Each teacher's projector
follows every answer. The wait runs from her press of Next until a pupil has the question. Teachers first go at their
own pace, and then all press at the same instant.
"""

import asyncio
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random
from urllib.parse import urlencode

from tests.bench.measuring import LightClient, Stream, in_millis, live_url
from tests.people import Teacher, pupil
from tests.serving import Server, form_in
from tests.solving import right_answer
from trainer.web import create_app
from trainer.web.site import site_of

CLASSES, PUPILS, QUESTIONS, ANSWERING_SECONDS = 20, 30, 6, 12


def cookies_of(person):
    return {"last_digit": f"last_digit={person.client.get_cookie('last_digit').value}"}


def set_up(data):
    """Each class's address, and the cookies of its teacher and pupils. Every round waits for its first question."""
    app = create_app(data, cdn=False)
    with closing(site_of(app)):
        teacher = Teacher(app)
        for number in range(CLASSES):
            group = teacher.new_class(f"Class {number}", "Simulated Pupil\n" * PUPILS)
            pupils = [cookies_of(pupil(app, code)) for code in teacher.codes(group)]
            teacher.post(f"{group}/live", set="lesson-last-digits")
            yield f"{group}/live", cookies_of(teacher), pupils


async def take_part(port, cookies, presses, waits, rng):
    await asyncio.sleep(rng.uniform(0, 8))
    async with LightClient(port, cookies) as client:
        page = await client.request("/live")
        stream = await Stream.of(port, page)
        for number in range(QUESTIONS):
            while f'/{number + 1}" hx-post' not in page:
                await stream.changed()
                page = await client.request(live_url(page), htmx=True) or page
            waits[number].append(time.perf_counter() - presses[number])
            await asyncio.sleep(rng.uniform(2, ANSWERING_SECONDS))
            url, fields = form_in(page)
            page = await client.request(url, urlencode(fields | right_answer(page)), htmx=True)
            assert "feedback right" in page
        stream.close()


async def teach(port, url, cookies, presses, times):
    async with LightClient(port, cookies) as client:
        page = await client.request(url)
        for moment in times:
            for button, at in (("next", moment), ("reveal", moment + ANSWERING_SECONDS + 3)):
                while (left := at - time.perf_counter()) > 0:
                    await asyncio.sleep(min(left, 0.5))
                    if left > 0.5:
                        page = await client.request(live_url(page), htmx=True) or page
                presses += [time.perf_counter()] * (button == "next")
                _url, fields = form_in(page, '<form class="buttons"')
                page = await client.request(url, urlencode(fields | {"action": button}), htmx=True)


async def all_lessons(port, classes):
    waits, work, start = [[] for _question in range(QUESTIONS)], [], time.perf_counter() + 12
    for number, (url, teacher, pupils) in enumerate(classes):
        rng, presses = Random(number), []
        own_pace = rng.uniform(0, 20)
        times = [start + own_pace + 20 * question for question in range(QUESTIONS - 1)] + [start + 20 * QUESTIONS]
        work += [teach(port, url, teacher, presses, times)]
        work += [take_part(port, cookies, presses, waits, Random(rng.random())) for cookies in pupils]
    await asyncio.gather(*work)
    return waits


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        classes = list(set_up(folder))
        with Server(folder, "--no-cdn") as server:
            *own_pace, together = asyncio.run(all_lessons(server.port, classes))
        with closing(sqlite3.connect(Path(folder) / "trainer.db")) as db:
            (stored,) = db.execute("SELECT count(*) FROM attempts").fetchone()
    print(f"at their own pace: {in_millis([wait for waits in own_pace for wait in waits])} (target: p99 1000)")
    print(f"all at one instant: {in_millis(together)}")
    print(f"answers stored: {stored} of {CLASSES * PUPILS * QUESTIONS}")
