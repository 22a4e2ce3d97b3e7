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


@pytest.mark.parametrize("page", ["{set}", "{group}", "{group}/cards"])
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
