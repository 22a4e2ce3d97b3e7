import subprocess

from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.browser.using import go_on, replaced, scrolls_sideways, solve, square
from tests.people import PASSWORD
from tests.serving import trainer


def test_from_an_invitation_to_an_export(visit, server, tmp_path):
    link = subprocess.run(trainer("invite", "--data", server.data), capture_output=True, text=True, check=True).stdout
    teacher = visit(link.strip())
    teacher.get_by_label("User name").fill("story")
    teacher.get_by_label("Password").fill(PASSWORD)
    teacher.get_by_role("button", name="Sign up").click()

    (tmp_path / "5b.csv").write_bytes("№;Фамилия;Имя\r\n1;Иванова;Анна\r\n2;Петров;Борис\r\n".encode("cp1251"))
    teacher.get_by_label("Name of the class").fill("5Б")
    teacher.get_by_label("Or choose a file").set_input_files(tmp_path / "5b.csv")
    teacher.get_by_role("button", name="Preview the list").click()
    teacher.get_by_role("button", name="Add these pupils").click()
    teacher.get_by_role("link", name="Print login cards").click()
    code = teacher.locator(".code").first.inner_text()
    teacher.get_by_role("link", name="Give puzzles").click()
    teacher.get_by_role("button", name="Borrowing a ten").click()
    teacher.get_by_role("button", name="Give the set").click()
    expect(teacher.locator("#grid")).to_contain_text("Nobody has begun yet")

    child = visit(f"/join#{code}", phone=True)
    with child.expect_navigation(url="**/homework/*"):
        child.get_by_role("link", name="Start : Borrowing a ten").tap()
    with replaced(child):
        child.locator("#sum").fill("12-3")
        child.keyboard.press("Enter")
    child.locator("#sum").clear()
    solve(child)
    assert not scrolls_sideways(child)
    go_on(child)

    teacher.get_by_role("link", name="solved at the first try").click()
    expect(teacher.locator(".steps li").first).to_contain_text("12-3 could not be read")
    teacher.go_back()
    with teacher.expect_download() as download:
        teacher.get_by_role("link", name="Everything (xlsx)").click()
    download.value.save_as(tmp_path / "results.xlsx")
    first = [cell.value for cell in load_workbook(tmp_path / "results.xlsx")["Attempts"][2]]
    assert (first[0], first[5]) == ("Иванова Анна", "12-3")


def test_the_board_editor_and_the_projector(visit, school):
    page = visit(f"{school.given}/editor", school.teacher)
    page.wait_for_selector("#aimer[data-htmx-powered]", state="attached")
    for name in ("f2", "g3", "k5", "k5"):
        square(page, name).click()
    expect(page.locator(".board")).to_have_attribute("data-position", "f2,g3//b")
    page.get_by_label("Kind of puzzle").select_option("land")
    page.get_by_role("button", name="Add to the set").click()
    with page.expect_navigation():
        page.get_by_role("button", name="Projector").click()
    for _puzzle in range(4):
        with page.expect_navigation():
            page.get_by_role("link", name="Next puzzle").click()
    for step in ("Which empty square", "That is a landing"):
        page.keyboard.press("ArrowRight")
        expect(page.locator(".say")).to_contain_text(step)
        page.wait_for_load_state()


def test_a_worksheet_of_eight_fits_two_pages_of_a4_and_of_letter(visit, school):
    url = school.teacher.draft(school.group, ["why-not", "justify"], 8, level=5)
    for locale in ("en", "ru"):
        page = visit(f"{url}/worksheet", school.teacher, locale=locale)
        assert [page.pdf(format=paper).count(b"/Type /Page\n") for paper in ("A4", "Letter")] == [2, 2]
