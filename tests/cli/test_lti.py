ADD = ["lti", "add", "--issuer", "https://lms.example", "--client-id", "abc", "--deployment", "1"]
ADDRESSES = [f"--{name}-url=https://lms.example/{name}" for name in ("auth", "token", "keys")]


def test_a_platform_is_added_once_listed_and_removed(trainer):
    told = trainer(*ADD, *ADDRESSES, "--url", "https://maths.example").out
    assert "https://maths.example/lti/launch" in told and "BEGIN PUBLIC KEY" in told and "PRIVATE" not in told
    assert trainer(*ADD, *ADDRESSES, "--keys-url=https://lms.example/new", "--json").json["id"] == 1
    assert [one["keys_url"] for one in trainer("lti", "list", "--json").json["platforms"]] == [
        "https://lms.example/new"
    ]
    assert "trainer lti list" in trainer("lti", "remove", 2).refusal
    assert trainer("lti", "remove", "--issuer", "https://lms.example").status == 0
    assert "None is registered" in trainer("lti", "list").out


def test_a_plain_http_address_is_refused(trainer):
    assert "https://" in trainer(*ADD, *ADDRESSES, "--token-url=http://lms.example/token").refusal
