"""Every route against every role."""

from urllib.parse import urlsplit

from tests.people import Person, Teacher, methods, pupil


def rule_of(app, url):
    adapter, path = app.url_map.bind(""), urlsplit(url).path
    return adapter.match(path, methods(app, url)[0], return_rule=True)[0].rule


def visit(person, url, method):
    return person.open(url) if method == "GET" else person.post(url, sure="yes", state="withdrawn", action="remove")


def test_the_lists_of_pages_cover_every_route(app, school):
    listed = (
        school.teachers_pages
        + school.any_teachers_pages
        + school.childs_pages
        + school.open_pages
        + school.guests_pages
        + school.platforms_pages
    )
    assert {rule_of(app, url) for url in listed} == {rule.rule for rule in app.url_map.iter_rules()}


def test_each_page_opens_for_its_owner_and_for_nobody_else(app, school, db):
    stranger, colleague = Person(app), Teacher(app, "physics")
    outsider = pupil(app, colleague.codes(colleague.new_class("6A"))[0])
    children = [stranger, school.guest, outsider]
    classmate = pupil(app, school.codes[1])
    not_homework = [url for url in school.childs_pages if not url.startswith(("/homework", "/live"))]
    cases = [
        (school.teacher, school.teachers_pages, [*children, school.child, colleague]),
        (colleague, school.any_teachers_pages, [*children, school.child]),
        (school.child, school.childs_pages, [*children, colleague, school.teacher]),
        (school.child, not_homework, [classmate]),
    ]
    before = list(db.conn.iterdump())
    for _owner, urls, others in cases:
        for url in urls:
            for method in methods(app, url):
                for person in others:
                    page = visit(person, url, method)
                    assert page.status in (403, 404), (method, url)
                    assert "5Б" not in page.html and school.codes[0] not in page.html
    assert list(db.conn.iterdump()) == before
    for owner, urls, _others in cases:
        for url in urls:
            assert "GET" not in methods(app, url) or owner.open(url).status == 200, url


def test_open_pages_show_nothing_of_a_class(app, school):
    for person in (Person(app), school.guest, Teacher(app, "physics")):
        for url in (url for url in school.open_pages if "GET" in methods(app, url)):
            page = person.open(url)
            assert (
                page.status == (204 if url == "/events" else 200)
                and "Иванова" not in page.html
                and "5Б" not in page.html
            ), url


def test_a_teacher_cannot_reach_into_anothers_class_through_a_field(app, school, db):
    colleague = Teacher(app, "physics")
    group = colleague.new_class("6A")
    given, own_pupil = colleague.give(group, due="2099-01-01"), colleague.pupils(group)[0]
    their_set = school.given.split("/")[-1]
    before = list(db.conn.iterdump())
    tries = [
        colleague.post(own_pupil, name="Moved", class_=1),
        colleague.post(f"{given}/copy", class_=1),
        colleague.post(f"{given}/more-time", pupil=1, due="2099-02-01"),
        colleague.post(f"{group}/practice", set=their_set, who="not-begun"),
        colleague.post(f"{given}/items/1", action="remove"),
        colleague.open(f"{given}/work/1"),
        colleague.open(f"{own_pupil}/work/1"),
    ]
    assert [page.status for page in tries] == [404] * len(tries)
    assert list(db.conn.iterdump()) == before


def test_every_form_needs_its_csrf_token(app, school):
    for url in (
        school.teachers_pages
        + school.any_teachers_pages
        + school.childs_pages
        + school.open_pages
        + school.guests_pages
    ):
        if "POST" in methods(app, url):
            assert school.teacher.send(url, {}).status == 400, url
