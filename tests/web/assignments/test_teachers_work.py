"""What a teacher has typed or placed is not lost, and nothing is given away by one key press."""

from tests.people import OTHER_BOARD, PASSWORD, Person, Teacher
from tests.solving import position_on
from trainer.engine.board import Board


def test_a_corrected_list_survives_the_end_of_a_login(teacher, clock):
    teacher.open("/teach/classes/new")
    preview = teacher.submit(name="5B", text="Anna Ivanova\nBoris Petrov")
    clock.set("2027-03-11T12:00")
    assert "login has ended" in teacher.submit(page=preview).text()
    assert "not been saved yet" in teacher.submit(username="maths", password=PASSWORD).text()
    assert "Boris Petrov" in teacher.submit().text() and len(teacher.pupils(teacher.page.url)) == 2


def test_a_pupils_card_warns_a_teacher_before_logging_her_out(teacher):
    code = teacher.codes(teacher.new_class())[0]
    assert "will log you out" in teacher.open("/join").text()
    assert "has been logged out" in teacher.submit(code=code).text("body")


def test_a_used_link_is_reported_before_the_form_is_filled_in(app):
    visitor = Person(app)
    assert visitor.post("/teach/signup", link="used-up", link_only="yes").status == 422


def test_a_hand_placed_position_can_be_put_back_in_a_draft(teacher, db):
    draft = teacher.draft(teacher.new_class(), count=1)
    teacher.post(f"{draft}/editor", kind="justify", blue="f2 g3", pair="f2 g3", target="b9", add="yes")
    teacher.post(f"{draft}/items/2", action="remove")
    teacher.submit('form:has([value="put-back"])', action="put-back")
    assert db.value("SELECT count(*) FROM items WHERE NOT removed") == 2
    assert "f2" in str(teacher.open(f"{draft}/editor").form()[1]["blue"])


def test_handing_a_class_over_asks_first(app, teacher):
    group = teacher.new_class()
    Teacher(app, "physics")
    teacher.open(f"{group}/settings")
    asked = teacher.submit("form:has([name=ask])", colleague="physics", ask="yes")
    assert "over to physics?" in asked.text() and teacher.open(group).status == 200
    teacher.submit(page=asked)
    assert teacher.open(group).status == 404


def test_boards_have_names_of_their_own_and_an_unused_one_can_be_deleted(teacher, db):
    for grid, expected in ((OTHER_BOARD, 200), (OTHER_BOARD[::-1], 422)):
        teacher.open("/teach/boards")
        assert teacher.submit("form:has([name=text])", name="Ours", text=grid).status == expected
    group = teacher.new_class()
    teacher.open(f"{group}/settings")
    teacher.submit(board=teacher.page.soup.select("[name=board] option")[-1]["value"])
    assert "5B plays on this board" in teacher.post("/teach/boards/1/delete").text()
    projector = teacher.open(teacher.open(group).links('a[href^="/teach/projector/daily"]')[0])
    assert position_on(projector.html).board.digits == Board.parse(OTHER_BOARD).digits
    teacher.open(f"{group}/settings")
    teacher.submit(board="")
    teacher.post("/teach/boards/1/delete")
    assert db.value("SELECT count(*) FROM boards") == 0


def test_an_archived_class_gets_no_sets(teacher):
    group = teacher.new_class()
    draft = teacher.draft(group)
    teacher.open(f"{group}/settings")
    teacher.submit("form:has([name=archived])", archived="yes")
    teacher.open(f"{draft}/edit")
    assert "This class is archived" in teacher.submit().text()
