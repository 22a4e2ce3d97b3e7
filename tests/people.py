"""People who use the site through its forms, as a browser without scripts would."""

import io
import re
import time

from tests.pages import Page
from tests.solving import position_on, right_answer, stated
from trainer import Move
from trainer.actions.accounts.invites import add_invite_link
from trainer.engine.table import ALL_SIGNS
from trainer.web.site import site_of

PASSWORD = "a long password"
LOGIN_COOKIE = "last_digit"
# A live part of a page that waits for a job, and not for a person or a clock.
_WAITING_FOR_A_JOB = "[data-live]:not(#grid, [data-again-in], [data-pause], .in-live), [data-live*='waiting=1']"
_SECONDS_FOR_A_JOB = 90
_SECONDS_BETWEEN_RELOADS = 0.02


def _row_of_other_board(row):
    return " ".join(str((3 * row + 7 * column + row * row) % 10) for column in range(10))


# Unlike the standard one, and unlike itself after a half turn.
OTHER_BOARD = "\n".join(_row_of_other_board(row) for row in range(10))


def _as_fields(keywords):
    """Let `class_=1` stand for a field whose name Python reserves."""
    return {name.rstrip("_"): value for name, value in keywords.items()}


class Person:
    """One browser. Most methods return the page that it then shows, which is also kept as `page`."""

    def __init__(self, app, address="127.0.0.1", **headers):
        self.app = app
        self.client = app.test_client()
        self.client.environ_base["REMOTE_ADDR"] = address
        self.headers = {name.replace("_", "-"): value for name, value in headers.items()}
        self.page = None

    @property
    def cookie(self):
        """The login cookie. Another person who is given it is logged in as this one."""
        return self.client.get_cookie(LOGIN_COOKIE).value

    @cookie.setter
    def cookie(self, value):
        self.client.set_cookie(LOGIN_COOKIE, value)

    def open(self, url):
        self.reload(url)
        return self._past_any_progress_page()

    def reload(self, url):
        """Open an address, and stay on a job's progress page if it leads to one."""
        self.page = Page(self.client.get(url, headers=self.headers, follow_redirects=True))
        return self.page

    def send(self, url, fields, htmx=False):
        """Post exactly these fields."""
        headers = dict(self.headers)
        if htmx:
            headers["HX-Request"] = "true"
        self.page = Page(self.client.post(url, data=fields, headers=headers, follow_redirects=True))
        return self._past_any_progress_page()

    def _past_any_progress_page(self):
        # On a busy machine, any job may outlast its request.
        if "/jobs/" in self.page.url:
            return self.wait()
        return self.page

    def submit(self, selector="main form", page=None, htmx=False, **changes):
        """Send a form of the present page, or of an earlier `page`, with some fields changed."""
        url, fields = (page or self.page).form(selector)
        return self.send(url, fields | _as_fields(changes), htmx)

    def post(self, url, **fields):
        """Post to an address directly, with a good CSRF token."""
        return self.send(url, {"csrf_token": self.csrf()} | _as_fields(fields))

    def csrf(self):
        return re.search(r'name="csrf_token" value="([^"]+)"', self.client.get("/join").text)[1]

    def wait(self):
        """Reload until the computer has finished thinking."""
        deadline = time.monotonic() + _SECONDS_FOR_A_JOB
        while self.page.has(_WAITING_FOR_A_JOB):
            assert time.monotonic() < deadline, "the computer never finished"
            time.sleep(_SECONDS_BETWEEN_RELOADS)
            self.reload(self.page.url)
        return self.page

    def answer(self, **fields):
        return self.submit("#answer", **fields)

    def solve(self):
        """Answer every step of the present puzzle rightly."""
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
        """Reach the end of a lesson by asking for every answer."""
        self.open(f"/lessons/{slug}")
        while not self.page.has(".cheer"):
            if self.page.has(".onward"):
                self.go_on()
            if self.answer(action="show").has("#answer"):
                self.answer(**right_answer(self.page.html))

    def join(self, code, **fields):
        self.open("/join")
        return self.submit(code=code, **fields)

    def code(self):
        return self.open("/me").text(".code")

    def start_game(self, level=0, side="b", guidance="hints"):
        """Return the new game's address."""
        self.open("/play")
        return self.submit(signs=ALL_SIGNS, level=level, side=side, guidance=guidance).url

    def play(self, move, **fields):
        """Make a move such as `a7-h3`, with a right sum."""
        position = position_on(self.page.html)
        return self.answer(**stated(position, Move.parse(move)) | fields)

    def import_game(self, record):
        self.open("/play/import")
        self.submit(text=record)
        return self.wait()


class Teacher(Person):
    """A teacher who has just signed up. With no `username`, she has yet to log in."""

    def __init__(self, app, username="maths", **options):
        super().__init__(app, **options)
        if username:
            site = site_of(app)
            self.open("/teach/signup")
            link = add_invite_link(site.folder.db, "", site.clock())
            self.submit(link=link, username=username, password=PASSWORD)

    def new_class(self, name="5B", names="Anna Ivanova\nBoris Petrov\nVera Orlova"):
        """Return the new class's address."""
        self.open("/teach/classes/new")
        self.submit(name=name, text=names)
        return self.submit().url

    def codes(self, class_url):
        return self.open(f"{class_url}/cards").text(".code").split()

    def pupils(self, class_url):
        """The address of each pupil's page."""
        return self.open(class_url).links('a[href^="/teach/pupils/"]')

    def draft(self, class_url, kind="justify", count=3, **choices):
        """Build a set without giving it, and return its address."""
        self.open(f"{class_url}/sets/new")
        editing = self.submit("form:has([name=count])", kind=kind, count=count, **choices)
        return editing.url.removesuffix("/edit")

    def give(self, class_url, kind="justify", count=3, **terms):
        """Build a set and give it, and return its address."""
        self.draft(class_url, kind, count)
        return self.submit(**terms).url


def pupil(app, code, **options):
    """A person who has logged in with a pupil's code."""
    person = Person(app, **options)
    person.join(code)
    return person


def methods(app, url):
    """Which of GET and POST an address takes."""
    path = url.partition("?")[0]
    allowed = app.url_map.bind("").allowed_methods(path)
    return [method for method in ("GET", "POST") if method in allowed]


def upload(content, name="list.txt"):
    return io.BytesIO(content), name


def homework_of(set_url):
    """A pupil's address for the set at a teacher's address."""
    return set_url.replace("/teach/sets/", "/homework/")


def id_in(url):
    """The id that ends an address."""
    return url.split("/")[-1]
