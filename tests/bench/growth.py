"""Pages in a school of 100 pupils and of 1,000, with 1,000 attempts each: `python -m tests.bench.growth`.

One simulated pupil works through the site. The others are copies of their rows, interleaved as real use would
leave them, each with puzzles of their own.
"""

import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random

from tests.bench.measuring import compare_page, set_up_class
from tests.people import homework_of
from tests.serving import Client, Server
from tests.solving import right_answer
from trainer.school.codes import new_code

ATTEMPTS, CLASS_SIZE, SAMPLES = 1000, 25, 60
# Ids of the copies: the original's id, times this, plus the pupil's number.
SPREAD = 2000


def work_through(data, code, given):
    rng, url = Random(0), homework_of(given)
    with Server(data) as server, closing(Client(server.port)) as client:
        client.post("/join", code=code)
        for _attempt in range(ATTEMPTS):
            while 'id="answer"' not in client.html and 'id="answer"' not in client.request(url):
                url = "/practice"
            fields = right_answer(client.html)
            client.answer(**fields | {"sum": "3^2=6"} if "sum" in fields and rng.random() < 0.3 else fields)
        return client.cookie


def multiply(database, pupils):
    with closing(sqlite3.connect(database)) as db, db:
        db.create_function("new_code", 0, new_code)
        db.execute("CREATE TEMP TABLE each (n)")
        db.executemany("INSERT INTO each VALUES (?)", [[n] for n in range(1, pupils + 1)])

        def copy(table, where="1", **changed):
            columns = [changed.get(row[1], row[1]) for row in db.execute(f"PRAGMA table_info({table})")]
            db.execute(f"CREATE TEMP TABLE copies AS SELECT {', '.join(columns)} FROM {table}, each WHERE {where}")
            db.execute(f"DELETE FROM {table}")
            db.execute(f"INSERT INTO {table} SELECT * FROM copies ORDER BY 1")
            db.execute("DROP TABLE copies")

        def own(column):
            return f"{column} * {SPREAD} + n"

        group, classes = f"(n - 1) / {CLASS_SIZE} + 1", f"n <= {pupils // CLASS_SIZE}"
        item = f"item_id * {SPREAD} + {group}"
        copy("classes", classes, id="n")
        copy("assignments", classes, id="n", class_id="n")
        copy("items", classes, id=own("id"), assignment_id="n", puzzle_id=own("puzzle_id"))
        copy("learners", id="n", code="new_code()", class_id=group)
        copy("puzzles", id=own("id"), fingerprint="iif(n = 1, fingerprint, fingerprint || n)")
        in_set = {"assignment_id": f"iif(assignment_id, {group}, NULL)", "item_id": item}
        copy("works", id=own("id"), learner_id="n", puzzle_id=own("puzzle_id"), **in_set)
        copy("attempts", id=own("id"), learner_id="n", work_id=own("work_id"))
        copy("mastery", learner_id="n")
        copy("variants", learner_id="n", item_id=item, puzzle_id=own("puzzle_id"))
        db.execute("DELETE FROM presence")
        assert not db.execute("PRAGMA foreign_key_check").fetchall()
        assert db.execute("SELECT count(*) FROM attempts").fetchone() == (pupils * ATTEMPTS,)


def main():
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder) / "small", Path(folder) / "large"
        teacher, group, given, (code,) = set_up_class(small, 1)
        pupil = work_through(small, code, given)
        shutil.rmtree(small / "backups")
        shutil.copytree(small, large)
        multiply(small / "trainer.db", 100)
        multiply(large / "trainer.db", 1000)
        print(f"the larger database: {(large / 'trainer.db').stat().st_size / 1e6:.0f} MB")
        pages = [(pupil, url) for url in ("/", "/daily", "/practice", "/progress", "/progress/attempts")]
        pages += [(pupil, homework_of(given)), (teacher, group), (teacher, f"{group}/needs"), (teacher, given)]
        pages += [(teacher, "/teach/pupils/1"), (teacher, f"{given}/attempts.csv")]
        pages += [(teacher, f"{group}/{page}") for page in ("marks", "marks/1/1", "reports", "live")] + [
            (pupil, "/play")
        ]
        with Server(small) as first, Server(large) as second:
            for cookie, url in pages:
                compare_page(url, cookie, first, second, SAMPLES)
        print("target: at most 1.2 times")


if __name__ == "__main__":
    main()
