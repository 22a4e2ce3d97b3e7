"""Whatever is typed into any form or address, the reply is never a crash."""

from random import Random
from urllib.parse import quote

from tests.pages import Page
from tests.people import methods, upload

ODD = [
    *(
        "",
        " ",
        "0",
        "1",
        "2",
        "5",
        "-1",
        "1.5",
        "1e9",
        "²",
        "٣",
        "９",
        "9" * 30,
        "9" * 5000,
        "\x00",
        "\n",
        "%",
        "{0}",
        "'",
    ),
    *("yes", "no", "none", "b", "r", "hint", "show", "swap", "pass", "flip", "insist", "take-back", "rematch", "stuck"),
    *(
        "f2",
        "f2 g3",
        "f2-f2",
        "a1-b3",
        "m4-e4",
        "--",
        "f2+g3",
        "12-3=9",
        "0^0=1",
        "9^99999999=1",
        "x" * 3000,
        "🙂",
        "ß",
    ),
    *("justify", "mate-1", "land", "why-not", "point", "powers", "home-row", "^", "times-for-power", "239", "013"),
    *("2027-03", "0001-01", "9999-12", "2027-03-28T02:30", "9999-12-31", "2027-02-30", "UTC", "../..", "<b>", "Анна"),
]
QUERY = ["kind", "level", "fact", "month", "before", "skip", "ply", "step", "pupil", "from", "pairs", "pick", "version"]
QUERY += ["again", "state", "since", "steps", "next", "blue", "red", "pair", "target", "turn", "paused", "waiting"]
# Names that only buttons, ticks or one-click forms send.
EXTRA = ["action", "choice", "lesson", "weakest", "add", "keep", "operation", "pupil", "slip", "set", "who", "moment"]
EXTRA += ["confirm", "names", "bring", "class", "due", "state", "check", "kind"]


def visits(school):
    """The child goes first, as the teacher's forms may end the child's login."""
    for url in (*school.childs_pages, *school.open_pages):
        yield school.child, url
    for url in (*school.teachers_pages, *school.any_teachers_pages):
        yield school.teacher, url


def test_addresses(app, school):
    rng = Random(1)
    for person, url in visits(school):
        for _try in range(12 * ("GET" in methods(app, url))):
            query = {name: rng.choice(ODD) for name in rng.sample(QUERY, rng.choice((1, 3, 12)))}
            parts = url.partition("?")[0].split("/")
            if rng.random() < 0.25:
                parts[rng.randrange(1, len(parts))] = quote(rng.choice(ODD))
            headers = {"HX-Request": "true"} if rng.random() < 0.3 else {}
            # With the host, since an empty first part would make the client take the second for one.
            address = "http://localhost" + "/".join(parts)
            assert person.client.get(address, query_string=query, headers=headers).status_code < 500
    for zone in ODD:
        school.child.client.set_cookie("zone", zone[:1000])
        assert school.child.open("/daily").status == 200


def test_forms(app, school):
    rng, accepted = Random(2), set()
    for person, url in visits(school):
        for _try in range(14 * ("POST" in methods(app, url) and url != "/logout")):
            # Starting from the form as the page gives it, most tries get past the first check.
            page = Page(person.client.get(url))
            forms = [form for form in page.forms("main form[method=post]") if form.url == url]
            fields = rng.choice(forms).fields if forms else {}
            names = sorted(set(fields) - {"csrf_token", "archived"})
            for name in rng.sample(names, min(len(names), rng.choice((0, 1, 2)))) + rng.sample(
                EXTRA, rng.choice((0, 1, 6))
            ):
                fields[name] = rng.choice(ODD)
            if page.has("[type=file]") and rng.random() < 0.4:
                fields["file"] = upload(rng.choice((b"", b"PK\3\4", b"\xff\xfe")) + rng.randbytes(rng.randrange(60)))
            reply = person.send(url, fields | {"csrf_token": person.csrf()}, htmx=rng.random() < 0.3)
            assert reply.status < 500
            accepted |= {url} if reply.status == 200 else set()
    assert len(accepted) > 20
