"""A class's pages at their first opening, against one set's grid: `python -m tests.bench.class_pages`.

The facts page and the term's page are those of 30 simulated pupils after a year. The markbook is that of another 30
after 30 sets. Each sample is a new server. It first shows the same pages of a class with one set, so that no figure
includes compiling templates, and nothing of the measured classes is in its caches.
"""

import tempfile
from contextlib import closing
from statistics import median

from tests.bench.school_year import DAYS_IN_A_YEAR, SimulatedClass
from tests.people import Teacher
from tests.serving import Client, Server
from trainer.web import create_app
from trainer.web.site import site_of

SAMPLES = 9
SETS_IN_A_TERM = 30


def build_classes(data):
    """Return the teacher's cookie, and classes that have worked for a day, a term and a year."""
    app = create_app(data, cdn=False)
    with closing(site_of(app)) as site:
        cookie = f"last_digit={Teacher(app).cookie}"
        built = [SimulatedClass(site, 1, days) for days in (1, SETS_IN_A_TERM, DAYS_IN_A_YEAR)]
        for school_class in built:
            for now in school_class.days:
                school_class.do_a_day(now)
    return cookie, built


def pages_of(term, year):
    return {
        "one set's grid": f"/teach/sets/{year.set_ids[-1]}",
        "who knows what": f"/teach/classes/{year.id}/facts?topic=times-7",
        "the term": f"/teach/classes/{year.id}/term",
        "the markbook": f"/teach/classes/{term.id}/marks",
    }


def main():
    with tempfile.TemporaryDirectory() as data:
        cookie, (day, term, year) = build_classes(data)
        pages = pages_of(term, year)
        seconds = {name: [] for name in pages}
        for _sample in range(SAMPLES):
            with Server(data) as server, closing(Client(server.port, cookie)) as client:
                for url in pages_of(day, day).values():
                    client.request(url)
                for name, url in pages.items():
                    client.request(url)
                    seconds[name].append(client.seconds[-1])
    grid = median(seconds["one set's grid"])
    for name, samples in seconds.items():
        print(f"{name}: {median(samples) * 1000:.1f} ms, {median(samples) / grid:.1f} times the grid")
    print("target: 3 times")


if __name__ == "__main__":
    main()
