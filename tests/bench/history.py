"""One pupil's pages after a school year, and after ten: `python -m tests.bench.history`.

A simulated pupil works through the site for 170 days: the daily five, homework and practice, 3,400 attempts in all.
The longer history has nine more copies of her rows, each a year earlier, with sets of their own.
"""

import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random

from tests.bench.measuring import compare_page, copy_rows
from tests.people import PASSWORD, Teacher, homework_of, pupil
from tests.serving import Server
from tests.sites import Clock, open_site
from tests.solving import right_answer
from trainer.paths import DATABASE
from trainer.web.site import site_of

DAYS = 170
ATTEMPTS_A_DAY = 20
SAMPLES = 200
YEAR = 365 * 86400
# Each copy's ids lie this far apart.
SPREAD = 100_000


def work_for_a_day(child, urls, rng):
    for _attempt in range(ATTEMPTS_A_DAY):
        while not child.page.has("#answer") and not child.open(urls[0]).has("#answer"):
            urls = urls[1:]
        fields = right_answer(child.page.html)
        if "sum" in fields and rng.random() < 0.2:
            fields["sum"] = f"7*8={rng.randrange(57, 99)}"
        child.answer(**fields)


def work_for_a_year(data):
    clock = Clock()
    clock.set("2026-06-01T12:00")
    app = open_site(data)
    rng = Random(0)
    with closing(site_of(app)) as site:
        site.clock = clock
        teacher = Teacher(app)
        class_url = teacher.new_class(names="Simulated Pupil")
        child = pupil(app, teacher.codes(class_url)[0])
        for day in range(DAYS):
            if day % 5 == 0:
                teacher.post("/teach/login", username="maths", password=PASSWORD)
                homework = homework_of(teacher.give(class_url, count=5))
            child.open("/")
            work_for_a_day(child, ["/daily", homework, "/practice"], rng)
            clock.now += 86400
    return f"last_digit={child.cookie}"


def add_earlier_years(database):
    with closing(sqlite3.connect(database)) as db, db:
        for years in range(1, 10):
            _add_year(db, years)
        return db.execute("SELECT count(*) FROM attempts").fetchone()[0]


def _add_year(db, years):
    def lower(*columns):
        return {column: f"{column} - {years * SPREAD}" for column in columns}

    def earlier(*columns):
        return {column: f"{column} - {years * YEAR}" for column in columns}

    def earlier_day(*columns):
        return {column: f"date({column}, '-{years} years')" for column in columns}

    copy_rows(db, "assignments", "id > 0", **lower("id"), **earlier("first_given_at"))
    copy_rows(db, "items", "id > 0", **lower("id", "assignment_id"))
    works = lower("id", "assignment_id", "item_id") | earlier("begun_at", "touched_at", "finished_at")
    works |= earlier_day("day", "daily_date")
    works["number"] = f"iif(source = 'daily', number, number - {years * SPREAD})"
    works["rated_number"] = "rated_number + (SELECT max(rated_number) FROM works)"
    copy_rows(db, "works", "id > 0", **works)
    copy_rows(db, "attempts", "id > 0", **lower("id", "work_id"), **earlier("at"), **earlier_day("day"))


def main():
    with tempfile.TemporaryDirectory() as folder:
        short = Path(folder) / "short"
        long = Path(folder) / "long"
        cookie = work_for_a_year(short)
        shutil.copytree(short, long)
        print(f"the longer history has {add_earlier_years(long / DATABASE)} attempts")
        with Server(short) as first, Server(long) as second:
            for url in ("/", "/progress"):
                compare_page(url, cookie, first, second, SAMPLES)
    print("target: at most 1.5 times")


if __name__ == "__main__":
    main()
