import csv
import io
import re

import pytest
from openpyxl import load_workbook

from tests.people import homework_of, pupil
from tests.solving import position_on, right_answer
from trainer.learning.lessons import course


@pytest.fixture
def group(teacher):
    return teacher.new_class(names="Анна Иванова\nBoris Petrov\nVera Orlova")


@pytest.fixture
def pupils(app, teacher, group):
    return [pupil(app, code) for code in teacher.codes(group)]


def due(child):
    return child.open("/").links(".homework .button")


def marks(teacher, given, row=0):
    return [cell.get_text(strip=True) for cell in teacher.open(given).soup.select("tbody tr")[row].select("td")[:-2]]


def test_every_ready_made_set_can_be_made_and_printed(teacher, group):
    for slug in course():
        url = teacher.post(f"{group}/sets/new", lesson=slug).url.removesuffix("/edit")
        count = len(teacher.page.soup.select(".items li"))
        for paper in ("worksheet", "key"):
            assert len(teacher.open(f"{url}/{paper}").soup.select(".sheet .board")) == count >= 6


def test_a_set_follows_its_operations_and_pairs(teacher, group):
    url = teacher.draft(group, count=2, operation=":", pairs="2 3")
    assert teacher.open(f"{url}/key").text(".sheet").count("÷") == 2


def test_a_set_over_the_limit_is_refused_and_the_choices_stay(teacher, group):
    teacher.draft(group, "land", 51)
    assert "from 1 to 50" in teacher.page.text(".alert")
    assert teacher.page.form("form:has([name=count])")[1]["kind"] == ["land"]


def test_a_pupil_sees_what_is_due_and_resumes(teacher, group, pupils):
    draft = teacher.draft(group)
    assert due(pupils[0]) == [] and pupils[0].open(homework_of(draft)).status == 404
    teacher.submit()
    pupils[0].open(due(pupils[0])[0])
    pupils[0].solve()
    assert "1 of 3 done" in pupils[0].open("/").text(".homework")
    assert pupils[0].open(due(pupils[0])[0]).text("[aria-current=step]") == "2"


def test_chosen_pupils_and_later_arrivals(app, teacher, group, pupils):
    everyone, chosen = teacher.give(group), teacher.give(group, who="chosen", pupil="2")
    teacher.new_class(names="Gleb Sokolov")
    newcomer = pupil(app, teacher.codes(group)[-1])
    assert due(newcomer) == due(pupils[0]) == [homework_of(everyone)]
    assert due(pupils[1]) == [homework_of(everyone), homework_of(chosen)]
    assert pupils[0].open(homework_of(chosen)).status == 404


@pytest.mark.parametrize(("variants", "different"), [("no", 1), ("yes", 3)])
def test_the_same_puzzles_or_each_pupils_own(teacher, group, pupils, variants, different):
    given = teacher.give(group, count=1, variants=variants)
    printed = [board["data-position"] for board in teacher.open(f"{given}/worksheet?from=1").soup.select(".board")]
    seen = [str(position_on(child.open(homework_of(given)).html)) for child in pupils]
    assert len(set(seen)) == different and set(printed) == set(seen)


def test_tries_and_hints_are_enforced(teacher, group, pupils):
    given, child = teacher.give(group, tries=2, hints=0), pupils[0]
    assert not child.open(homework_of(given)).has("[name=action]")
    assert "no more hints" in child.answer(action="hint").text(".alert")
    assert "Have a try first" in child.answer(action="show").text(".alert")
    assert "2 tries left" in child.answer(sum="oops").text()
    child.answer(sum="1+1=3")
    assert "last try" in child.answer(sum="1+1=4").text()
    assert marks(teacher, given) == ["✗", "·", "·"]


@pytest.mark.parametrize("kind", ["justify", "common-squares", "find-moves", "land", "mate-2"])
def test_an_assigned_page_holds_no_answer(teacher, group, pupils, db, kind):
    given = teacher.give(group, kind, 1)
    before = pupils[0].open(homework_of(given))
    db.run("""UPDATE puzzles SET body = json_set(body, '$.solutions', json('["a1-a2"]'), '$.themes', json('[]'))""")
    # With another answer stored, not a byte of the page changes.
    assert pupils[0].open(homework_of(given)).html == before.html.replace(
        before.form("#answer")[1]["csrf_token"][0], pupils[0].page.form("#answer")[1]["csrf_token"][0]
    )
    assert not before.has(".arrow, .mark.found, [data-targets]")


def test_times_are_the_classes_across_a_clock_change_and_late_work_is_kept(teacher, group, pupils, clock):
    teacher.open(f"{group}/settings")
    teacher.submit(zone="Europe/Berlin")
    given = teacher.give(group, opens="2027-03-27T09:00", due="2027-03-28T09:00")
    teacher.post(f"{given}/more-time", pupil=2, due="2027-03-29T09:00")
    clock.set("2027-03-27T07:59")
    assert due(pupils[0]) == [] and pupils[0].open(homework_of(given)).status == 404
    for utc in ("2027-03-27T08:00", "2027-03-28T07:00", "2027-03-28T07:01"):
        clock.set(utc)
        for child in pupils[:2]:
            child.open(homework_of(given))
            child.solve()
    teacher.post("/teach/login", username="maths", password="a long password")
    assert [marks(teacher, given, row) for row in (0, 1)] == [["✓", "✓", "✓*"], ["✓", "✓", "✓"]]


def test_editing_and_withdrawing_lose_no_work(teacher, group, pupils):
    given, child = teacher.give(group), pupils[0]
    in_hand = child.open(homework_of(given))
    teacher.open(f"{given}/edit")
    teacher.submit(".items form", action="swap")
    teacher.post(f"{given}/state", state="withdrawn")
    assert due(child) == []
    assert child.submit("#answer", in_hand, **right_answer(in_hand.html)).has(".feedback.right")
    teacher.post(f"{given}/state", state="given")
    assert due(child) == [homework_of(given)]
    assert marks(teacher, given) == ["·", "·", "·", "✓"] and "3 1 removed" in teacher.page.text("thead")
    assert teacher.page.text("tbody tr:first-child td:nth-last-child(2)") == "0"
    teacher.open(f"{given}/edit")
    teacher.submit("form:has([value=put-back])", action="put-back")
    assert marks(teacher, given) == ["✓", "·", "·"]


def test_a_preview_stores_nothing_and_a_copy_has_the_same_puzzles(teacher, group, db):
    url = teacher.draft(group, ["find-moves", "mate-2"], 2)
    boards = [board["data-position"] for board in teacher.page.soup.select(".board")]
    teacher.solve_all(f"{url}/preview/1")
    assert teacher.page.url == f"{url}/edit" and db.value("SELECT count(*) FROM attempts") == 0
    copy = teacher.post(f"{url}/copy", class_=teacher.new_class("6A").split("/")[-1])
    assert "6A" in copy.text(".crumbs") and [board["data-position"] for board in copy.soup.select(".board")] == boards


def test_the_editor_solves_a_position_and_refuses_an_unsound_one(teacher, group):
    teacher.post(f"{group}/sets/new", editor="yes")
    assert "legal squares are b9, f6, f9, g5, g8, m4" in teacher.answer(blue="f2 g3", red="d7").text()
    assert "can simply land" in teacher.answer(kind="mate-1", add="yes").text(".alert")
    assert teacher.answer(kind="land", add="yes").text(".items .link").startswith("1. Blue to move: land")


def test_the_grid_is_sent_again_only_when_it_has_changed(teacher, group, pupils):
    given = teacher.give(group)
    live_url = teacher.page.soup.select_one("#grid")["data-live"]

    def poll():
        return teacher.client.get(live_url, headers={"HX-Request": "true"}).status_code

    assert poll() == 204
    pupils[0].open(homework_of(given))
    pupils[0].answer(action="hint")
    pupils[0].answer(sum=" 3 x 2 = 7")
    assert poll() == 200
    attempt = teacher.open(teacher.open(given).links("a.result")[0])
    assert "3 x 2 = 7 wrong arithmetic" in attempt.text(".steps") and "after 1 hint" in attempt.text(".steps")
    projector = teacher.open(attempt.links('a[href^="/teach/projector"]')[0])
    assert "Анна" not in projector.html and "One sum is" not in projector.text()
    assert "One sum is" in teacher.open(f"{projector.url}?step=2").text()


def test_needs_and_one_click_practice(teacher, group, pupils):
    pupils[0].open(homework_of(teacher.give(group)))
    for typed in ("3^2=6", "2^3=6", "3^2=6"):
        pupils[0].answer(sum=typed)
    page = teacher.open(f"{group}/needs")
    assert "Stuck (1): Анна Иванова" in page.text()
    assert "Multiplied instead of raised: 3 times" in page.text()
    given = [teacher.send(*form).text("tbody th") for form in page.forms()]
    page = teacher.open(f"{group}/needs")
    assert page.text("section:has(.offer) .offer b").startswith("Stuck (1)")
    everyone = "Анна Иванова Boris Petrov Vera Orlova"
    assert given == ["Анна Иванова", everyone, "Анна Иванова"]


def test_exports_keep_text_as_text(teacher, group, pupils):
    teacher.post("/teach/pupils/2", name="=1+1", class_=1)
    given = teacher.give(group, title='Дом/работа "1"')
    for child, typed in zip(pupils, ("12-3", "6:2"), strict=False):
        child.open(homework_of(given))
        child.answer(sum=typed)
    book = load_workbook(io.BytesIO(teacher.open(f"{given}/results.xlsx").response.data))
    cells = [(row[0].value, row[0].data_type, row[5].value) for row in book["Attempts"].iter_rows(min_row=2)]
    assert cells == [("Анна Иванова", "s", "12-3"), ("=1+1", "s", "6:2")]
    rows = list(csv.reader(io.StringIO(teacher.open(f"{given}/attempts.csv").response.data.decode("utf-8-sig"))))
    assert [(row[0], row[5]) for row in rows[1:]] == [("Анна Иванова", "'12-3"), ("'=1+1", "'6:2")]
    assert teacher.open(f"{given}/results.csv").html.count("in progress") == 2


@pytest.mark.parametrize("then", ["preview/1", "projector/1", "add", "worksheet", "key"])
def test_terms_are_kept_on_the_way_to_another_page(teacher, group, pupils, then):
    url = teacher.draft(group)
    assert teacher.submit(title="Ours", who="chosen", pupil="2", then=then).url == f"{url}/{then}"
    fields = teacher.open(f"{url}/edit").form()[1]
    assert (fields["title"], fields["who"], fields["pupil"], due(pupils[1])) == (["Ours"], ["chosen"], ["2"], [])


def test_a_set_on_one_weak_fact_has_several_answers(teacher, group, pupils):
    pupils[0].open("/practice?fact=477")
    pupils[0].answer(sum="14-7=8")
    url = teacher.post(f"{group}/sets/new", weakest="yes").url
    key = teacher.open(url.replace("edit", "key")).text()
    results = re.findall(r"\d+ − \d+ = (\d+)", key)
    assert key.count("14 − 7 = 7") >= 2
    assert len(set(results)) >= 3


def test_every_printed_page_of_a_variant_is_named(teacher, group):
    page = teacher.open(f"{teacher.give(group, count=5, variants='yes')}/worksheet")
    assert [head.b.get_text() for head in page.soup.select(".sheet-head")][:3] == ["Анна Иванова"] * 2 + [
        "Boris Petrov"
    ]


def test_a_pupil_whose_card_was_replaced_is_told(teacher, group, pupils):
    pupils[0].open(homework_of(teacher.give(group)))
    teacher.post("/teach/pupils/1/card")
    assert "not saved" in pupils[0].answer(sum="1+1=2").text() and pupils[0].page.has('main a[href="/join"]')
