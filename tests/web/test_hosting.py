"""The site beside other servers, under a path, and with a clock or a system that misbehaves."""

import mimetypes
import re
import time
from contextlib import closing

import pytest

from tests.pages import Page
from tests.people import Person, Teacher, methods
from trainer.school.codes import new_code
from trainer.store import backups
from trainer.store.accounts import guesses
from trainer.web import create_app
from trainer.web.site import site_of


def answers(person):
    return len(person.open("/progress/attempts").soup.select(".attempts li"))


def answer_once(person):
    person.open("/practice?fact=239")
    person.answer(sum="12-3=9")


@pytest.mark.parametrize("seconds", [5, 400 * 86400])
def test_nobody_notices_a_clock_that_steps_back(child, teacher, clock, monkeypatch, db, seconds):
    answer_once(child)
    page = child.open("/practice?fact=493")
    earlier = time.time() - seconds
    monkeypatch.setattr("time.time", lambda: earlier)
    clock.now -= seconds
    assert child.submit("#answer", page, sum="4+9=13").has(".feedback.right")
    assert (answers(child), teacher.open("/teach/boards").status) == (2, 200)
    assert db.column("SELECT millis FROM attempts")[-1] is None


def test_two_servers_on_one_host_each_keep_their_login(tmp_path):
    first, second = (Person(create_app(tmp_path / name, cdn=False)) for name in ("one", "two"))
    # One browser, which tells no ports apart.
    second.client._cookies = first.client._cookies
    with closing(site_of(first.app)), closing(site_of(second.app)):
        for person in (first, second, first, second):
            answer_once(person)
        second.post("/logout")
        assert (answers(first), answers(second)) == (2, 0)


def test_a_login_survives_moving_the_data_folder(tmp_path):
    before = Person(create_app(tmp_path / "old", cdn=False))
    with closing(site_of(before.app)):
        answer_once(before)
    before.client.delete_cookie("last_digit")
    after = Person(create_app((tmp_path / "old").rename(tmp_path / "new"), cdn=False))
    after.client._cookies = before.client._cookies
    with closing(site_of(after.app)):
        assert answers(after) == 1


def test_scripts_are_scripts_whatever_the_system_says(child, monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_arguments, **_options: ("text/plain", None))
    types = [child.open(f"/static/{name}").response.mimetype for name in ("js/start.js", "css/base.css", "icon.svg")]
    assert types == ["text/javascript", "text/css", "image/svg+xml"]


def test_under_a_path_every_address_on_every_page_stays_under_it(app, school, clock):
    moved = create_app(site_of(app).folder.path, cdn=False, url="https://school.example/maths")
    site_of(moved).clock, site_of(moved).signer = clock, site_of(app).signer
    teachers = [(school.teacher, url) for url in (*school.teachers_pages, *school.any_teachers_pages, "/teach")]
    with closing(site_of(moved)):
        for person, url in teachers + [(school.child, url) for url in (*school.childs_pages, *school.open_pages)]:
            client = moved.test_client()
            client.set_cookie("last_digit", person.client.get_cookie("last_digit").value)
            if "GET" in methods(app, url):
                reply = client.get(f"/maths{url}")
                addresses = [
                    *re.findall(r"""(?:(?<!position)="|url=|next=)(/(?!/)[^">\s]*)""", Page(reply).html),
                    reply.location or "/maths/",
                ]
                is_page = reply.mimetype == "text/html"
                assert reply.status_code < 400, url
                assert not is_page or [one for one in addresses if one != "/" and not one.startswith("/maths/")] == []


@pytest.mark.parametrize("sent", ["/maths/teach/classes/1/cards", "/teach/classes/1/cards"])
def test_cards_carry_the_path_whether_or_not_the_proxy_cuts_it_off(app, sent):
    teacher = Teacher(app)
    teacher.new_class(names="Anna Ivanova")
    moved = Person(create_app(site_of(app).folder.path, cdn=False, url="https://school.example/maths"))
    site_of(moved.app).clock = site_of(app).clock
    moved.client.set_cookie("last_digit", teacher.client.get_cookie("last_digit").value)
    with closing(site_of(moved.app)):
        assert moved.open(sent).text(".address") == "https://school.example/maths/join"


def test_guesses_count_across_processes_and_leave_no_address_behind(app, clock, tmp_path):
    folder = site_of(app).folder
    first, second = Person(app, "192.0.2.77"), Person(create_app(folder.path, cdn=False), "192.0.2.77")
    second.client._cookies, site_of(second.app).clock = first.client._cookies, clock
    site_of(second.app).signer = site_of(app).signer
    with closing(site_of(second.app)):
        assert [person.join(new_code()).status for person in (first, second) * 6] == [422] * 10 + [429] * 2
    backups.back_up(folder.database, tmp_path / "copy.db")
    assert b"guesses" not in (tmp_path / "copy.db").read_bytes()
    assert not any(b"192.0.2.77" in file.read_bytes() for file in folder.path.iterdir() if file.is_file())
    clock.now += 3601
    with guesses.opened(folder.path, clock.now) as db:
        assert db.value("SELECT count(*) FROM guesses") == 0
