"""One browser, several children: work is never mixed without asking, and a merge can be undone."""

from tests.people import Person, pupil


def solve_one(person):
    person.open("/daily")
    person.solve()
    return person


def answers(db, code):
    sql = "SELECT count(*) FROM attempts JOIN learners ON learners.id = learner_id WHERE code = ?"
    return db.value(sql, [code.replace("-", "")])


def test_a_brother_is_never_offered_the_account_of_a_sister_who_came_by_code(app, db):
    hers, his = (solve_one(Person(app)).code() for _child in range(2))
    before = answers(db, hers)
    shared = pupil(app, hers)
    page = shared.join(his, bring="yes")
    assert not page.has("[name=bring]") and hers not in page.html
    assert (answers(db, hers), pupil(app, hers).code()) == (before, hers)


def test_finished_work_wins_over_work_only_touched(app, teacher):
    code = teacher.codes(teacher.new_class())[0]
    touched = pupil(app, code)
    touched.open("/daily")
    touched.answer(action="hint")
    guest = Person(app)
    guest.solve_all("/daily")
    guest.join(code, bring="yes")
    assert "All five done" in touched.open("/daily").text()


def test_another_merge_needs_both_codes_says_what_moves_and_can_be_undone(app, db):
    owner, other = solve_one(Person(app)), solve_one(Person(app))
    own_code, other_code = owner.code(), other.code()
    before = answers(db, own_code), answers(db, other_code)
    owner.open("/me/merge")
    assert owner.submit(own_code=other_code, code=other_code).status == 422
    preview = owner.submit(own_code=own_code, code=other_code)
    assert "1 puzzle" in preview.text() and (answers(db, own_code), answers(db, other_code)) == before
    owner.submit(page=preview)
    owner.submit(page=preview)
    assert answers(db, own_code) == sum(before)
    assert pupil(app, other_code).open("/progress/attempts").text() == owner.open("/progress/attempts").text()
    owner.open("/me")
    owner.submit('form[action="/me/unmerge"]')
    assert (answers(db, own_code), answers(db, other_code)) == before


def test_only_a_teacher_moves_a_pupils_work(app, teacher, db):
    group = teacher.new_class()
    first, second, _third = teacher.codes(group)
    solve_one(pupil(app, first))
    done, classmate = answers(db, first), pupil(app, second)
    assert "Only their teacher" in classmate.post("/me/merge", own_code=second, code=first, confirm="yes").text()
    second_url = teacher.pupils(group)[1]
    teacher.post(f"{second_url}/merge", code=first, confirm="yes")
    assert (answers(db, first), answers(db, second)) == (0, done)
    teacher.submit('form[action$="/unmerge"]')
    assert (answers(db, first), answers(db, second)) == (done, 0)


def test_a_guest_who_was_left_can_go_back_to_her_work(app, teacher):
    shared = solve_one(Person(app))
    hers = shared.code()
    shared.join(teacher.codes(teacher.new_class())[0], bring="no")
    assert hers not in shared.open("/join").html
    shared.submit('form[action="/me/guest"]')
    assert shared.code() == hers


def test_a_guest_can_erase_her_own_data(app, db):
    guest = solve_one(Person(app))
    code = guest.code()
    guest.open("/me/erase")
    assert guest.submit().status == 422 and answers(db, code)
    guest.submit(sure="yes")
    assert [db.value(f"SELECT count(*) FROM {table}") for table in ("learners", "works", "attempts")] == [0, 0, 0]
    assert guest.join(code).status == 422


def test_undoing_a_merge_after_a_new_card_tells_the_guests_new_code(app, teacher):
    guests_code = solve_one(Person(app)).code()
    pupil(app, guests_code)
    pupil_url = teacher.pupils(teacher.new_class())[0]
    teacher.post(f"{pupil_url}/merge", code=guests_code, confirm="yes")
    teacher.post(f"{pupil_url}/card")
    teacher.open(pupil_url)
    new_code = teacher.submit('form[action$="/unmerge"]').text(".news").split()[-1]
    assert pupil(app, new_code).code() == new_code != guests_code
