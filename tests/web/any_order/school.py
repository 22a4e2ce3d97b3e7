"""The school that each run starts from, and what the rules have in common."""

import shutil
import tempfile
from pathlib import Path

from hypothesis.stateful import RuleBasedStateMachine

from tests.people import Person, Teacher, pupil
from tests.sites import Clock, open_site
from trainer.paths import DATABASE
from trainer.store import backups
from trainer.web.site import site_of

CLASS = "/teach/classes/1"
ANNA = "/teach/pupils/1"
# Not `variants`: a pupil's own puzzle is made when it is first opened.
WORK_AND_SETTINGS = (
    *("learners", "works", "attempts", "lessons", "merges", "purchases", "games", "turns", "matches"),
    *("classes", "assignments", "assignees", "items", "activities", "questions", "overrides", "listings"),
)


class Prepared:
    """Two classes, with a set, a routine and a live round in the first. Each run gets a copy."""

    def __init__(self, folder):
        self._app = open_site(folder, Clock())
        teacher = Teacher(self._app)
        teacher.new_class(names="Anna Ivanova\nBoris Petrov")
        teacher.new_class("6A", names="Gleb Sokolov")
        kinds = ["justify", "why-not", "find-moves"]
        self.given = teacher.give(CLASS, kinds, 3, title="Homework", tries=3, due="2027-03-11T18:00")
        teacher.post(f"{CLASS}/tasks/new", task="routine-daily", days=2)
        teacher.post(f"{CLASS}/live", set="lesson-last-digits")
        teacher.post(f"{CLASS}/live", action="next")
        self.codes = teacher.codes(CLASS)
        self.teachers_cookie = teacher.cookie
        self.database = folder / "prepared.db"
        backups.back_up(site_of(self._app).folder.database, self.database)

    def close(self):
        site_of(self._app).close()


class School(RuleBasedStateMachine):
    """Anna has two devices, and Boris one."""

    def __init__(self, prepared):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        shutil.copy(prepared.database, self.folder / DATABASE)
        self.clock = Clock()
        self.app = open_site(self.folder, self.clock)
        self.site = site_of(self.app)
        self.db = self.site.folder.db
        self.given = prepared.given
        self.code, friends_code = prepared.codes
        self.teacher = Teacher(self.app, username=None)
        self.teacher.cookie = prepared.teachers_cookie
        self.devices = [pupil(self.app, self.code) for _device in range(2)]
        self.friend = pupil(self.app, friends_code)
        self.open_pages = [None, None]
        self.match = None
        # The forms that have acted, and the wrong sums that were said to be wrong. Each of those is unique.
        self.sent = []
        self.acknowledged = set()
        self._next_wrong = 1000

    def teardown(self):
        self.site.close()
        shutil.rmtree(self.folder)

    def work(self):
        return [self.db.tuples(f"SELECT * FROM {table}") for table in WORK_AND_SETTINGS]

    def send(self, person, url, fields):
        """Send a form. Unless it is refused, it may be sent again later."""
        page = person.send(url, fields)
        assert page.status < 500
        if page.status == 200 and not page.has("main .alert"):
            self.sent.append((person, url, fields))
        return page

    def press(self, person, url, selector, **changes):
        """Open a page and send one of its forms, if it has that form."""
        page = person.open(url)
        if page.has(selector):
            action, fields = page.form(selector)
            self.send(person, action, fields | changes)

    def answer_wrongly(self, person, page):
        self._next_wrong += 1
        typed = f"2+3={self._next_wrong}"
        url, fields = page.form("#answer")
        reply = self.send(person, url, fields | {"sum": typed})
        if str(self._next_wrong) in reply.text(".feedback.wrong"):
            self.acknowledged.add(typed)

    def new_guest(self):
        """Return someone with no code, who has answered once."""
        guest = Person(self.app)
        self.answer_wrongly(guest, guest.open("/practice?kind=justify"))
        return guest
