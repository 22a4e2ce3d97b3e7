"""The commands that look after a data folder."""

from contextlib import closing
from pathlib import Path

import pytest

from tests.people import Person
from trainer.store import settings
from trainer.store.folder import DataFolder
from trainer.store.locks import sole_use
from trainer.web import create_app
from trainer.web.site import site_of

PASSWORD = "a long password"


def post(data, url, **fields):
    app = create_app(data, cdn=False)
    with closing(site_of(app)):
        return Person(app).post(url, **fields)


def sign_up(link, name="maths5", password=PASSWORD, data="default"):
    assert post(data, "/teach/signup", link=link, username=name, password=password).status == 200


def logs_in(password, data="default"):
    return post(data, "/teach/login", username="maths5", password=password).status == 200


def test_an_invitation_is_alone_on_standard_output_and_works(trainer):
    (link,) = trainer("invite").out.splitlines()
    assert link.startswith("http://127.0.0.1:8000/teach/signup#")
    sign_up(link)
    assert logs_in(PASSWORD)


def test_a_link_names_where_the_site_was_last_served(trainer):
    with closing(DataFolder(Path("school"))) as folder:
        settings.save_address(folder.db, "http://school.example:81")
    assert trainer("invite", "--data", "school", "--json").json["link"].startswith("http://school.example:81/teach/")
    link = trainer("invite", "--data", "school", "--url", "https://maths.example/", "--json").json["link"]
    assert link.startswith("https://maths.example/teach/")


def test_reset_password(trainer):
    sign_up(trainer("invite", "--json").json["link"])
    assert "maths5" in trainer("reset-password", "maths6").refusal
    sign_up(trainer("reset-password", "Maths5", "--json").json["link"], password="another password")
    assert logs_in("another password")
    assert not logs_in(PASSWORD)


def test_a_backup_moves_logins_to_another_folder(trainer):
    sign_up(trainer("invite", "--json").json["link"])
    with sole_use(Path("default")):
        assert trainer("backup", "школа #1.db", "--json").json == {"backup": "школа #1.db"}
        assert "server is running" in trainer("restore", "школа #1.db").refusal
    assert trainer("restore", "школа #1.db", "--data", "new", "--json").json["kept"] is None
    assert logs_in(PASSWORD, "new")
    assert Path(trainer("restore", "школа #1.db", "--json").json["kept"]).is_file()


@pytest.mark.parametrize("command", [["invite"], ["restore", "school.db"]])
def test_a_file_is_not_a_data_folder(trainer, command):
    trainer("invite")
    trainer("backup", "school.db")
    assert "Not a directory" in trainer(*command, "--data", "school.db").refusal


@pytest.mark.parametrize("command", [["invite"], ["backup", "school.db"]])
def test_a_damaged_database_is_named(trainer, command):
    Path("default").mkdir()
    Path("default/trainer.db").write_bytes(b"not a database" * 100)
    assert "default is damaged (file is not a database)" in trainer(*command).refusal
