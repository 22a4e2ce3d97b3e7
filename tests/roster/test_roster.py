import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from trainer.roster.lists.entry import MAX_NAME, MAX_PUPILS
from trainer.roster.lists.reading import Choices, names_from_lines, read_list, read_roster
from trainer.school.export import to_xlsx
from trainer.text.errors import InputError
from trainer.text.typed import tidy_name

SAMPLES = Path(__file__).parents[1] / "data" / "rosters"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
EXPORTS = SAMPLES.with_name("school-exports")
EXPORTED = json.loads((EXPORTS / "expected.json").read_text(encoding="utf-8"))
quick = settings(derandomize=True, deadline=None, database=None, max_examples=300)


@pytest.mark.parametrize("name", EXPECTED)
def test_samples(name):
    assert read_roster((SAMPLES / name).read_bytes()) == EXPECTED[name]


@pytest.mark.parametrize(
    "text",
    [
        "Ada Quill, Zoë Marsh",
        "Class 5B: Ada Quill; Zoë Marsh.",
        "1. Ada Quill 2. Zoë Marsh",
        "1) Ada Quill,\n2) Zoë Marsh",
        "• Ada Quill\n- Zoë Marsh",
        "```\nAda Quill\nZoë Marsh\n```",
        "Class 5B\nTeacher: Mrs Fenn\n\nGirls:\nAda Quill\nZoë Marsh\n-----\nTotal: 2",
        "Ada Quill 01.03.2016\nZoë Marsh <zoe@example.org>",
        "Ada,Quill\nZoë,Marsh",
        "Ada,Quill\nZoë Marsh",
        "1\tAda\tQuill\tF\t5B\n2\tZoë\tMarsh\tF\t5B",
        "Class 5B;Ada Quill;is good at sums\nClass 5B;Zoë Marsh;sits in front",
        "Ada Quill,Student\nZoë Marsh,Student",
        "ID,Kid,Class\n1,Ada Quill,5B\n2,Zoë Marsh,5B",
        "Parent name,Pupil's name,Teacher\nMay Quill,Ada Quill,Mr Fenn\nJo Marsh,Zoë Marsh,Mr Fenn",
        "Student ID,first_name,LastName,User name\nS1,Ada,Quill,aq\nS2,Zoë,Marsh,zm",
        "Full name,First name,Last name\nAda Quill,Ada,Quill\nZoë Marsh,Zoë,Marsh",
        "Pupil,,Parent,\nName,Surname,Name,Surname\nAda,Quill,May,Quill\nZoë,Marsh,Jo,Marsh",
        "No,Name,No,Name\n1,Ada Quill,2,Zoë Marsh",
        "No,Name\n1,Ada Quill\nNo,Name\n2,Zoë Marsh\n3,\nTotal,2 pupils",
        "No,Name\n1,Ada Quill\nZoë Marsh",
        "Name,Class\nAda, Quill,5B\nZoë Marsh,5B",
        "Ada Quill\nName\nZoë Marsh",
        "Autumn report\nName\nAda Quill\nZoë Marsh",
        "| # | Name |\n|---|---|\n| 1 | Ada Quill |\n| 2 | Zoë Marsh |",
    ],
)
def test_layouts(text):
    assert read_roster(text) == ["Ada Quill", "Zoë Marsh"]


@pytest.mark.parametrize(
    "text",
    [
        "Фамилия;Имя;Отчество (при наличии)\nЛесная;Вера;Ильинична\nЁлкин;Пётр;—",
        "№ п/п;Ф.И.О. учащегося;ФИО родителя\n1;Лесная Вера Ильинична;Лесная Анна\n2;Ёлкин Пётр;Ёлкин Иван",
        "№;Ф. И. О.;;;Пол\n1;Лесная;Вера;Ильинична;ж\n2;Ёлкин;Пётр;;м\nВсего:;2 человека",
        "Фамилия, имя ребёнка\nЛесная Вера Ильинична\nЁлкин Пётр\nКлассный руководитель Речная А. А.",
        "МБОУ СОШ № 5\n5 «Б»\n№ Фамилия Имя\n1 Лесная Вера Ильинична\n2 Ёлкин Пётр\nИтого 2",
        "Список 5Б класса\nЛесная Вера Ильинична, Ёлкин Пётр",
    ],
)
def test_russian_layouts(text):
    assert read_roster(text) == ["Лесная Вера Ильинична", "Ёлкин Пётр"]


@pytest.mark.parametrize(
    "name",
    [
        *("=1+1", "<b>Ann</b>", "Franz List", "Tom Page", "Jo Child", "Pupil 7", "李明", "Li", "ada quill", "J"),
        *("Maria de la Cruz", "Иванов И. И.", "Школьников Иван", "Ada Quill (class 5B)", '"Bo" Lee', "Тимур Класс"),
        *("Tom Register", "Miss Lee", "@ada", "Ada Quill: new"),
    ],
)
def test_an_unusual_name_is_kept(name):
    for header in ("", "Name\n"):
        names = ["Ada Quill", name, "Zoë Marsh"]
        assert read_roster(header + "\n".join(names)) == names


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ada Quill", ["Ada Quill"]),
        ("=1+1\n<b>Ann</b>", ["=1+1", "<b>Ann</b>"]),
        ("1. Tom Register\n2. Bo Li", ["Tom Register", "Bo Li"]),
        ("Quill, Ada", ["Quill Ada"]),
        ("Ada, Tom, Zoë and Inés", ["Ada", "Tom", "Zoë", "Inés"]),
        ("Quill, Ada; Marsh, Zoë", ["Quill, Ada", "Marsh, Zoë"]),
        ("Student\nQuill, Ada\nMarsh, Zoë", ["Quill Ada", "Marsh Zoë"]),
        ("Student\nQuill, Ada\nVan der Berg, Anna\nLi, Bo", ["Quill Ada", "Van der Berg Anna", "Li Bo"]),
        ("Ada,Kim\nTom,Kim\nZoë,Kim\nBo,Lee", ["Ada Kim", "Tom Kim", "Zoë Kim", "Bo Lee"]),
    ],
)
def test_short_lists(text, names):
    assert read_roster(text) == names


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Dear parents,\nThe trip is on Friday, so please bring a coat.\nThank you.", "sentences"),
        ("Мама мыла раму, а мы пошли в парк.", "sentences"),
        ("1,2,3\n4,5,6", "only numbers"),
        ('[{"name": "Ada"}]', "JSON"),
        ("<!DOCTYPE html><p>Ada", "web page"),
        ("First name,Last name\n", "No names"),
        ("ID,Parent name\n1,May Quill\n2,Jo Marsh", "No names"),
        ("ada@example.org\nzoe@example.org", "No names"),
        ("Ada Quill,May Quill\nZoë Marsh,Jo Marsh", "Several columns"),
        ("Name," * 13 + "\nAda", "Several columns"),
        ("1;?????? ????\n2;????? ????", "turned into"),
        (",,\n,,", "empty"),
    ],
)
def test_what_is_not_a_list(text, cause):
    with pytest.raises(InputError, match=cause):
        read_roster(text)


def test_the_sheet_with_the_list_is_found():
    book = {"Notes": [["Read Me"]], "5B": [["Name"], ["Ada Quill"]], "Marks": [["Name", "Score"], ["Ada Quill", 5]]}
    assert read_roster(to_xlsx(book)) == ["Ada Quill"]
    with pytest.raises(InputError, match="several classes: 5B, 5C"):
        read_roster(to_xlsx(book | {"5C": [["Name"], ["Zoë Marsh"]]}))


@pytest.mark.parametrize("read", [read_roster, names_from_lines])
def test_limits(read):
    names = [f"Pupil {number}" for number in range(MAX_PUPILS - 1)] + ["A" * MAX_NAME]
    assert read("\n".join(names)) == names
    with pytest.raises(InputError, match="up to 500 pupils"):
        read("\n".join([*names, "Ada"]))
    with pytest.raises(InputError, match="too long"):
        read("\n".join(names) + "A")
    with pytest.raises(InputError):
        read(" \n")


def test_the_preview_is_taken_literally():
    assert names_from_lines("Name\r\n\r\n 1.  Zoe\u0308 \nQuill, Ada") == ["Name", "1. Zoë", "Quill, Ada"]


@pytest.mark.parametrize("name", EXPORTED)
def test_school_exports(name):
    data = (EXPORTS / name).read_bytes()
    if EXPORTED[name] is None:
        with pytest.raises(InputError, match=r"several classes.*--class"):
            read_roster(data)
        assert len(read_roster(data, "5 a")) == 3
    else:
        assert read_roster(data) == EXPORTED[name]
    for sheet in read_list(data, Choices()).sheets:
        assert {entry.row for entry in sheet.entries} == set(range(len(sheet.sheet.rows)))


@pytest.mark.parametrize(
    "text",
    [
        "Legal Forename,Preferred Forename,Legal Surname\nAdelaide,Ada,Quill\nZoë,Zoë,Marsh",
        "Name,Type\nMay Fenn,Teacher\nAda Quill,Student\nZoë Marsh,Student\nJo Marsh,Parent",
        "May Fenn,Teacher\nAda Quill,Student\nZoë Marsh,Student",
        "Name,Subject\nAda Quill,Maths\nAda Quill,Art\nZoë Marsh,Maths",
        "Name,Class\nAda Quill,5B\nZoë Marsh,5 b",
        "Name,Status\nAda Quill,On roll\nCy Fox,Leaver\nZoë Marsh,On roll\nBo Li (left),\nMales: 2 Females: 2",
        "First name,Last name,HW1\nDate,,1 Sep\nPoints,,100\nAda,Quill,80\nZoë,Marsh,80",
        "Name,Score\nAda Quill,3\nZoë Marsh,4\nTest Student,\nClass average,3.5\n© Marks Ltd",
        'sep="\nName\nAda Quill\nZoë Marsh',
        '"Ada Quill" <a@example.org>, Zoë Marsh <z@example.org>',
        "Ada Quill <a@example.org>; Zoë Marsh <z@example.org>;\nAda Quill <a@example.org>;",
        "<table><tr><th rowspan=2>No<th>Name<tr><td>Ada<br>Quill<tr><td>2<td>Zo&euml; Marsh</table>",
    ],
)
def test_more_layouts_of_exports(text):
    assert read_roster(text) == ["Ada Quill", "Zoë Marsh"]


@pytest.mark.parametrize(
    "text",
    [
        "ФИО;Класс;Литера\nAda Quill;5;А\nBo Li;5;Б\nZoë Marsh;5;А",
        "Name,Year,Form\nAda Quill,5,A\nBo Li,6,A\nZoë Marsh,5,A",
        "Name,Section\nAda Quill,5A\nBo Li,5B\nZoë Marsh,5B and 5A",
    ],
)
def test_ways_of_naming_a_class(text):
    assert read_roster(text, "5A") == ["Ada Quill", "Zoë Marsh"]


@pytest.mark.parametrize("header", ["", "Ф.И. уч-ся\n", "Фамилия;Имя\n", "Ф.И.О. уч-ся;Ф.И.О. матери\n"])
def test_the_surname_uchitel_is_a_pupil(header):
    names = ["Лесная Вера", "Учитель Илья", "Ёлкин Пётр"]
    lines = [
        name.replace(" ", ";") if "Имя" in header else name + ";Мамина Анна" * ("матери" in header) for name in names
    ]
    assert read_roster(header + "\n".join([*lines, "Учитель: Речная А. А."])) == names


def test_namesakes_with_their_own_addresses_stay_two_and_twins_may_share_one():
    text = "Name,Email\nAda Quill,a@example.org\nAda Quill,b@example.org\nTom Quill,a@example.org"
    assert read_roster(text) == ["Ada Quill", "Ada Quill", "Tom Quill"]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", ["Jiří Dvořák", "Šárka Černá"]),
        ("cp1252", ["Søren Ågård", "Inés O’Dell", "Zoë Marsh"]),
        ("mac-roman", ["Chloé Tarn", "Jürgen Voss"]),
        ("cp850", ["Inés Peñalba", "Zoë Marsh"]),
        ("cp866", ["Лесная Вера", "Ёлкин Пётр"]),
    ],
)
def test_code_pages(encoding, names):
    assert read_roster("\n".join(names).encode(encoding)) == names


PIECES = ["Name", "Имя", "Parent", "ID", "Total", "Ada", "Bo Li", "1", "2. ", "and", "sep=", *',;\t\n\n "|:=.-']


@quick
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_gives_tidy_names_or_a_refusal(text):
    for read in (read_roster, names_from_lines):
        with suppress(InputError):
            names = read(text)
            assert names
            assert all(0 < len(name) <= MAX_NAME and name == tidy_name(name) for name in names)


def test_a_pupil_added_below_a_numbered_list_needs_no_number():
    text = "№;ФИО;Балл\n1;Лужин Тимур Олегович;5\n2;Перо Ада Ильинична;4\n3;Рощин Лев Ильич;3\n"
    text += ";Дубравина Вера;4\n;Качество знаний;4"
    assert read_roster(text) == ["Лужин Тимур Олегович", "Перо Ада Ильинична", "Рощин Лев Ильич", "Дубравина Вера"]


def test_closing_percents_are_footers_in_a_list_with_no_numbers():
    text = "ФИО;Балл\nАда Перо;5\nТимур Лужин;4\nЛев Рощин;3\nВера Дубравина;80%\nУспеваемость;100%"
    assert read_roster(text) == ["Ада Перо", "Тимур Лужин", "Лев Рощин", "Вера Дубравина"]
