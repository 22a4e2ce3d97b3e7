"""A school with every kind of record, made through the site's forms, and the address of every kind of page in it.

A new route needs an address here. The tests of roles, odd input and accessibility then visit it.
"""

import json
import shutil
from contextlib import closing
from dataclasses import dataclass, field, fields

from filelock import FileLock

from tests.people import OTHER_BOARD, PASSWORD, Person, Teacher, homework_of, id_in, pupil
from tests.sites import finish_jobs, open_site
from tests.solving import right_answer
from tests.web.lti.stand_in import StandIn
from trainer.learning.path import path_steps
from trainer.paths import DATABASE, PUZZLES
from trainer.web.site import site_of

_ANY_TEACHERS_PAGES = [
    "/teach/boards",
    "/teach/classes/new",
    "/teach/invite",
    "/teach/projector/daily/1",
]
_PLATFORMS_PAGES = ["/lti/login", "/lti/launch", "/lti/keys", "/lti/choose", "/lti/enter"]
_DEMONSTRATIONS_PAGES = ["/teach/pupils/1/eyes"]
_GUESTS_PAGES = ["/me/merge", "/me/unmerge", "/me/erase", "/me/guest", "/me/data.json"]
_ADMINS_PAGES = ["", "/invite", "/reset", "/close", "/role", "/backup", "/guests", "/switch"]
_OPEN_PAGES = [
    *("/", "/daily", "/practice", "/progress", "/play", "/rules", "/table", "/teach", "/board", "/quick"),
    *("/lessons", "/lessons/powers", "/lessons/powers/0/1", "/lessons/division/skip", "/progress/attempts"),
    *("/path", "/path/1", "/path/next", "/path/test/times", "/path/test/times/0/1", "/shop", "/practice/done/8"),
    *("/me", "/join", "/play/import", "/teach/login", "/teach/signup", "/teach/reset", "/language/en"),
    *("/static/icon.svg", "/logout", "/events", "/rush", "/live", "/calls", "/play/code"),
    *(
        "/privacy",
        "/health",
        "/who",
        "/progress/sheet",
        "/teach/plans",
        "/teach/plans/times",
        "/teach/topics",
        "/teach/topics/times-7",
        "/teach/plans/first-hops/slides/2?answer=yes",
        "/path/64",
        "/recall",
        "/recall?topic=times-7",
        "/topics",
        "/fact?sum=7*8",
    ),
]


@dataclass
class School:
    teacher: Teacher
    # The first pupil of the class, who has done a little of everything.
    child: Person
    guest: Person
    # The addresses of the class and of its homework, and the pupils' login codes.
    group: str = ""
    given: str = ""
    codes: list[str] = field(default_factory=list)
    # Each address is listed under those who may open it.
    teachers_pages: list[str] = field(default_factory=list)
    childs_pages: list[str] = field(default_factory=list)
    any_teachers_pages: list[str] = field(default_factory=_ANY_TEACHERS_PAGES.copy)
    platforms_pages: list[str] = field(default_factory=_PLATFORMS_PAGES.copy)
    demonstrations_pages: list[str] = field(default_factory=_DEMONSTRATIONS_PAGES.copy)
    guests_pages: list[str] = field(default_factory=_GUESTS_PAGES.copy)
    open_pages: list[str] = field(default_factory=_OPEN_PAGES.copy)


def whole_school(app):
    """Build the school on an empty site. Tests get a copy of it from the fixture `school`, which is quicker."""
    school = School(teacher=Teacher(app), child=Person(app), guest=Person(app))
    _make_the_class(school)
    _give_homework(school)
    _withdraw_a_set_and_draft_another(school)
    school.child.join(school.codes[0])
    _do_the_homework(school)
    _learn(school)
    _practise(school)
    _play_and_review(school)
    _look_back_at_work(school)
    _rush(school)
    _play_a_friend(school)
    _play_as_a_class(school)
    _hold_a_live_round(school)
    _share_the_class(school)
    _keep_the_markbook(school)
    _work_as_guests(school)
    _administer(school)
    _launch_from_a_platform(school)
    finish_jobs(app)
    # The tests that send every form go in order, so those that take something away come last.
    school.teachers_pages.sort(key=lambda url: url.endswith(("/state", "/delete")))
    return school


def _under(url, *pages):
    return [url + page for page in pages]


def _make_the_class(school):
    teacher = school.teacher
    teacher.open("/teach/boards")
    teacher.submit(name="Printed original", text=OTHER_BOARD)
    teacher.post("/teach/invite")
    school.group = teacher.new_class("5Б", "Анна Иванова\nBen Carter\n=1+1\nVera Orlova")
    school.codes = teacher.codes(school.group)
    school.teachers_pages += _under(school.group, "", "/cards", "/needs", "/pupils", "/settings", "/sets/new")
    school.teachers_pages += _under(school.group, "/practice", "/move-up", "/order", "/days-off")
    school.teachers_pages += _under(school.group, "/facts", "/facts.csv", "/fact?key=7*8", "/term", "/groups")
    school.teachers_pages += _under("/teach/pupils/1", "/sheet", "/comment")
    school.teacher.post(f"{school.group}/groups", name="Owls", pupil=[1, 2])
    school.teacher.post("/teach/pupils/1/comment", comment="Well done!")
    school.teachers_pages += _under("/teach/pupils/1", "", "/erase", "/card", "/merge", "/unmerge")
    school.teachers_pages += _under("/teach/boards/1", "", "/board.txt", "/mine", "/delete")


def _give_homework(school):
    teacher = school.teacher
    kinds = ["justify", "why-not", "find-moves", "mate-1"]
    terms = {"variants": "yes", "tries": 3, "due": "2099-01-01T18:00", "title": "Homework one"}
    school.given = teacher.give(school.group, kinds, 4, **terms)
    teacher.post(f"{school.given}/more-time", pupil=2, due="2099-02-01T18:00")
    school.teachers_pages += _under(school.given, "", "/edit", "/add", "/editor", "/worksheet", "/key")
    school.teachers_pages += _under(school.given, "/results.xlsx", "/copy", "/more-time", "/state")
    school.teachers_pages += _under(school.given, "/again", "/more-minutes")
    school.childs_pages.append(f"{homework_of(school.given)}/start")
    school.teachers_pages.append("/jobs/1")


def _withdraw_a_set_and_draft_another(school):
    teacher = school.teacher
    withdrawn = teacher.give(school.group, "point", 1)
    teacher.post(f"{withdrawn}/state", state="withdrawn")
    teacher.post("/teach/pupils/4", archived="yes")
    draft = teacher.draft(school.group)
    teacher.post(f"{draft}/editor", kind="justify", blue="f2 g3", pair="f2 g3", target="b9", add="yes")


def _do_the_homework(school):
    homework = homework_of(school.given)
    first_puzzle = school.child.solve_all(homework).links(".trail a")[0]
    school.childs_pages += [homework, first_puzzle]
    item = id_in(first_puzzle)
    school.teachers_pages += _under(school.given, f"/preview/{item}", f"/items/{item}")

    results = school.teacher.open(school.given)
    cell = results.links("a.result")[0]
    projector = results.links("thead a")[0]
    projector_by_ticket = school.teacher.open(cell).links('a[href^="/teach/projector"]')[0]
    school.teachers_pages += [cell, f"{cell}/reopen", projector, projector_by_ticket]


def _learn(school):
    child = school.child
    first_daily = child.solve_all("/daily").links(".trail a")[0]
    todays_five = first_daily.rpartition("/")[0]
    school.open_pages += [first_daily, todays_five]
    child.post("/lessons/powers/skip")
    child.open("/path/1")
    child.solve()
    child.post("/shop", good="hedgehog")
    child.open("/lessons/squares")
    for square in ("f2", "b2", "k7", "d7"):
        child.answer(pick=square)
        child.go_on()


def _practise(school):
    child = school.child
    child.open("/practice?fact=239")
    child.answer(action="hint")
    child.answer(sum="3^2=6")
    child.answer(sum="3^2=6")
    school.open_pages.append(child.answer(action="show").url)
    child.open("/recall?topic=times-7")
    school.open_pages.append(child.answer(sum="1").url)
    school.childs_pages.append(child.post("/quick").url)
    child.answer(choice="none")


def _play_and_review(school):
    child = school.child
    game = child.start_game()
    child.play("a7-h3")
    child.play("m4-e4")
    child.submit("#tools", action="take-back")
    school.childs_pages += _under(game, "", "/aim?version=4&pick=m4-e4", "/record.txt")

    review = child.import_game((PUZZLES / "sample-game.txt").read_text("utf-8")).url
    moment = child.post(review, moment="7/allowed-loss").url
    school.childs_pages += [review, moment, review.replace("review", "analysis/3")]


def _look_back_at_work(school):
    replay = school.child.open("/progress").links('a[href^="/replay/"]')[0]
    work = replay.replace("/replay/", "/progress/work/")
    school.childs_pages += [replay, work, f"{work}/analysis"]
    school.teachers_pages.append(f"/teach/pupils/1/work/{id_in(work)}")


def _rush(school):
    rush = school.child.post("/rush").url
    school.child.solve()
    school.childs_pages += [rush, f"{rush}/1"]


def _play_a_friend(school):
    child = school.child
    match = child.post("/play", level="friend", side="b", guidance="none").url
    pupil(child.app, school.codes[2]).post(match, accept="yes")
    child.open(match)
    child.play("a7-h3")
    school.childs_pages.append(match)
    school.teachers_pages.append(f"/teach/pupils/1/games/{id_in(match)}")


def _play_as_a_class(school):
    live = f"{school.group}/live"
    school.teacher.post(live, opponent="snail")
    school.teacher.post(live, action="next")
    school.child.open("/live")
    school.child.play("a7-h3")
    school.teacher.post(live, action="next")


def _hold_a_live_round(school):
    live = f"{school.group}/live"
    wall = f"{school.group}/wall"
    school.teacher.post(live, set="lesson-last-digits")
    school.teacher.post(live, action="next")
    question = school.child.open("/live")
    school.child.answer(**right_answer(question.html))
    school.teacher.post(live, action="reveal")
    school.teacher.post(wall, hide="69+69=138")
    school.teachers_pages += [live, wall, *_under("/teach/live/2", "", "/pupils", "/practice", "/pair", "/stop")]
    school.childs_pages += ["/live/2/1", "/live/2/1/sum"]


def _share_the_class(school):
    Teacher(school.teacher.app, "assistant")
    school.teacher.post(f"{school.group}/teachers", username="assistant")
    school.teachers_pages.append(f"{school.group}/teachers")


def _keep_the_markbook(school):
    teacher = school.teacher
    routine = teacher.post(f"{school.group}/tasks/new", task="routine-daily", days=4).url
    teacher.post(f"{school.group}/tasks/new", task="game-snail")
    teacher.post(f"{school.group}/marks/1/2", excused="yes", note="Ill")
    teacher.post(f"{school.group}/marks", term="Autumn", from_="2020-09-01", to="2099-12-31")
    school.teachers_pages += _under(school.group, "/marks", "/marks.xlsx", "/marks/1/1", "/reports", "/tasks/new")
    school.teachers_pages.append(routine)


def _work_as_guests(school):
    """One stays a guest, and the other brings her work to a pupil's code."""
    merged = Person(school.guest.app)
    for guest in (school.guest, merged):
        guest.open("/daily")
        guest.solve()
    merged.join(school.codes[2], bring="yes")


def _administer(school):
    """The first teacher is the administrator. She invites someone, and gives a tablet to her class."""
    school.teacher.post("/teach/admin/invite")
    tablet = Person(school.teacher.app)
    tablet.post("/teach/login", username="maths", password=PASSWORD)
    tablet.post(f"{school.group}/devices", action="give")
    school.teachers_pages += _under("/teach/admin", *_ADMINS_PAGES)
    school.teachers_pages += [f"{school.group}/devices", "/teach/pupils/1/data.json"]


def _launch_from_a_platform(school):
    """A second class, with one pupil and one mark sent. Nothing is left to ask of the platform."""
    app = school.teacher.app
    teacher = Person(app)
    child = Person(app)
    with StandIn(app) as platform:
        course = platform.launch(teacher, "t1", "Instructor", shares_list=False).url
        teacher.post(f"{course}/platform", action="account", username="maths", password=PASSWORD)
        task = teacher.post(f"{course}/tasks/new", task=f"path-{path_steps()[0].key}").url
        platform.launch(child, "p1", "Learner", assignment=id_in(task), shares_list=False)
        child.open("/path/1")
        child.solve()
        site_of(app).mark_sender.close()
        site_of(app).mark_sender.work()
    school.teachers_pages.append(f"{course}/platform")


class SavedSchool:
    """The school, built once in a folder by whichever test process first needs it."""

    def __init__(self, folder, clock=None):
        self._folder = folder
        self._notes = folder / "school.json"
        with FileLock(folder.with_suffix(".lock")):
            if not self._notes.exists():
                self._build(clock)

    def _build(self, clock):
        # A build that failed may have left half a school.
        shutil.rmtree(self._folder, ignore_errors=True)
        app = open_site(self._folder, clock)
        with closing(site_of(app)):
            school = whole_school(app)
        notes = {part.name: getattr(school, part.name) for part in fields(school)}
        self._notes.write_text(json.dumps(notes, default=lambda person: person.cookie), "utf-8")

    @property
    def database(self):
        return self._folder / DATABASE

    def on(self, app):
        """Return the school with its people logged in to `app`, which has a copy of the database."""
        notes = json.loads(self._notes.read_text("utf-8"))
        people = {"teacher": Teacher(app, username=None), "child": Person(app), "guest": Person(app)}
        for role, person in people.items():
            person.cookie = notes[role]
        return School(**notes | people)
