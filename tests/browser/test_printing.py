"""Every printable page, as a PDF, for a class of thirty with long names."""

import io

import pytest
from pypdf import PdfReader

NAMES = [f"Konstantina-Aleksandra Preobrazhenskaya{chr(97 + n // 26)}{chr(97 + n % 26)}" for n in range(30)]


@pytest.fixture(scope="module")
def big_class(school):
    group = school.teacher.new_class("6A", "\n".join(NAMES))
    return group, school.teacher.give(group, count=20)


def printed(visit, school, url):
    page = visit(url, school.teacher)
    text = "".join(
        sheet.extract_text() for sheet in PdfReader(io.BytesIO(page.pdf(format="A4", prefer_css_page_size=True))).pages
    )
    return "".join(text.split())


@pytest.mark.parametrize("page", ["{set}", "{group}", "{group}/cards", "{group}/marks", "{group}/reports"])
def test_every_pupil_is_printed(visit, school, big_class, page):
    text = printed(visit, school, page.format(group=big_class[0], set=big_class[1]))
    assert [name for name in NAMES if name.split()[1] not in text] == []
    assert page != "{set}" or "181920Solved" in text


@pytest.mark.parametrize("paper", ["worksheet", "key"])
def test_every_puzzle_is_printed(visit, school, big_class, paper):
    text = printed(visit, school, f"{big_class[1]}/{paper}")
    assert [number for number in range(1, 21) if f"{number}.Justify" not in text] == []


def test_the_board_prints_with_every_square(visit, school):
    text = printed(visit, school, "/board")
    assert all(text.count(digit) >= 10 for digit in "0123456789")


@pytest.mark.parametrize(("page", "table"), [("{set}", ".results"), ("{group}/marks", ".marks")])
def test_thirty_pupils_fit_a_laptops_screen(visit, school, big_class, page, table):
    box = visit(page.format(group=big_class[0], set=big_class[1]), school.teacher).locator(table).bounding_box()
    assert box["y"] + box["height"] <= 768


def test_parents_get_one_page_for_each_pupil(visit, school, big_class):
    assert len(PdfReader(io.BytesIO(visit(f"{big_class[0]}/reports", school.teacher).pdf(format="A4"))).pages) == 30


@pytest.mark.parametrize("query", ["", "?paper=yes"])
def test_a_long_markbook_prints_whole(visit, school, query):
    group = school.teacher.new_class(f"Long{len(query)}", "Anna")
    for number in range(70):
        school.teacher.post(f"{group}/tasks/new", task="game-snail", title=f"Task{number}x")
    text = printed(visit, school, f"{group}/marks{query}")
    assert [number for number in range(70) if f"Task{number}x" not in text] == []
