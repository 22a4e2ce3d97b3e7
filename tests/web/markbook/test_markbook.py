"""The markbook, its exports, and the reports that repeat its figures."""

import csv
import io
import os
import shutil
import subprocess
from datetime import datetime
from pathlib import Path
from types import SimpleNamespace

import openpyxl
import pytest

from tests.people import PASSWORD, Teacher, homework_of, pupil
from tests.solving import right_answer


@pytest.fixture
def term(app, teacher):
    """Anna has done all four puzzles, one with a slip and one shown. Boris has done one. Vera has not begun."""
    group = teacher.new_class()
    given = teacher.give(group, count=4, title="12-3", due="2027-03-12")
    anna, boris, vera = (pupil(app, code) for code in teacher.codes(group))
    for first in ({}, {}, {"sum": "1+1=3"}, {"action": "show"}):
        anna.open(homework_of(given))
        if first:
            anna.answer(**first)
        anna.solve()
    boris.open(homework_of(given))
    boris.solve()
    return SimpleNamespace(group=group, given=given, url=f"{group}/marks", anna=anna, boris=boris, vera=vera)


def on_screen(page):
    return [[cell.get_text().strip() for cell in row.select("th, td")] for row in page.soup.select("table tr")]


def exported(teacher, url):
    return list(csv.reader(io.StringIO(teacher.open(url).html.lstrip("\ufeff"))))


def test_marks_and_averages_agree_everywhere(teacher, term):
    assert on_screen(teacher.open(term.url)) == [
        ["Pupil", "12-3", "Average"],
        ["Anna Ivanova", "63", "63"],
        ["Boris Petrov", "25↗", ""],
        ["Vera Orlova", "·", ""],
        ["Average", "63", "63"],
    ]
    assert [row[1] for row in exported(teacher, f"{term.url}.csv")[1:]] == ["63", "25", "", "63"]
    grid = on_screen(teacher.open(term.given))
    assert [row[-1] for row in grid[1:]] == ["63", "25↗", "·", "63"] and grid[-1][1:5] == ["2", "1", "1", "0"]
    for url in ("/teach/pupils/1", f"{term.group}/reports?pupil=1", f"{term.url}/1/1"):
        assert "63%" in teacher.open(url).text()
    assert "1+1=3" in teacher.page.text()
    assert "1 of 3 done, average 63% Not begun: Vera Orlova" in teacher.open(term.group).text(".this-week")


def test_reopening_a_puzzle_never_lowers_the_mark(teacher, term):
    teacher.open(f"{term.url}/1/1")
    teacher.submit('form[action$="/reopen"]')
    assert on_screen(teacher.open(term.url))[1][1] == "63↺"
    term.anna.solve_all(homework_of(term.given))
    assert on_screen(teacher.open(term.url))[1][1] == "63↺"


def test_late_excused_joined_later_and_overridden_are_told_apart(teacher, term, clock):
    clock.now += 3 * 86400
    teacher.post("/teach/login", username="maths", password=PASSWORD)
    term.boris.solve_all(homework_of(term.given))
    teacher.post(f"{term.group}/pupils", confirm="yes", names="Gleb")
    teacher.post(f"{term.url}/1/3", excused="yes", note="Ill")
    teacher.post(f"{term.url}/1/1", percent=80, note="Redone aloud")
    assert [row[1] for row in on_screen(teacher.open(term.url))[1:]] == ["80!", "100*", "–", "›", "90"]
    notes = [row[-2].partition(": ")[2] for row in exported(teacher, f"{term.url}.csv")[1:5]]
    assert notes == ["set by the teacher, Redone aloud", "late", "excused, Ill", "joined later"]
    assert teacher.post(f"{term.url}/1/1", percent=101).status == 422
    teacher.post(f"{term.url}/1/1", percent="", note="")
    assert on_screen(teacher.open(term.url))[1][1] == "63"


def use_scale(teacher, term, scale):
    teacher.open(f"{term.group}/settings")
    return teacher.submit(scale=scale)


def test_her_own_scale_stands_beside_the_percents(teacher, term):
    assert use_scale(teacher, term, "5=85, 4=65").status == 422
    use_scale(teacher, term, "2=0; 3 = 40%; 4=63; 5=85")
    assert [row[1] for row in on_screen(teacher.open(term.url))[1:]] == ["4", "2↗", "·", "4"]
    assert on_screen(teacher.open(f"{term.url}?show=percent"))[1][1] == "63"
    assert exported(teacher, f"{term.url}.csv")[1][:5] == ["Anna Ivanova", "63", "4", "63", "4"]


def test_sorting_dates_and_terms(teacher, term):
    teacher.give(term.group, title="Later", due="2027-06-01")
    teacher.post(f"{term.url}/2/3", percent=100)
    assert [row[0][0] for row in on_screen(teacher.open(f"{term.url}?sort=average"))[1:4]] == ["V", "A", "B"]
    teacher.open(f"{term.url}?from=2027-04-01&to=2027-08-31")
    teacher.submit("form:has([name=term])", term="Summer")
    summer = teacher.open(teacher.open(term.url).links(".period li a")[1])
    assert on_screen(summer)[0] == ["Pupil", "Later", "Average"]
    assert exported(teacher, summer.links('a[href*=".csv"]')[0])[0][:3] == ["Pupil", "Later", "Average"]
    assert teacher.open(f"{term.url}?from=soon").status == 422


def test_libreoffice_reads_numbers_dates_and_text_as_they_are(teacher, term, tmp_path):
    if not shutil.which("soffice") and not os.environ.get("CI"):
        pytest.skip("LibreOffice is not installed")
    files = {"book.xlsx": f"{term.url}.xlsx", "marks.csv": f"{term.url}.csv", "tries.csv": f"{term.given}/attempts.csv"}
    for name, url in files.items():
        (tmp_path / name).write_bytes(teacher.open(url).response.data)
    command = [
        "soffice",
        f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}",
        "--headless",
        "--convert-to",
        "xlsx",
    ]
    subprocess.run([*command, "--outdir", "out", *files], cwd=tmp_path, check=True, capture_output=True, timeout=300)
    book, marks, tries = (
        [list(sheet.values) for sheet in openpyxl.load_workbook(tmp_path / "out" / f"{Path(name).stem}.xlsx")]
        for name in files
    )
    assert book[0][0][1] == "12-3" and book[0][1][:3] == marks[0][1][:3] == ("Anna Ivanova", 63, 63)
    assert book[1][1][2] == datetime.fromisoformat("2027-03-12")
    assert "1+1=3" in [row[5] for row in tries[0]] and not any("'" in str(row[3]) for row in tries[0])


def test_parents_get_either_language_and_no_claim_from_few_answers(teacher, term):
    page = teacher.open(f"{term.group}/reports?language=ru")
    assert len(page.soup.select(".sheet")) == 3 and "Средняя отметка" in page.text(".sheet")
    assert page.text("[data-print]") == "Print" and not page.has(".spark")
    assert "Too few answers" in teacher.open("/teach/pupils/1").text(".trends")
    for number in range(40):
        term.vera.open("/practice?fact=235")
        term.vera.answer(**{"sum": "2+3=15"} if number < 14 else right_answer(term.vera.page.html))
        term.vera.solve()
    assert "Right: 26 of 40. Better than before." in teacher.open("/teach/pupils/3").text(".trends")


def test_a_class_moves_up_and_keeps_its_marks_and_cards(teacher, term):
    teacher.post(f"{term.group}/move-up", new_name="6B")
    assert not teacher.open(term.url).has("table") and "6B" in teacher.page.text("h1")
    assert on_screen(teacher.open(teacher.page.links(".period li a")[1]))[1][1] == "63"
    assert (
        "Nothing is due" in term.boris.open("/").text()
        and "last year" in term.boris.open(homework_of(term.given)).text()
    )
    for archived in ("yes", "no"):
        teacher.post(f"{term.group}/settings", archived=archived)
    assert "Nothing is due" in term.boris.open("/").text()


def test_a_colleague_shares_the_class_until_removed(app, teacher, term):
    colleague = Teacher(app, "physics")
    assert teacher.post(f"{term.group}/teachers", remove=1).status == 422
    teacher.post(f"{term.group}/teachers", username="Physics")
    assert "3 pupils" in colleague.open("/teach").text() and colleague.open(term.url).status == 200
    form = teacher.open(f"{term.url}/1/1")
    colleague.post(f"{term.group}/teachers", remove=1)
    assert teacher.submit(page=form, percent=0).status == 404 and "5B" not in teacher.open("/teach").text("li")
    assert [teacher.open(url).status for url in (term.url, term.given, "/teach/pupils/1")] == [404] * 3
