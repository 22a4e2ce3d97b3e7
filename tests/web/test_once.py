"""Every form acts once, however often and however fast it is sent."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.people import PASSWORD, Person, Teacher, homework_of, methods, pupil
from trainer.store import receipts


def stored(db):
    return [line for line in db.conn.iterdump() if line.startswith("INSERT")]


def new_set(teacher, group, given):
    return teacher.open(f"{group}/sets/new"), "form:has([name=count])", {}


def add_puzzles(teacher, group, given):
    return teacher.open(f"{given}/add"), "form:has([name=count])", {}


def editor_add(teacher, group, given):
    return teacher.open(f"{given}/editor"), "#answer", {"blue": "f2 g3", "add": "yes"}


def copy(teacher, group, given):
    return teacher.open(f"{given}/edit"), "form.copy", {}


def swap(teacher, group, given):
    return teacher.open(f"{given}/edit"), ".items form", {"action": "swap"}


def namesake(teacher, group, given):
    teacher.open(f"{group}/pupils")
    return teacher.submit(text="Vera Orlova"), "main form", {"namesakes": "yes"}


def practice(teacher, group, given):
    child = pupil(teacher.app, teacher.codes(group)[0])
    child.open(homework_of(given))
    child.answer(sum="3^2=6")
    return teacher.open(f"{group}/needs"), "main form", {}


def new_card(teacher, group, given):
    return teacher.open("/teach/pupils/1"), 'form[action$="/card"]', {}


def erase(teacher, group, given):
    return teacher.open("/teach/pupils/1/erase"), "main form", {"sure": "yes"}


def discard(teacher, group, given):
    teacher.draft(group)
    return teacher.page, 'form[action$="/state"]', {}


def hand_over(teacher, group, given):
    Teacher(teacher.app, "physics")
    return teacher.open(f"{group}/settings"), "form:has([name=colleague])", {"colleague": "physics"}


def invite(teacher, group, given):
    return teacher.open("/teach"), 'form[action$="/invite"]', {}


FORMS = [new_set, add_puzzles, editor_add, copy, swap, namesake, practice, new_card, discard, hand_over, invite]


@pytest.mark.parametrize("form", FORMS)
def test_a_repeat_gets_the_first_reply_and_changes_nothing(teacher, db, form):
    group = teacher.new_class()
    page, selector, typed = form(teacher, group, teacher.give(group))
    before = stored(db)
    first = teacher.submit(selector, page, **typed)
    after = stored(db)
    second = teacher.submit(selector, page, **typed)
    assert before != after == stored(db)
    assert (second.status, second.url, second.text()) == (200, first.url, first.text())
    assert second.soup.select("#link") == first.soup.select("#link")


def test_erasing_twice_is_no_error(teacher):
    page, selector, typed = erase(teacher, teacher.new_class(), None)
    assert ["has been erased" in teacher.submit(selector, page, **typed).text() for _click in range(2)] == [True] * 2


def test_racing_repeats_make_one_set(app, teacher, db):
    url, fields = teacher.open(f"{teacher.new_class()}/sets/new").form("form:has([name=count])")

    def click(_number):
        twin = Person(app)
        twin.client.set_cookie("last_digit", teacher.client.get_cookie("last_digit").value)
        return twin.send(url, fields).url

    with ThreadPoolExecutor(6) as pool:
        assert len(set(pool.map(click, range(6)))) == 1
    assert db.value("SELECT count(*) FROM assignments") == 1


def test_the_same_form_filled_in_differently_or_opened_again_acts_again(teacher, db):
    group = teacher.new_class()
    page = teacher.open(f"{group}/sets/new")
    for count in (2, 3):
        teacher.submit("form:has([name=count])", page, count=count)
    teacher.draft(group, count=3)
    assert db.value("SELECT count(*) FROM assignments") == 3


def test_a_double_click_on_sign_up_logs_in(app, teacher):
    link, newcomer = teacher.post("/teach/invite").soup.select_one("#link")["value"], Person(app)
    url, fields = newcomer.open("/teach/signup").form()
    cookie = newcomer.client.get_cookie("last_digit").value
    for _click in range(2):
        twin = Person(app)
        twin.client.set_cookie("last_digit", cookie)
        page = twin.send(url, fields | {"link": link, "username": "art", "password": PASSWORD})
        assert page.text("h1") == "My classes"


def test_every_form_carries_a_one_time_key(app, school):
    keys = "[name=nonce], [name=stamp], [name=version], [name=step]"
    teachers = [(school.teacher, url) for url in (*school.teachers_pages, *school.any_teachers_pages, "/teach")]
    for person, url in teachers + [(school.child, url) for url in (*school.childs_pages, *school.open_pages)]:
        if "GET" in methods(app, url):
            assert not person.open(url).has(f"form[method=post]:not(:has({keys}))"), url


def test_old_receipts_are_let_go(db, monkeypatch):
    monkeypatch.setattr(receipts, "KEPT", 10)
    with db.writing():
        for number in range(200):
            receipts.add(db, str(number), number)
    assert (receipts.find(db, "189"), receipts.find(db, "190")) == (None, (190,))
