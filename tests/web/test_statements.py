"""The number of statements on a page does not grow with the number of sets or pupils."""

from contextlib import contextmanager

from tests.people import homework_of, pupil
from trainer.web.site import site_of

CLASS_PAGES = ("", "/marks", "/needs", "/reports", "/marks.csv", "/cards")


@contextmanager
def statements_in(db):
    statements = []
    db.conn.set_trace_callback(statements.append)
    yield statements
    db.conn.set_trace_callback(None)


def grow(teacher, class_url, names, sets):
    """Add pupils and assignments, and have every pupil work on every set."""
    teacher.open(f"{class_url}/pupils")
    teacher.submit(text="\n".join(names))
    teacher.submit()
    children = [pupil(teacher.app, code) for code in teacher.codes(class_url)]
    for number in range(sets):
        given = teacher.give(class_url, count=2)
        teacher.post(f"{class_url}/tasks/new", task="routine-daily", days=3, title=f"{names[0]} {number}")
        for child in children:
            child.open(homework_of(given))
            child.solve()
    children[0].solve_all(homework_of(given))
    return children[0], given


def count_statements(app, visits):
    folder = site_of(app).folder
    counts = []
    for person, url in visits:
        person.open(url)
        folder.cache.clear()
        # With one thread, every request borrows this same connection.
        with statements_in(folder.db) as statements:
            assert person.open(url).status == 200
        counts.append(len(statements))
    return counts


def test_pages_run_as_many_statements_in_a_bigger_class(app, teacher):
    class_url = teacher.new_class(names="Anna Ivanova")
    counts = []
    for names, sets in ((["Boris Petrov"], 2), (["Vera Orlova", "Gleb Sokolov", "Dina Kim"], 3)):
        child, given = grow(teacher, class_url, names, sets)
        visits = [(child, "/"), (child, "/progress"), (teacher, given), (teacher, "/teach/pupils/1")]
        visits += [(teacher, class_url + page) for page in CLASS_PAGES]
        counts.append(count_statements(app, visits))
    assert min(counts[0]) > 0
    assert counts[1] == counts[0]
