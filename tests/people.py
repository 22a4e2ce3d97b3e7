"""People who use the site through its forms, as a browser without scripts would, and a school made by them."""

import io
import re
import time
from functools import cached_property
from types import SimpleNamespace

from bs4 import BeautifulSoup

from tests.solving import position_on, right_answer, stated
from tests.web.lti.stand_in import StandIn
from trainer import Move
from trainer.actions.accounts.invites import add_invite_link
from trainer.engine.table import ALL_SIGNS
from trainer.learning.path import path_steps
from trainer.paths import PUZZLES
from trainer.web.site import site_of

PASSWORD = "a long password"
# Unlike the standard one, and unlike itself after a half turn.
OTHER_BOARD = "\n".join(
    " ".join(str((3 * row + 7 * column + row * row) % 10) for column in range(10)) for row in range(10)
)


class Page:
    def __init__(self, response):
        self.response, self.status = response, response.status_code
        self.url = response.request.full_path.rstrip("?")
        self.html = response.get_data().decode(errors="replace")

    @cached_property
    def soup(self):
        return BeautifulSoup(self.html, "html.parser")

    def text(self, selector="main"):
        return " ".join(" ".join(found.get_text(" ") for found in self.soup.select(selector)).split())

    def has(self, selector):
        return self.soup.select_one(selector) is not None

    def links(self, selector):
        return [link["href"] for link in self.soup.select(selector)]

    def form(self, selector="main form"):
        """Its address, and what it would send as it stands."""
        form = self.soup.select_one(selector)
        assert form is not None, f"no {selector} in: {self.text()}"
        return form.get("action") or self.url, self.fields(form)

    def fields(self, form):
        fields = {}
        for control in form.select("input[name], select[name], textarea[name]"):
            if control.name == "select":
                value = (control.select_one("[selected]") or control.option or {"value": ""})["value"]
            elif control.name == "textarea":
                value = control.get_text().removeprefix("\n")
            elif control.get("type") == "file" or (
                control.get("type") in ("radio", "checkbox") and not control.has_attr("checked")
            ):
                continue
            else:
                value = control.get("value", "")
            fields.setdefault(control["name"], []).append(value)
        return fields


class Person:
    def __init__(self, app, address="127.0.0.1", **headers):
        self.app, self.client, self.page = app, app.test_client(), None
        self.client.environ_base["REMOTE_ADDR"] = address
        self.headers = {name.replace("_", "-"): value for name, value in headers.items()}

    def open(self, url):
        self.reload(url)
        # On a busy machine, any job may outlast its request.
        return self.wait() if "/jobs/" in self.page.url else self.page

    def reload(self, url):
        self.page = Page(self.client.get(url, headers=self.headers, follow_redirects=True))
        return self.page

    def send(self, url, fields, htmx=False):
        headers = self.headers | ({"HX-Request": "true"} if htmx else {})
        self.page = Page(self.client.post(url, data=fields, headers=headers, follow_redirects=True))
        return self.wait() if "/jobs/" in self.page.url else self.page

    def submit(self, selector="main form", page=None, htmx=False, **changes):
        url, fields = (page or self.page).form(selector)
        return self.send(url, fields | {name.rstrip("_"): value for name, value in changes.items()}, htmx)

    def post(self, url, **fields):
        """To an address directly, with a good CSRF token."""
        return self.send(
            url, {"csrf_token": self.csrf(), **{name.rstrip("_"): value for name, value in fields.items()}}
        )

    def csrf(self):
        return re.search(r'name="csrf_token" value="([^"]+)"', self.client.get("/join").text)[1]

    def answer(self, **fields):
        return self.submit("#answer", **fields)

    def solve(self):
        while not self.page.has(".onward"):
            self.answer(**right_answer(self.page.html))
            assert self.page.has(".feedback.right"), self.page.text()
        return self.page

    def go_on(self):
        return self.open(self.page.links(".onward a")[0])

    def solve_all(self, url):
        self.open(url)
        while self.page.has("#answer"):
            self.solve()
            self.go_on()
        return self.page

    def solve_lesson(self, slug):
        self.open(f"/lessons/{slug}")
        while not self.page.has(".cheer"):
            if self.page.has(".onward"):
                self.go_on()
            self.answer(action="show")

    def join(self, code, **fields):
        self.open("/join")
        return self.submit(code=code, **fields)

    def code(self):
        return self.open("/me").text(".code")

    def start_game(self, level=0, side="b", guidance="hints"):
        self.open("/play")
        return self.submit(signs=ALL_SIGNS, level=level, side=side, guidance=guidance).url

    def play(self, move, **fields):
        position = position_on(self.page.html)
        return self.answer(**stated(position, Move.parse(move)) | fields)

    def wait(self):
        """Reload until the computer has finished thinking."""
        for _reload in range(1200):
            if not self.page.has("[data-live]:not(#grid, [data-again-in], [data-pause], .in-live)"):
                return self.page
            time.sleep(0.05)
            self.reload(self.page.url)
        raise AssertionError("the computer never finished")

    def import_game(self, record):
        self.open("/play/import")
        self.submit(text=record)
        return self.wait()


class Teacher(Person):
    def __init__(self, app, username="maths", **options):
        super().__init__(app, **options)
        site = site_of(app)
        if username:
            self.open("/teach/signup")
            self.submit(link=add_invite_link(site.folder.db, "", site.clock()), username=username, password=PASSWORD)

    def new_class(self, name="5B", names="Anna Ivanova\nBoris Petrov\nVera Orlova"):
        self.open("/teach/classes/new")
        self.submit(name=name, text=names)
        return self.submit().url

    def codes(self, class_url):
        return self.open(f"{class_url}/cards").text(".code").split()

    def pupils(self, class_url):
        return self.open(class_url).links('a[href^="/teach/pupils/"]')

    def draft(self, class_url, kind="justify", count=3, **choices):
        self.open(f"{class_url}/sets/new")
        return self.submit("form:has([name=count])", kind=kind, count=count, **choices).url.removesuffix("/edit")

    def give(self, class_url, kind="justify", count=3, **terms):
        self.draft(class_url, kind, count)
        return self.submit(**terms).url


def methods(app, url):
    return sorted({"GET", "POST"} & set(app.url_map.bind("").allowed_methods(url.partition("?")[0])))


def upload(content, name="list.txt"):
    return io.BytesIO(content), name


def pupil(app, code, **options):
    person = Person(app, **options)
    person.join(code)
    return person


def homework_of(set_url):
    return set_url.replace("/teach/sets/", "/homework/")


def _class_from_a_platform(app):
    """For the teacher `maths`, with one pupil and one mark sent. Nothing is left to ask of the platform."""
    site, teacher, child = site_of(app), Person(app), Person(app)
    with StandIn(app) as platform:
        group = platform.launch(teacher, "t1", "Instructor", shares_list=False).url
        teacher.post(f"{group}/platform", action="account", username="maths", password=PASSWORD)
        task = teacher.post(f"{group}/tasks/new", task=f"path-{path_steps()[0].key}").url.split("/")[-1]
        platform.launch(child, "p1", "Learner", assignment=task, shares_list=False)
        child.open("/path/1")
        child.solve()
        site.mark_sender.close()
        site.mark_sender.work()
    return group


def whole_school(app):
    """Every kind of record, and the address of every kind of page. Each address is under the person it belongs to."""
    teacher = Teacher(app)
    teacher.open("/teach/boards")
    teacher.submit(name="Printed original", text=OTHER_BOARD)
    teacher.post("/teach/invite")
    group = teacher.new_class("5Б", "Анна Иванова\nBen Carter\n=1+1\nVera Orlova")
    codes, pupil_urls = teacher.codes(group), teacher.pupils(group)
    kinds = ["justify", "why-not", "find-moves", "mate-1"]
    given = teacher.give(group, kinds, 4, variants="yes", tries=3, due="2099-01-01T18:00", title="Homework one")
    teacher.post(f"{given}/more-time", pupil=pupil_urls[1].split("/")[-1], due="2099-02-01T18:00")
    teacher.post(f"{teacher.give(group, 'point', 1)}/state", state="withdrawn")
    teacher.post(pupil_urls[3], archived="yes")
    draft = teacher.draft(group)
    teacher.post(f"{draft}/editor", kind="justify", blue="f2 g3", pair="f2 g3", target="b9", add="yes")

    child = pupil(app, codes[0])
    child.solve_all(homework_of(given))
    child.solve_all("/daily")
    child.post("/lessons/powers/skip")
    child.open("/path/1")
    child.solve()
    child.post("/shop", good="hedgehog")
    child.open("/lessons/squares")
    for square in ("f2", "b2", "k7", "d7"):
        child.answer(pick=square)
        child.go_on()
    child.open("/practice?fact=239")
    child.answer(action="hint")
    child.answer(sum="3^2=6")
    child.answer(sum="3^2=6")
    practice = child.answer(action="show").url
    quick = child.post("/quick").url
    child.answer(choice="none")
    game = child.start_game()
    child.play("a7-h3")
    child.play("m4-e4")
    child.submit("#tools", action="take-back")
    review = child.import_game((PUZZLES / "sample-game.txt").read_text("utf-8")).url
    moment = child.post(review, moment="7/allowed-loss").url
    replay = child.open("/progress").links('a[href^="/replay/"]')[0]
    work = replay.replace("/replay/", "/progress/work/")
    homework = child.open(homework_of(given)).links(".trail a")[0]

    rush = child.post("/rush").url
    child.solve()
    match = child.post("/play", level="friend", side="b", guidance="none").url
    pupil(app, codes[2]).post(match, accept="yes")
    child.open(match)
    child.play("a7-h3")

    teacher.post(f"{group}/live", opponent="snail")
    teacher.post(f"{group}/live", action="next")
    child.open("/live")
    child.play("a7-h3")
    teacher.post(f"{group}/live", action="next")
    teacher.post(f"{group}/live", set="lesson-last-digits")
    teacher.post(f"{group}/live", action="next")
    child.open("/live")
    child.answer(**right_answer(child.page.html))
    teacher.post(f"{group}/live", action="reveal")
    teacher.post(f"{group}/wall", hide="69+69=138")

    Teacher(app, "assistant")
    teacher.post(f"{group}/teachers", username="assistant")
    routine = teacher.post(f"{group}/tasks/new", task="routine-daily", days=4).url
    teacher.post(f"{group}/tasks/new", task="game-snail")
    teacher.post(f"{group}/marks/1/2", excused="yes", note="Ill")
    teacher.post(f"{group}/marks", term="Autumn", to="2099-12-31", **{"from": "2020-09-01"})

    guest = Person(app)
    guest.open("/daily")
    guest.solve()
    merged = Person(app)
    merged.open("/daily")
    merged.solve()
    merged.join(codes[2], bring="yes")

    course = _class_from_a_platform(app)

    results = teacher.open(given)
    cell, projector = results.links("a.result")[0], results.links("thead a")[0]
    by_ticket = teacher.open(cell).links('a[href^="/teach/projector"]')[0]
    item = homework.split("/")[-1]
    teachers_pages = [
        *(f"{group}{page}" for page in ("", "/cards", "/needs", "/pupils", "/settings", "/sets/new", "/practice")),
        *(
            f"{group}/live",
            f"{group}/wall",
            *(f"/teach/live/2{page}" for page in ("", "/pupils", "/practice", "/pair")),
        ),
        *(f"{group}{page}" for page in ("/marks", "/marks.xlsx", "/marks/1/1", "/reports", "/tasks/new", "/teachers")),
        *(f"{group}/move-up", f"{group}/order", f"{course}/platform", routine),
        *(
            f"{pupil_urls[0]}{page}"
            for page in ("", "/erase", "/card", "/merge", "/unmerge", f"/work/{work.split('/')[-1]}")
        ),
        *(f"{given}{page}" for page in ("", "/edit", "/add", "/editor", "/worksheet", "/key", "/results.xlsx")),
        *(f"{given}{page}" for page in (f"/preview/{item}", f"/items/{item}", "/copy", "/more-time", "/state")),
        *(f"{pupil_urls[0]}{match.replace('play', 'games')}", f"{cell}/reopen", "/teach/boards/1/delete"),
        *(cell, projector, by_ticket, "/teach/boards/1", "/teach/boards/1/board.txt", "/jobs/1"),
    ]
    childs_pages = [homework_of(given), homework, replay, work, moment, quick, review]
    childs_pages += [game, f"{game}/aim?version=4&pick=m4-e4", f"{game}/record.txt", match]
    childs_pages += [
        "/live/2/1",
        "/live/2/1/sum",
        rush,
        f"{rush}/1",
        f"{work}/analysis",
        review.replace("review", "analysis/3"),
    ]
    today = child.open("/daily").links(".trail a")[0]
    return SimpleNamespace(
        teacher=teacher,
        child=child,
        guest=guest,
        codes=codes,
        group=group,
        given=given,
        teachers_pages=teachers_pages,
        any_teachers_pages=[
            "/teach/boards",
            "/teach/classes/new",
            "/teach/invite",
            "/teach/projector/daily/1",
            "/teach/plans",
            "/teach/plans/times",
        ],
        childs_pages=childs_pages,
        platforms_pages=[f"/lti/{page}" for page in ("login", "launch", "keys", "choose", "enter")],
        guests_pages=["/me/merge", "/me/unmerge", "/me/erase", "/me/guest"],
        open_pages=[
            *("/", "/daily", "/practice", "/progress", "/play", "/rules", "/table", "/teach", "/board", "/quick"),
            *("/lessons", "/lessons/powers", "/lessons/powers/0/1", "/lessons/division/skip", "/progress/attempts"),
            *(
                "/path",
                "/path/1",
                "/path/next",
                "/path/test/times",
                "/path/test/times/0/1",
                "/shop",
                "/practice/done/8",
            ),
            *("/me", "/join", "/play/import", "/teach/login", "/teach/signup", "/teach/reset", "/language/en"),
            *(
                today,
                today.rpartition("/")[0],
                practice,
                "/static/icon.svg",
                "/logout",
                "/events",
                "/rush",
                "/live",
                "/calls",
                "/play/code",
            ),
        ],
    )
