"""Every route against every role."""

from urllib.parse import urlsplit

from tests.people import PASSWORD, Person, Teacher, methods, pupil

HARMFUL_FIELDS = {"sure": "yes", "state": "withdrawn", "action": "remove"}


def rule_of(app, url):
    adapter = app.url_map.bind("")
    rule, _arguments = adapter.match(urlsplit(url).path, methods(app, url)[0], return_rule=True)
    return rule.rule


def visit(person, url, method):
    if method == "GET":
        return person.open(url)
    return person.post(url, **HARMFUL_FIELDS)


def pages_with_forms(school):
    teachers = school.teachers_pages + school.any_teachers_pages + school.demonstrations_pages
    return teachers + school.childs_pages + school.open_pages + school.guests_pages


def former_teacher(app, school):
    """Someone who shared the class, and was logged in when her account was closed."""
    leaver = Teacher(app, "leaver")
    school.teacher.post(f"{school.group}/teachers", username="leaver")
    assert leaver.open(school.group).status == 200
    school.teacher.open("/teach/admin")
    leavers_id = max(map(int, school.teacher.page.attributes("input[name=teacher]", "value")))
    school.teacher.post("/teach/admin/close", teacher=leavers_id, heir=1)
    return leaver


def class_device(app, school, pupil_id):
    """A tablet that the teacher has given to the class, on which a pupil has tapped her name."""
    tablet = Person(app)
    tablet.post("/teach/login", username="maths", password=PASSWORD)
    tablet.post(f"{school.group}/devices", action="give")
    assert tablet.post("/who", player=pupil_id).status == 200
    return tablet


def demonstration_teacher(app):
    person = Person(app)
    assert person.post("/teach", demo="yes").url == "/demo/teach/classes/1"
    return person


def test_the_lists_of_pages_cover_every_route(app, school):
    listed = pages_with_forms(school) + school.platforms_pages
    assert {rule_of(app, url) for url in listed} == {rule.rule for rule in app.url_map.iter_rules()}


def test_each_page_opens_for_its_owner_and_for_nobody_else(app, school, db):
    colleague = Teacher(app, "physics")
    outsider = pupil(app, colleague.codes(colleague.new_class("6A"))[0])
    strangers = [Person(app), school.guest, outsider, former_teacher(app, school), demonstration_teacher(app)]
    classmates = [pupil(app, school.codes[1]), class_device(app, school, pupil_id=2)]
    not_homework = [url for url in school.childs_pages if not url.startswith(("/homework", "/live"))]
    cases = [
        (school.teacher, school.teachers_pages, [*strangers, *classmates, colleague]),
        (colleague, school.any_teachers_pages, [*strangers, *classmates]),
        (school.child, school.childs_pages, [*strangers, colleague, school.teacher]),
        (school.child, not_homework, classmates),
        (None, school.demonstrations_pages, [*strangers, school.teacher]),
    ]
    before = list(db.conn.iterdump())
    for _owner, urls, others in cases:
        for url in urls:
            for method in methods(app, url):
                for person in others:
                    page = visit(person, url, method)
                    assert page.status in (403, 404), (method, url)
                    assert "5Б" not in page.html
                    assert school.codes[0] not in page.html
    assert list(db.conn.iterdump()) == before
    for owner, urls, _others in cases:
        for url in urls:
            assert "GET" not in methods(app, url) or owner.open(url).status == 200, url


def test_no_route_of_a_demonstration_reads_or_changes_the_school(app, school, db):
    visitor = demonstration_teacher(app)
    token = visitor.page.soup.select_one("[name=csrf_token]")["value"]
    before = list(db.conn.iterdump())
    for url in pages_with_forms(school) + school.platforms_pages:
        for method in methods(app, url):
            if url == "/logout":
                continue
            reply = visitor.client.open(f"/demo{url}", method=method, data=HARMFUL_FIELDS | {"csrf_token": token})
            assert reply.status_code < 500, (method, url)
            assert "Иванова".encode() not in reply.data
    assert visitor.open("/demo/teach").status == 200
    assert list(db.conn.iterdump()) == before


def test_a_tapped_name_shows_no_code_mark_or_comment_on_any_page(app, school):
    tablet = class_device(app, school, pupil_id=1)
    private = (school.codes[0], "Your mark", "Well done!")
    for url in school.childs_pages + school.open_pages + school.guests_pages:
        if "GET" in methods(app, url):
            html = tablet.open(url).html
            assert [secret for secret in private if secret in html] == [], url
    assert tablet.open("/me/data.json").status in (403, 404)


def test_open_pages_show_nothing_of_a_class(app, school):
    for person in (Person(app), school.guest, Teacher(app, "physics")):
        for url in school.open_pages:
            if "GET" in methods(app, url) and url != "/events":
                page = person.open(url)
                assert page.status == 200, url
                assert "Иванова" not in page.html
                assert "5Б" not in page.html


def test_a_teacher_cannot_reach_into_anothers_class_through_a_field(app, school, db):
    colleague = Teacher(app, "physics")
    group = colleague.new_class("6A")
    given = colleague.give(group, due="2099-01-01")
    own_pupil = colleague.pupils(group)[0]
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
    for url in pages_with_forms(school):
        if "POST" in methods(app, url):
            assert school.teacher.send(url, {}).status == 400, url
