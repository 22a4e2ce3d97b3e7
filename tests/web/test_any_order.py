"""A school driven at random: answers from two devices, repeats, stale pages, merges and a teacher's edits.

To cover a new action, add a rule. The invariants then hold it to the same promises.
"""

import csv
import io
import shutil
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from tests.people import Person, Teacher, homework_of, pupil
from tests.solving import position_on, right_answer, stated
from trainer.access.signing import Signer
from trainer.learning.marks import MARKS
from trainer.store import backups
from trainer.store.play import games
from trainer.web import create_app
from trainer.web.site import site_of

NOW = 1_800_000_000
DEVICES = st.integers(0, 1)
# Not `variants`: a pupil's own puzzle is made when it is first opened.
WORK_AND_SETTINGS = (
    "learners",
    "works",
    "attempts",
    "lessons",
    "merges",
    "assignments",
    "assignees",
    "items",
    "purchases",
    "games",
    "turns",
    "matches",
    "activities",
    "questions",
    "overrides",
    "listings",
)


def open_site(folder):
    app = create_app(folder, cdn=False)
    app.testing = True
    site_of(app).signer, site_of(app).clock = Signer("tests"), lambda: NOW
    return app


class School(RuleBasedStateMachine):
    def __init__(self, prepared, code, friends_code, given, teachers_cookie):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        shutil.copy(prepared, self.folder / "trainer.db")
        self.app, self.code, self.given = open_site(self.folder), code, given
        self.db = site_of(self.app).folder.db
        self.teacher = Person(self.app)
        self.teacher.client.set_cookie("last_digit", teachers_cookie)
        self.devices = [pupil(self.app, code) for _device in range(2)]
        self.open_pages = [None, None]
        self.sent = []
        # Each wrong sum is unique, so that it can be looked for among the attempts.
        self.next_wrong, self.acknowledged = 1000, set()
        self.attempts, self.earned = [], 0
        self.friend, self.match = pupil(self.app, friends_code), None

    def teardown(self):
        site_of(self.app).close()
        shutil.rmtree(self.folder)

    def work(self):
        return [self.db.tuples(f"SELECT * FROM {table}") for table in WORK_AND_SETTINGS]

    def send(self, person, url, fields):
        self.sent.append((person, url, fields))
        return person.send(url, fields)

    def answer_wrongly(self, person, page):
        self.next_wrong += 1
        typed = f"2+3={self.next_wrong}"
        url, fields = page.form("#answer")
        if self.send(person, url, fields | {"sum": typed}).has(".feedback.wrong") and page.has("[name=sum]"):
            self.acknowledged.add(typed)

    @rule(device=DEVICES, place=st.sampled_from(["homework", "homework", "/daily", "/practice", "/path/3", "/live"]))
    def open_a_puzzle(self, device, place):
        before = self.work()
        page = self.devices[device].open(homework_of(self.given) if place == "homework" else place)
        self.open_pages[device] = page if page.has("#answer") else None
        assert self.work() == before

    @rule(device=DEVICES, how=st.sampled_from(["right", "right", "wrong", "hint", "show"]), keep=st.booleans())
    def answer(self, device, how, keep):
        """With `keep`, the page stays open as it was, and is stale the next time."""
        if self.open_pages[device] is None:
            self.open_a_puzzle(device, "homework")
        person, page = self.devices[device], self.open_pages[device]
        if page is None:
            return
        url, fields = page.form("#answer")
        if how == "wrong":
            self.answer_wrongly(person, page)
        else:
            self.send(person, url, fields | (right_answer(page.html) if how == "right" else {"action": how}))
        if not keep:
            self.open_pages[device] = person.page if person.page.has("#answer") else None

    @precondition(lambda self: self.sent)
    @rule(which=st.integers(0, 99))
    def send_something_again(self, which):
        person, url, fields = self.sent[which % len(self.sent)]
        before = self.work()
        assert person.send(url, fields).status < 500
        assert self.work() == before

    @rule()
    def work_as_a_guest_and_bring_it(self):
        guest = Person(self.app)
        self.answer_wrongly(guest, guest.open("/daily"))
        guest.join(self.code, bring="yes")

    @rule(device=DEVICES, good=st.sampled_from(["hedgehog", "beads"]))
    def go_shopping(self, device, good):
        person = self.devices[device]
        if person.open("/shop").has(f'[value="{good}"]'):
            self.send(person, *person.page.form(f'form:has([value="{good}"])'))

    @rule(player=st.integers(0, 2), button=st.sampled_from(["move", "move", "take-back", "accept-take-back", "hello"]))
    def play_a_friend(self, player, button):
        if self.match is None:
            self.match = self.devices[0].post("/play", level="friend", side="b", guidance="none").url
            self.friend.post(self.match, accept="yes", guidance="none")
        person = [*self.devices, self.friend][player]
        page, form = person.open(self.match), f'form:has([name=to_friend][value="{button}"])'
        if button == "move" and page.has("#sum"):
            url, fields = page.form("#answer")
            position = position_on(page.html)
            self.send(person, url, fields | stated(position, position.legal_moves()[-1]))
        elif page.has(form):
            url, fields = page.form(form)
            if not person.send(url, fields | {"to_friend": button}).has("main .alert"):
                self.sent.append((person, url, fields | {"to_friend": button}))

    @rule(button=st.sampled_from(["next", "next", "reveal"]))
    def run_the_live_round(self, button):
        page = self.teacher.open("/teach/classes/1/live")
        if page.has("[name=at]"):
            url, fields = page.form("form:has([name=at])")
            self.send(self.teacher, url, fields | {"action": button})

    @rule(note=st.sampled_from(["", "Seen"]))
    def write_in_the_markbook(self, note):
        url, fields = self.teacher.open("/teach/classes/1/marks/1/1").form()
        self.send(self.teacher, url, fields | {"note": note})

    @invariant()
    def both_friends_have_the_same_game(self):
        both = [games.find(self.db, key).game for key in self.db.column("SELECT key FROM games WHERE match_id")]
        assert len(set(both)) <= 1

    @rule(text=st.sampled_from(["Anna Ivanova\nBoris Petrov", "Petrov Boris\nAnna Sergeevna Ivanova"]))
    def import_the_list_again(self, text):
        before = self.work()
        self.teacher.open("/teach/classes/1/pupils")
        url, fields = self.teacher.submit(text=text).form()
        assert self.work() == before
        assert len(self.send(self.teacher, url, fields).soup.select(".class-list li")) == 2

    @rule()
    def undo_a_merge(self):
        if self.devices[0].open("/me").has('form[action="/me/unmerge"]'):
            self.send(self.devices[0], *self.devices[0].page.form('form[action="/me/unmerge"]'))

    @rule(tries=st.sampled_from(["", "1", "3"]), variants=st.booleans())
    def change_the_terms(self, tries, variants):
        url, fields = self.teacher.open(f"{self.given}/edit").form()
        self.send(self.teacher, url, fields | {"tries": tries, "variants": ["yes"] * variants})

    @rule(action=st.sampled_from(["remove", "put-back"]))
    def change_the_puzzles(self, action):
        page, form = self.teacher.open(f"{self.given}/edit"), f'form:has([value="{action}"])'
        if page.has(form):
            url, fields = page.form(form)
            if self.teacher.send(url, fields | {"action": action}).status == 200:
                self.sent.append((self.teacher, url, fields | {"action": action}))

    @rule()
    def reopen_a_puzzle(self):
        for cell in self.teacher.open(self.given).links("a.result")[:1]:
            if self.teacher.open(cell).has('form[action$="/reopen"]'):
                self.send(self.teacher, *self.teacher.page.form('form[action$="/reopen"]'))

    @rule(then=st.sampled_from(["preview/1", "projector/1", "add"]))
    def look_without_saving(self, then):
        before = self.work()
        self.teacher.open(f"{self.given}/edit")
        if self.teacher.submit(tries=2, then=then).has("#answer"):
            self.teacher.answer(action="show")
        for url in ("/", "/progress", "/me"):
            self.devices[1].open(url)
        assert self.work() == before

    @invariant()
    def no_answer_is_lost_or_doubled(self):
        attempts = self.db.tuples("SELECT id, work_id, action, pick, sum, verdict FROM attempts ORDER BY id")
        assert attempts[: len(self.attempts)] == self.attempts
        self.attempts = attempts
        stored = Counter(row[4] for row in attempts)
        assert {typed: stored[typed] for typed in self.acknowledged} == dict.fromkeys(self.acknowledged, 1)

    @invariant()
    def stars_are_taken_only_by_spending(self):
        earned = self.db.value("SELECT total(stars) FROM works")
        assert earned >= self.earned and earned >= self.db.value("SELECT total(price) FROM purchases")
        self.earned = earned

    @invariant()
    def the_pupils_page_the_grid_and_the_exports_agree(self):
        before = self.work()
        row, _friends = csv.DictReader(
            io.StringIO(self.teacher.open(f"{self.given}/results.csv").html.lstrip("\ufeff"))
        )
        exported = [words for heading, words in row.items() if heading.startswith("Puzzle")]
        not_begun, working = (str(MARKS[mark][1]) for mark in ("not-begun", "working"))
        cells = self.teacher.open(self.given).soup.select("tbody tr:first-child td")
        assert [cell.a["aria-label"] if cell.a else not_begun for cell in cells[: len(exported)]] == exported
        assert [cells[-2].get_text(), cells[-1].get_text().strip("·…")] == [row["Solved"], row["Percent"]]
        marks = list(csv.reader(io.StringIO(self.teacher.open("/teach/classes/1/marks.csv").html)))
        assert marks[1][1] == row["Percent"]
        trail = self.devices[0].open(homework_of(self.given)).soup.select(".trail a")
        if trail:
            finished = ["" if words in (not_begun, working) else words for words in exported]
            assert [step["aria-label"].partition(": ")[2] for step in trail] == finished
        assert self.work() == before


def test_work_is_safe_and_marks_agree_in_any_order(tmp_path):
    app = open_site(tmp_path)
    with closing(site_of(app)) as site:
        teacher = Teacher(app)
        group = teacher.new_class(names="Anna Ivanova\nBoris Petrov")
        given = teacher.give(group, ["justify", "why-not", "find-moves"], 3, tries=3)
        teacher.post(f"{group}/live", set="lesson-last-digits")
        teacher.post(f"{group}/live", action="next")
        known = *teacher.codes(group), given, teacher.client.get_cookie("last_digit").value
        backups.back_up(site.folder.database, tmp_path / "prepared.db")
    quick = settings(
        max_examples=6,
        stateful_step_count=20,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: School(tmp_path / "prepared.db", *known), settings=quick)
