import json
from pathlib import Path

import pytest

from tests.people import OTHER_BOARD, Person, Teacher, homework_of, pupil, upload
from tests.solving import position_on
from trainer import Board
from trainer.web.site import site_of

ROSTERS = Path(__file__).parents[2] / "data" / "rosters"


def names(teacher, group):
    return [link.get_text() for link in teacher.open(group).soup.select('a[href^="/teach/pupils/"]')]


def test_every_shared_list_is_previewed_as_expected(teacher, db):
    for name, expected in json.loads((ROSTERS / "expected.json").read_text("utf-8")).items():
        teacher.open("/teach")
        page = teacher.submit("form:has([type=file])", name="5B", file=upload((ROSTERS / name).read_bytes(), name))
        assert page.form()[1]["names"] == ["\n".join(expected)]
    assert db.value("SELECT count(*) FROM classes") == 0


def test_a_corrected_preview_is_kept_and_importing_again_adds_only_newcomers(teacher):
    teacher.open("/teach/classes/new")
    teacher.submit(name="5B", text="1. Anna Ivanova\n2. Anna Ivanova\n3. Bors")
    group = teacher.submit(names="Anna Ivanova\nAnna Ivanova\nBoris").url
    assert teacher.new_class("5b", "Anna Ivanova\nAnna Ivanova\nBoris\nVera") == group
    assert names(teacher, group) == ["Anna Ivanova (1)", "Anna Ivanova (2)", "Boris", "Vera"]
    teacher.open(f"{group}/pupils")
    preview = teacher.submit(text="Anna Ivanova\nAnna Ivanova\nBorya\nVera").text()
    assert "Will be added: Borya" in preview and "not on this list: Boris" in preview
    assert "more than once" not in preview
    teacher.open(f"{group}/pupils")
    assert "in this class already" in teacher.submit(text="Vera").text()
    teacher.submit(namesakes="yes")
    assert names(teacher, group)[-2:] == ["Vera (1)", "Vera (2)"]


def test_a_file_that_is_no_list_is_refused_with_its_cause(teacher):
    teacher.open("/teach/classes/new")
    page = teacher.submit(name="5B", file=upload(b"%PDF-1.7\n", "list.pdf"))
    assert page.status == 422 and "PDF" in page.text(".alert") and page.form()[1]["name"] == ["5B"]


@pytest.mark.parametrize(
    ("url", "network", "host", "printed"),
    [
        (None, None, "localhost", None),
        (None, "http://192.168.1.5:8000", "127.0.0.1:8000", "http://192.168.1.5:8000"),
        (None, "http://192.168.1.5:8000", "maths-pc:8000", "http://maths-pc:8000"),
        ("https://maths.example", None, "localhost", "https://maths.example"),
    ],
)
def test_cards_carry_an_address_that_pupils_can_reach_or_a_warning(app, url, network, host, printed):
    site_of(app).url, site_of(app).network_url = url, network
    teacher = Teacher(app, Host=host)
    page = teacher.open(f"{teacher.new_class(names='Anna Ivanova')}/cards")
    assert page.has("svg.qr") and page.has("main .alert") == (printed is None)
    assert page.text(".address") == f"{printed or 'http://localhost'}/join"


def test_renaming_moving_and_archiving_keep_a_pupils_work(app, teacher):
    group, other = teacher.new_class(), teacher.new_class("5C", "Gleb Sokolov")
    given, anna = teacher.give(group), teacher.pupils(group)[0]
    child = pupil(app, teacher.codes(group)[0])
    child.solve_all(homework_of(given))
    teacher.post(anna, name="Anya", class_=other.split("/")[-1])
    assert names(teacher, other) == ["Anya", "Gleb Sokolov"]
    assert len(teacher.open(given).links("a.result.first-try")) == 3
    teacher.give(other)
    for url in (anna, f"{other}/settings"):
        for archived in ("yes", "no"):
            teacher.post(url, archived=archived)
            assert child.open("/").has(".homework .button") == (archived == "no")
            assert len(teacher.open(given).links("a.result")) == 3
    assert len(child.open("/progress/attempts").soup.select(".attempts li")) == 3


def test_a_class_can_be_handed_to_a_colleague(app, teacher):
    group, colleague = teacher.new_class(), Teacher(app, "physics")
    teacher.post(f"{group}/settings", colleague="Physics")
    assert (teacher.open(group).status, colleague.open(group).status) == (404, 200)


def test_erasing_needs_confirming_and_leaves_nothing_in_the_file(app, school, db):
    erase = f"{school.teacher.pupils(school.group)[0]}/erase"
    assert "30 more days on which the server runs" in school.teacher.open(erase).text()
    assert school.teacher.submit().status == 422 and db.value("SELECT count(*) FROM learners WHERE id = 1")
    school.teacher.submit(sure="yes")
    for table in ("attempts", "works", "games", "rounds", "mastery", "lessons", "logins", "variants"):
        assert db.value(f"SELECT count(*) FROM {table} WHERE learner_id = 1") == 0
    assert not any("Иванова".encode() in file.read_bytes() for file in site_of(app).folder.path.glob("trainer.db*"))
    assert Person(app).join(school.codes[0]).status == 422


def test_a_bad_grid_is_refused_with_its_row(teacher):
    teacher.open("/teach/boards")
    rows = OTHER_BOARD.splitlines()
    page = teacher.submit(name="Mine", text="\n".join([rows[0], rows[1].replace("7", "8"), *rows[2:]]))
    assert "Row k has no 7" in page.text(".alert") and rows[0] in page.text("textarea")


def test_a_class_gets_its_own_board_and_earlier_work_keeps_the_old_one(app, teacher):
    group, board = teacher.new_class(), Board.parse(OTHER_BOARD)
    child = pupil(app, teacher.codes(group)[0])
    begun = child.open("/daily")
    child.answer(sum="1+1=3")
    unanswered = child.open("/daily/2027-03-10/2")
    teacher.post("/teach/boards", name="Mine", text=OTHER_BOARD)
    teacher.open(f"{group}/settings")
    teacher.submit(board=board.digits)
    assert position_on(child.open("/daily").html) == position_on(begun.html)
    assert "nothing was counted" in child.submit("#answer", unanswered, choice="legal").text()
    for url in ("/practice?kind=land", "/daily/2027-03-09", homework_of(teacher.give(group))):
        assert position_on(child.open(url).html).board.digits == board.digits
        child.solve()
    assert "Find mates" in child.open("/practice?kind=mate-2").text()


@pytest.mark.parametrize(("listed", "pupil_count"), [("Anna Sergeevna Ivanova", 2), ("Anna Ivanenko", 3)])
def test_a_leaver_comes_back_under_her_full_name_but_not_under_a_like_one(teacher, db, listed, pupil_count):
    group = teacher.new_class("5B", "Anna Ivanova\nBoris Petrov")
    db.run("UPDATE learners SET archived = 1 WHERE name = 'Anna Ivanova'")
    teacher.open(f"{group}/pupils")
    teacher.submit(text=f"{listed}\nBoris Petrov")
    teacher.submit()
    assert db.value("SELECT count(*) FROM learners WHERE class_id AND NOT archived") == 2
    assert db.value("SELECT count(*) FROM learners WHERE class_id") == pupil_count
