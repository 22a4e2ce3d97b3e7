"""What must hold after every step."""

import csv
import io
from collections import Counter

from hypothesis.stateful import invariant

from tests.people import homework_of
from tests.web.any_order.school import CLASS, School
from trainer.learning.marks import MARKS, PuzzleMark
from trainer.store.play import games

ALL_DATES = "from=2020-01-01&to=2099-01-01"
UNFINISHED = [str(MARKS[mark].words) for mark in (PuzzleMark.NOT_BEGUN, PuzzleMark.WORKING)]


def rows_of(page):
    return list(csv.DictReader(io.StringIO(page.html.lstrip("\ufeff"))))


def annas_row(page):
    return next((row for row in rows_of(page) if row["Pupil"].startswith("Anna")), None)


def _as_the_pupil_sees(exported):
    words = exported.removesuffix(", late")
    if words in UNFINISHED:
        return ""
    return words


class Promises(School):
    def __init__(self, prepared):
        super().__init__(prepared)
        self._attempts = []
        self._stars_earned = 0
        self._closed_work = {}

    @invariant()
    def no_answer_is_lost_or_doubled(self):
        attempts = self.db.tuples("SELECT id, work_id, action, pick, sum, verdict FROM attempts ORDER BY id")
        assert attempts[: len(self._attempts)] == self._attempts
        self._attempts = attempts
        # A hint or "Show me" keeps what was still in the box, and is not that answer again.
        times_stored = Counter(self.db.column("SELECT sum FROM attempts WHERE action NOT IN ('hint', 'show')"))
        assert [typed for typed in self.acknowledged if times_stored[typed] != 1] == []

    @invariant()
    def stars_are_taken_only_by_spending(self):
        earned = self.db.value("SELECT total(stars) FROM works")
        assert earned >= self._stars_earned
        assert earned >= self.db.value("SELECT total(price) FROM purchases WHERE price > 0")
        self._stars_earned = earned

    @invariant()
    def both_friends_have_the_same_game(self):
        keys = self.db.column("SELECT key FROM games WHERE match_id")
        assert len({games.find(self.db, key).game for key in keys}) <= 1

    @invariant()
    def the_tallies_equal_a_recount(self):
        recount = self.db.tuples(
            """SELECT learner_id, name, '' || key, sum(total), sum(hits)
            FROM (SELECT * FROM works_tallied UNION ALL SELECT * FROM attempts_tallied) GROUP BY 1, 2, 3"""
        )
        assert set(self.db.tuples("SELECT * FROM tallies WHERE total")) == set(recount)

    @invariant()
    def a_warm_cache_and_a_cold_one_agree(self):
        # News is shown only once.
        self.teacher.open(CLASS)
        self.devices[0].open("/")
        warm = self._pages_that_use_the_cache()
        self.site.folder.cache.clear()
        assert self._pages_that_use_the_cache() == warm

    def _pages_that_use_the_cache(self):
        teachers_pages = (CLASS, f"{CLASS}/marks?{ALL_DATES}", "/teach/live/1")
        texts = [self.teacher.open(url).text() for url in teachers_pages]
        return [*texts, self.devices[0].open("/").text()]

    @invariant()
    def the_pupils_page_the_grid_and_the_exports_agree(self):
        before = self.work()
        row = annas_row(self.teacher.open(f"{self.given}/results.csv"))
        if row is None:
            return
        exported = [words for heading, words in row.items() if heading.startswith("Puzzle")]
        assert self._annas_cells_in_the_grid()[: len(exported)] == exported
        in_markbook = annas_row(self.teacher.open(f"{CLASS}/marks.csv?{ALL_DATES}")) or {}
        assert in_markbook.get("Homework", row["Percent"]) == row["Percent"]
        own_mark = self.devices[0].open(homework_of(self.given)).text("#mark")
        assert not own_mark or f" {row['Percent']}%" in own_mark
        trail = self.devices[0].open(homework_of(self.given)).attributes(".trail a", "aria-label")
        if trail:
            assert [label.partition(": ")[2] for label in trail] == [_as_the_pupil_sees(words) for words in exported]
        assert self.work() == before

    @invariant()
    def a_closed_years_marks_stay(self):
        """Only its teacher's own hand, a merge or an erasure may change them."""
        marks = self.db.tuples(
            """SELECT works.id, coalesce(mark_at_close, outcome, 'working') IN ('solved', 'first-try', 'helped')
            FROM works JOIN assignments ON assignments.id = assignment_id WHERE closed_at AND NOT reopened"""
        )
        solved_now = dict(marks)
        assert all(solved_now.get(work_id, solved) == solved for work_id, solved in self._closed_work.items())
        self._closed_work = solved_now

    def _annas_cells_in_the_grid(self):
        rows = self.teacher.open(self.given).soup.select("tbody tr")
        (row,) = [row for row in rows if "Anna" in row.th.get_text()]
        cells = []
        for cell in row.select("td"):
            if cell.select_one("a.result"):
                cells.append(cell.a["aria-label"])
            else:
                cells.append(UNFINISHED[0])
        return cells
