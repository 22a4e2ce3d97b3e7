"""The markbook of 30 pupils and 200 sets, against one set's grid: `python -m tests.bench.markbook`.

Every set has 10 puzzles, all done by everyone. One set is worked through the site, and the others are copies of its
rows. Before each look at the markbook, one set changes, as it would while a class works.
"""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from statistics import median

from tests.bench.measuring import set_up_class
from tests.people import homework_of, pupil
from tests.serving import Client, Server
from trainer.web import create_app
from trainer.web.site import site_of

PUPILS, SETS, PUZZLES, SAMPLES = 30, 200, 10, 40


def copy_the_set(database):
    with closing(sqlite3.connect(database)) as db, db:

        def copy(table, where, **changed):
            columns = [changed.get(row[1], row[1]) for row in db.execute(f"PRAGMA table_info({table})")]
            db.execute(f"INSERT INTO {table} SELECT {', '.join(columns)} FROM {table} WHERE {where}")

        for n in range(2, SETS + 1):
            copy("assignments", "id = 1", id=str(n))
            copy("items", "assignment_id = 1", id=f"id + {n * 100}", assignment_id=str(n))
            copy("works", "assignment_id = 1", id="NULL", assignment_id=str(n), item_id=f"item_id + {n * 100}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        cookie, group, given, codes = set_up_class(folder, PUPILS, PUZZLES, variants=False)
        with closing(site_of(app := create_app(folder, cdn=False))):
            for code in codes:
                pupil(app, code).solve_all(homework_of(given))
        copy_the_set(Path(folder) / "trainer.db")
        with Server(folder) as server:
            grid, book, teacher = (Client(server.port, cookie) for _client in range(3))
            for sample in range(SAMPLES):
                teacher.post(f"{group}/marks/{sample + 1}/1", note="Seen")
                grid.request(given)
                book.request(f"{group}/marks")
    one_grid, first, later = median(grid.seconds), book.seconds[0], median(book.seconds)
    print(f"one grid: {one_grid * 1000:.1f} ms")
    print(f"the markbook: {later * 1000:.1f} ms, {later / one_grid:.1f} times (target: 3)")
    print(f"its first opening in a process: {first * 1000:.0f} ms, {first / one_grid:.0f} times")
