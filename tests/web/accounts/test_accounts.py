import pytest

from tests.people import PASSWORD, Person, Teacher, pupil
from trainer.access import guess_limits
from trainer.actions.accounts.invites import add_invite_link
from trainer.school.codes import new_code
from trainer.store.accounts import teachers

RUSSIAN_KEYS = str.maketrans("qwertyuiopasdfghjklzxcvbnm", "йцукенгшщзфывапролдячсмить")


def worked(person, entry_key="239"):
    person.open(f"/practice?fact={entry_key}")
    person.solve()
    return person


def answers(person):
    return len(person.open("/progress/attempts").soup.select(".attempts li"))


def test_a_personal_code_carries_progress_however_it_is_typed(app, child):
    code = worked(child).code()
    for typed in (code, f" {code.lower().replace('-', ' ')} ", code.lower().translate(RUSSIAN_KEYS)):
        assert answers(pupil(app, typed)) == 1


@pytest.mark.parametrize(("bring", "theirs", "merged"), [("yes", 1, 1), ("no", 0, 0)])
def test_a_guest_who_joins_is_asked_before_anything_is_merged(app, child, teacher, db, bring, theirs, merged):
    code, own_code = teacher.codes(teacher.new_class())[0], worked(child).code()
    assert own_code not in child.join(code).html
    assert db.value("SELECT count(*) FROM learners") == 4
    assert "Anna Ivanova" in child.submit(bring=bring).text("#who")
    assert (answers(child), db.value("SELECT count(*) FROM merges")) == (theirs, merged)
    assert answers(pupil(app, own_code)) == 1


def test_one_pupils_work_is_never_merged_into_anothers(app, teacher):
    first, second, _third = teacher.codes(teacher.new_class())
    shared = worked(pupil(app, first))
    shared.join(second, bring="yes")
    assert (answers(shared), answers(pupil(app, first))) == (0, 1)


def test_logging_out_voids_the_old_cookie_and_old_pages(app, child, db):
    worked(child)
    cookie, old_page = child.client.get_cookie("last_digit").value, child.open("/daily")
    child.open("/me")
    child.submit('form[action="/logout"]')
    assert child.submit("#answer", old_page, sum="1+1=2").status == 400
    child.client.set_cookie("last_digit", cookie)
    assert (answers(child), db.value("SELECT count(*) FROM attempts")) == (0, 1)


def test_a_replaced_card_ends_the_old_ones_logins_and_keeps_the_work(app, teacher):
    group = teacher.new_class()
    old = teacher.codes(group)[0]
    child = worked(pupil(app, old))
    new = teacher.post(f"{teacher.pupils(group)[0]}/card").text(".code")
    assert (answers(child), child.join(old).status, answers(pupil(app, new))) == (0, 422, 1)


def test_a_class_behind_one_address_all_get_in_despite_mistyping(app, teacher):
    for code in teacher.codes(teacher.new_class(names="\n".join(["Anna Ivanova"] * 30))):
        person = Person(app)
        for typo in (code[:-1], new_code(), new_code(), new_code(), "O" + code[1:]):
            assert person.join(typo).status == 422
        assert "Anna Ivanova" in person.join(code).text("#who")


def test_guessing_codes_is_stopped_by_browser_and_by_address(app, teacher):
    code = teacher.codes(teacher.new_class())[0]
    for _browser in range(guess_limits.CODES_AN_ADDRESS.amount // guess_limits.CODES_A_BROWSER.amount):
        guesser = Person(app, "2001:db8::1")
        token = guesser.csrf()
        statuses = [guesser.send("/join", {"csrf_token": token, "code": new_code()}).status for _guess in range(11)]
        assert statuses == [422] * 10 + [429]
    assert "Wait 10 minutes" in Person(app, "2001:db8::2").join(code).text()
    assert Person(app, "192.0.2.7").join(code).status == 200


def log_in(person, password=PASSWORD, username="maths"):
    return person.post("/teach/login", username=username, password=password)


def test_guesses_at_a_password_are_stopped_without_locking_the_teacher_out(app, teacher, monkeypatch):
    teacher.post("/logout")
    with monkeypatch.context() as patch:
        patch.setattr("trainer.actions.accounts.teachers.check_password_hash", lambda *_arguments: False)
        statuses = [log_in(Person(app, f"192.0.2.{n}"), "a wrong guess").status for n in range(31)]
    assert statuses == [422] * 30 + [429]
    assert log_in(Person(app)).status == 429
    assert log_in(teacher, username=" Maths ").text("h1") == "My classes"


def test_a_link_works_once_and_a_password_is_stored_hashed(app, teacher, db):
    link = teacher.post("/teach/invite").soup.select_one("#link")["value"]
    colleague = Person(app)
    for password, status in (("short", 422), (PASSWORD, 200)):
        assert colleague.post("/teach/signup", link=link, username="physics", password=password).status == status
    assert "has been used" in Person(app).post("/teach/signup", link=link, username="art", password=PASSWORD).text()
    dump = "".join(db.conn.iterdump())
    assert PASSWORD not in dump and link.partition("#")[2] not in dump


def test_a_reset_sets_a_new_password_and_ends_old_logins(app, teacher, db, clock):
    link = add_invite_link(db, "", clock(), teachers.id_of(db, "maths"))
    Person(app).post("/teach/reset", link=link, password="another password")
    assert teacher.open("/teach/boards").status == 403
    assert [log_in(Person(app), password).status for password in (PASSWORD, "another password")] == [422, 200]


def test_a_teachers_login_ends_overnight_or_when_a_pupil_logs_in(app, teacher, clock):
    teacher.join(teacher.codes(teacher.new_class())[0])
    assert teacher.open("/teach/boards").status == 403
    other = Teacher(app, "physics")
    clock.now += 13 * 3600
    assert other.open("/teach/boards").status == 403


def test_a_guests_work_outlasts_a_teachers_visit_to_their_browser(child, teacher):
    log_in(worked(child))
    child.submit('form[action="/logout"]')
    assert (child.open("/teach/boards").status, answers(child)) == (403, 1)
