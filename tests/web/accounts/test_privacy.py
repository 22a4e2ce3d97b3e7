"""Downloading and erasing everything about one child."""

import io

import openpyxl

from trainer.store.accounts import holdings


def tables_about_a_child(db):
    """Follow the foreign keys outwards from `learners`."""
    found = {"learners"}
    for _depth in db.tables:
        found |= {table.name for table in db.tables if any(key.other_table in found for key in table.foreign_keys)}
    return found | {table.name for table in db.tables if "learner_id" in table.columns_dict}


def test_every_table_about_a_child_is_in_the_download(db):
    assert tables_about_a_child(db) == set(holdings.HER_ROWS)


def test_erasing_empties_what_the_download_holds(school, db):
    held = school.teacher.client.get("/teach/pupils/1/data.json").json
    assert len(held["attempts"]) == db.value("SELECT count(*) FROM attempts WHERE learner_id = 1") > 0
    school.teacher.post("/teach/pupils/1/erase", sure="yes")
    assert db.tuples("PRAGMA foreign_key_check") == []
    for table in tables_about_a_child(db):
        if "learner_id" in db[table].columns_dict:
            assert db.value(f"SELECT count(*) FROM {table} WHERE learner_id = 1") == 0, table


def test_the_download_is_readable_and_opens_no_account(school):
    assert school.codes[0].replace("-", "") not in school.teacher.client.get("/teach/pupils/1/data.json").text
    book = openpyxl.load_workbook(io.BytesIO(school.teacher.client.get("/teach/pupils/1/data.xlsx").data))
    assert any("Иванова" in str(cell.value) for cell in book["learners"][2])


def test_a_guest_downloads_her_own_and_a_pupil_asks_her_teacher(school):
    held = school.guest.client.get("/me/data.json").json
    assert {attempt["learner_id"] for attempt in held["attempts"]} == {held["learners"][0]["id"]}
    assert school.child.open("/me/data.json").status == 404
