import base64
import hashlib
import re

import pytest

from tests.pages import Page
from tests.people import Person
from trainer import InputError, check_sum
from trainer.paths import STATIC, TEMPLATES
from trainer.text.addresses import read_site_address
from trainer.web import create_app
from trainer.web.setup.guards import HTMX_CDN, HTMX_INTEGRITY, MAX_REQUEST_BYTES
from trainer.web.site import site_of

FIXED = ["/", "/daily", "/practice", "/progress", "/play", "/rules", "/table"]


@pytest.mark.parametrize("cookies", [True, False])
def test_fixed_pages_answer_a_guest_directly_and_store_nobody(app, db, cookies):
    client = app.test_client(use_cookies=cookies)
    assert [client.get(url).status_code for url in FIXED] == [200] * len(FIXED)
    assert Page(client.get("/daily")).has("form#answer")
    assert db.value("SELECT count(*) FROM learners") == db.value("SELECT count(*) FROM logins") == 0


def test_every_page_is_guarded_and_none_is_cached(child):
    for url in [*FIXED, "/teach", "/nothing"]:
        headers = child.open(url).response.headers
        assert headers["Cache-Control"] == "no-store"
        assert "script-src 'self';" in headers["Content-Security-Policy"]
        assert "unsafe" not in headers["Content-Security-Policy"]


def test_no_template_has_inline_script_or_style():
    for path in TEMPLATES.rglob("*.html"):
        found = re.findall(r"<script(?![^>]*src=)|<style|\sstyle=|\son[a-z]+=|hx-on|\|\s*safe", path.read_text("utf-8"))
        assert not found, path


def test_the_only_outside_address_is_the_pinned_htmx(tmp_path):
    app = create_app(tmp_path)
    page = Person(app).open("/daily")
    site_of(app).close()
    assert set(re.findall(r"https?://[^\s\"';]+", page.html + str(page.response.headers))) == {HTMX_CDN}
    digest = hashlib.sha384((STATIC / "vendor/htmx-4.0.1.min.js").read_bytes()).digest()
    assert f"sha384-{base64.b64encode(digest).decode()}" == HTMX_INTEGRITY


@pytest.mark.parametrize(("base", "secure"), [("http://school", False), ("https://school", True)])
def test_cookie_flags(app, base, secure):
    for url in ("/daily", "/language/ru"):
        cookie = app.test_client().get(url, base_url=base).headers["Set-Cookie"]
        assert "HttpOnly" in cookie and "SameSite=Lax" in cookie
        assert ("Secure" in cookie) == secure


@pytest.mark.parametrize(
    ("header", "language"),
    [("ru-RU,en;q=0.8", "ru"), ("de,ru;q=0.5", "ru"), ("en,ru;q=0.9", "en"), ("fr", "en"), ("ru;q=0", "en")],
)
def test_language_follows_the_browser(app, header, language):
    assert Person(app, Accept_Language=header).open("/").soup.html["lang"] == language


def test_a_visitors_language_ends_with_their_request(app):
    Person(app, Accept_Language="ru").open("/")
    assert check_sum(2, 3, 6, "2*3=6").read_as == "2 × 3 = 6"


def test_the_switch_is_remembered_and_translates_stored_feedback(child):
    child.open("/practice?fact=236")
    child.answer(sum="2*3=7")
    assert "2 × 3 = 7" in child.page.text(".feedback")
    assert "2 · 3 = 7" in child.open(child.page.links("a.language")[0]).text(".feedback")
    assert child.open("/nothing").soup.html["lang"] == "ru"


@pytest.mark.parametrize(
    "target", ["//elsewhere.example", "/\\elsewhere.example", "https://elsewhere.example", "/\t/x"]
)
def test_the_switch_leads_only_to_this_site(child, target):
    assert child.client.get("/language/ru", query_string={"next": target}).location == "/"


def test_the_table_marks_powers_and_shows_a_sum(child):
    page = child.open("/table?fact=238")
    assert (len(page.links("a.entry")), len(page.links("a.entry.power"))) == (303, 71)
    assert "2³ = 8" in page.text("#sample")


def test_the_rules_mark_rulings_the_reconstruction_and_the_engines_game(child):
    page = child.open("/rules")
    assert page.has(".ruling") and "reconstruction" in page.text()
    assert "The engine played both sides" in page.text()
    assert "was better" in page.text(".sample-game .fault")


def test_a_request_over_the_limit_is_refused(child):
    page = child.post("/play/import", text="x" * MAX_REQUEST_BYTES)
    assert (page.status, "the limit is 2 MB" in page.text()) == (413, True)


def test_a_sites_address():
    assert read_site_address("maths.example:8000/") == "http://maths.example:8000"
    assert read_site_address("HTTPS://school.example/maths/") == "https://school.example/maths"
    with pytest.raises(InputError, match="not a site's address"):
        read_site_address("https://school.example/?page=maths")
