from tests.people import Person
from tests.solving import position_on


def streak(person):
    return person.open("/").text(".streak")


def test_everyone_gets_the_same_five(app, child):
    other = Person(app)
    for place in range(1, 6):
        url = f"/daily/2027-03-10/{place}"
        assert position_on(child.open(url).html) == position_on(other.open(url).html)
    assert "Puzzle of the day" in child.page.text()


def test_a_stored_day_outlives_a_changed_generator(child, monkeypatch):
    before = position_on(child.open("/daily").html)
    monkeypatch.setattr("trainer.actions.learn.dealing.daily_five", None)
    assert position_on(child.open("/daily").html) == before


def test_the_day_turns_at_the_learners_midnight(child, clock):
    child.client.set_cookie("zone", "Asia/Vladivostok")
    clock.set("2027-03-10T13:59")
    begun = child.open("/daily")
    clock.set("2027-03-10T14:01")
    assert ("10 March" in begun.text(), "11 March" in child.open("/daily").text()) == (True, True)
    child.page = begun
    assert "10 March" in child.solve().text()


def test_a_streak_grows_and_a_missed_day_ends_it(child, clock):
    child.solve_all("/daily")
    clock.set("2027-03-11T23:00")
    assert streak(child) == "1 day in a row"
    assert "2 days in a row" in child.solve_all("/daily").text()
    clock.set("2027-03-13T00:01")
    assert streak(child) == ""


def test_an_earlier_day_can_be_played_but_a_future_one_cannot(child):
    assert "All five done" in child.solve_all("/daily/2027-03-09").text()
    assert streak(child) == ""
    assert [child.open(f"/daily/{day}").status for day in ("2027-03-12", "1999-01-01", "soon")] == [404] * 3
