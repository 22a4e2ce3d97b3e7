"""The preview of a class list, and importing one again."""

import pytest

from tests.people import Teacher, homework_of, pupil, upload

FULL = ["Лесная Вера Ильинична", "Ёлкин Пётр Олегович", "Речной Илья Петрович"]
TWO_CLASSES = "Name,Class\nAda Quill,5A\nTom Fenn,5A\nZoë Marsh,5B"


def listed(teacher, group):
    return [link.get_text() for link in teacher.open(group).soup.select('a[href^="/teach/pupils/"]')]


def preview(teacher, text, group=None, name="5B"):
    teacher.open(f"{group}/pupils" if group else "/teach/classes/new")
    sent = {"text": text} if isinstance(text, str) else {"file": upload(text, "list")}
    return teacher.submit(**sent, **{} if group else {"name": name})


def imported(teacher, text, group=None, **more):
    preview(teacher, text, group, **more)
    return teacher.submit().url


def answer(page, decision):
    """For the one row that asks."""
    (select,) = page.soup.select(".to-check select")
    return {select["name"]: select.select_one(f"[value^={decision}]")["value"]}


def test_the_preview_shows_every_row_and_a_tick_overrules_the_reader(teacher):
    page = preview(teacher, "Name,Role\nMay Fenn,Teacher\nAda Quill,Student\nTom Quill,Student\n© Marks Ltd")
    assert [row.select("td")[1].contents[0].strip() for row in page.soup.select(".left-out")] == [
        *("a heading or title", "an adult, by their role", "not a pupil")
    ]
    assert "© Marks Ltd" in page.text("table")
    _heading, may, ada, _tom, _footer = (box["value"] for box in page.soup.select("[name=take]"))
    assert listed(teacher, teacher.submit(take=[may, ada], **{f"name-{ada}": "Ada Q"}).url) == ["May Fenn", "Ada Q"]


def test_the_columns_can_be_chosen_where_the_reader_cannot(teacher):
    assert "Several columns" in preview(teacher, "Ada Quill,May Quill\nZoë Marsh,Jo Marsh").text(".alert")
    teacher.submit(columns="1", again="yes")
    assert listed(teacher, teacher.submit().url) == ["May Quill", "Jo Marsh"]


def test_a_changed_choice_is_shown_before_it_is_acted_on(teacher, db):
    preview(teacher, "Name,Friend\nAda Quill,Jo Marsh")
    assert "once more" in teacher.submit(columns="1").text(".alert") and not db.value("SELECT count(*) FROM classes")


def test_a_doubtful_code_page_is_asked_about(teacher):
    page = preview(teacher, "Jiří Novák".encode("cp1250") + b"\nS\xf8ren Voss")
    assert {"Jiří, Sřren", "Jiøí, Søren"} <= {one.get_text() for one in page.soup.select("[name=encoding] + span")}
    teacher.submit(encoding="cp1252", again="yes")
    assert listed(teacher, teacher.submit().url)[1] == "Søren Voss"


def test_several_classes_are_asked_about_and_each_is_made_once(teacher, db):
    assert not preview(teacher, TWO_CLASSES, name="Year 5").has("button.primary")
    for _visit in range(2):
        preview(teacher, TWO_CLASSES, name="Year 5")
        teacher.submit(which="each", again="yes")
        teacher.submit()
    assert db.tuples(
        "SELECT classes.name, count(*) FROM learners JOIN classes ON classes.id = class_id GROUP BY 1"
    ) == [*(("5A", 2), ("5B", 1))]


def test_the_class_that_was_named_is_taken_from_several(teacher):
    assert listed(teacher, imported(teacher, TWO_CLASSES)) == ["Zoë Marsh"]


@pytest.mark.parametrize("in_table", [True, False])
def test_corrected_names_are_known_the_next_time(teacher, in_table):
    page, short = preview(teacher, "\n".join(FULL)), ["Вера Лесная", "Петя Ёлкин", "Речной Илья"]
    fields = [field["name"] for field in page.soup.select("[name^=name-]")]
    group = teacher.submit(**dict(zip(fields, short, strict=True)) if in_table else {"names": "\n".join(short)}).url
    assert not preview(teacher, "\n".join([*FULL, "Ада Перо", "Том Луг"]), group).has(".to-check")
    assert listed(teacher, teacher.submit().url) == [*short, "Ада Перо", "Том Луг"]


def test_a_near_match_is_offered_and_the_answer_is_remembered(teacher):
    group = imported(teacher, "Ada Quill\nTom Fenn")
    assert "The same as Ada Quill" in preview(teacher, "Ada Quil\nTom Fenn", group).text(".to-check")
    teacher.submit()
    assert not preview(teacher, "Ada Quil", group).has(".to-check")
    teacher.submit(**answer(preview(teacher, "Ada Quill\nTim Fenn", group), "new"))
    assert listed(teacher, group) == ["Ada Quill", "Tom Fenn", "Tim Fenn"]


def test_an_address_is_kept_only_as_a_hash_that_goes_with_the_pupil(app, teacher, db):
    group = imported(teacher, "Name,Email\nAda Quill,ada@example.org")
    assert listed(teacher, imported(teacher, "Name,Email\nAda Marsh,ADA@example.org", group)) == ["Ada Quill"]
    assert not any("example" in value for value in db.column("SELECT value FROM listings"))
    teacher.post(f"{teacher.pupils(group)[0]}/erase", sure="yes")
    assert db.value("SELECT count(*) FROM listings") == 0


def test_moved_and_archived_pupils_are_recognised(teacher):
    group, other = imported(teacher, "Ada Quill\nTom Fenn"), imported(teacher, "Bo Li", name="5C")
    ada, tom = teacher.pupils(group)
    teacher.post(ada, name="Ada Quill", class_=other.split("/")[-1])
    teacher.post(tom, archived="yes")
    page = preview(teacher, "Ada Quill\nTom Fenn", group)
    assert "Ada Quill is in 5C" in page.text() and "Tom Fenn is archived" in page.text()
    assert "archived" not in teacher.submit().text(".class-list") and listed(teacher, group) == ["Tom Fenn"]
    teacher.submit(**answer(preview(teacher, "Ada Quill\nTom Fenn", group), "bring"))
    assert teacher.pupils(group) == [ada, tom]


def test_the_classes_own_exports_add_nobody(app, teacher):
    group = imported(teacher, "Anna Ivanova\nAnna Ivanova\nBoris Lee")
    given = teacher.give(group)
    for code in teacher.codes(group):
        pupil(app, code).solve_all(homework_of(given))
    exports = [
        link
        for page in (given, f"{group}/marks")
        for link in teacher.open(page).links("a[href*='.csv'], a[href*='.xlsx']")
    ]
    assert len(exports) >= 4
    for url in exports:
        assert len(listed(teacher, imported(teacher, teacher.client.get(url).data, group))) == 3, url


def test_two_previews_of_one_list_add_it_once(app, teacher):
    group = imported(teacher, "Bo Li")
    pages = [preview(teacher, "Ada Quill", group) for _tab in range(2)]
    for page in pages * 2:
        teacher.submit("form.import", page)
    assert listed(teacher, group) == ["Bo Li", "Ada Quill"]


def test_a_name_in_use_is_never_joined_in_silence(teacher):
    group = imported(teacher, "Bo Li")
    assert "already have a class called 5B" in preview(teacher, "Ada Quill", name="5b").text()
    preview(teacher, "Ada Quill", name="5C")
    assert "already have a class called 5B" in teacher.submit(name="5B").text()
    assert listed(teacher, group) == ["Bo Li"]


def test_a_namesake_keeps_the_number_on_her_card(teacher):
    group = imported(teacher, "Anna\nAnna\nAnna")
    first, second, _third = teacher.pupils(group)
    teacher.post(f"{first}/erase", sure="yes")
    teacher.post(second, name="Anya", class_=group.split("/")[-1])
    assert listed(teacher, group) == ["Anya", "Anna (3)"]


def test_two_pupils_are_merged_with_the_work_of_both(app, teacher):
    group = imported(teacher, "Ada Quill\nAda Quil")
    given = [teacher.give(group), teacher.give(group)]
    for code, one in zip(teacher.codes(group), given, strict=True):
        pupil(app, code).solve_all(homework_of(one))
    kept, doubled = teacher.pupils(group)
    teacher.open(f"{kept}/merge")
    teacher.submit(other=doubled.split("/")[-1])
    teacher.submit()
    assert [len(teacher.open(one).links("a.result.first-try")) for one in given] == [3, 3]
    assert listed(teacher, imported(teacher, "Ada Quil", group)) == ["Ada Quill"]
    stranger = Teacher(app, "physics")
    theirs = stranger.pupils(stranger.new_class())[0]
    assert stranger.post(f"{theirs}/merge", other=kept.split("/")[-1], confirm="yes").status == 404


def test_the_list_stays_sorted(teacher):
    group = imported(teacher, "Zoë Ash\nÉmile Voss")
    teacher.post(f"{group}/order", order="first")
    assert listed(teacher, imported(teacher, "Fay Marsh", group)) == ["Émile Voss", "Fay Marsh", "Zoë Ash"]
    teacher.post(f"{group}/order", order="last")
    assert listed(teacher, group) == ["Zoë Ash", "Fay Marsh", "Émile Voss"]


def test_a_moved_pupils_page_keeps_her_earlier_average(app, teacher):
    group, other = imported(teacher, "Ada Quill"), imported(teacher, "Bo Li", name="5C")
    pupil(app, teacher.codes(group)[0]).solve_all(homework_of(teacher.give(group)))
    page = teacher.post(teacher.pupils(group)[0], name="Ada Quill", class_=other.split("/")[-1])
    assert "Earlier, in 5B : average 100%" in page.text() and "left the class" in teacher.open(f"{group}/marks").text()


WITH_IDS = "Student ID,Name,Class\n2001,Pellow Mira,7B\n2002,Quill Ada,7B\n2003,Fenn Tom,7B"


def pupils_by_class(db):
    return dict(
        db.tuples("SELECT classes.name, count(*) FROM learners JOIN classes ON classes.id = class_id GROUP BY 1")
    )


def test_a_renamed_class_is_known_by_its_pupils_ids(teacher, db):
    two_classes = f"{WITH_IDS}\n2004,Li Bo,7C"
    for _visit in range(2):
        preview(teacher, two_classes, name="Year 7")
        teacher.submit(which="each", again="yes")
        news = teacher.submit().text(".news")
        db.run("UPDATE classes SET name = '7B Maths' WHERE id = 1")
    assert pupils_by_class(db) == {"7B Maths": 3, "7C": 1}
    assert news == "7B Maths: Added 0 pupils. 7C: Added 0 pupils."


def test_next_years_list_moves_the_same_pupils(teacher, db):
    imported(teacher, WITH_IDS, name="7B")
    imported(teacher, WITH_IDS.replace("7B", "8B"), name="8B")
    assert pupils_by_class(db) == {"8B": 3}


@pytest.mark.parametrize("stored_by_a_release", [False, True])
@pytest.mark.parametrize(
    ("newcomer", "is_asked"), [("2777,Pellow Mila", False), ("2777,Pellow Mira", True), ("2001,Voss Lena", True)]
)
def test_an_id_decides_before_a_name(teacher, db, stored_by_a_release, newcomer, is_asked):
    group = imported(teacher, WITH_IDS)
    if stored_by_a_release:
        db.run("DELETE FROM listings WHERE kind = 'key-kind'")
    page = preview(teacher, WITH_IDS.replace("2001,Pellow Mira", newcomer), group)
    assert page.has(".to-check") == is_asked
    assert page.has(".cards .primary") != is_asked
    assert len(listed(teacher, teacher.submit().url)) == 4


@pytest.mark.parametrize(
    "again",
    [
        "Number,Name\n3,Pellow Mira\n1,Quill Ada\n7,Fenn Tom",
        "Student ID,Name\n5001,Pellow Mira\n5002,Quill Ada\n5003,Fenn Tom",
        "Email,Name\nmira@example.org,Pellow Mira",
    ],
    ids=["row numbers", "ids given out afresh", "another system"],
)
def test_numbers_that_are_not_her_id_double_nobody(teacher, again):
    group = imported(teacher, "Number,Student ID,Name\n1,2001,Pellow Mira\n3,2002,Quill Ada\n4,2003,Fenn Tom")
    assert not preview(teacher, again, group).has(".to-check")
    assert len(listed(teacher, teacher.submit().url)) == 3


def test_a_name_corrected_in_a_second_import_is_kept(teacher):
    group = imported(teacher, "Ada Quil\nTom Fenn")
    box = preview(teacher, "Ada Quil\nTom Fenn", group).soup.select_one("[name^=name-]")["name"]
    assert "Names corrected: 1" in teacher.submit(**{box: "Ada Quill"}).text(".news")
    assert listed(teacher, group) == ["Ada Quill", "Tom Fenn"]
