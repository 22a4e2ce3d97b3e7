"""The shipped service file and Caddyfile, on loopback, with Caddy's own authority and no outside call."""

import html
import os
import re
import shlex
import shutil
import socket
import ssl
import subprocess
import time
from pathlib import Path

import httpx
import pytest

from tests.serving import Server, form_in

DEPLOY = Path(__file__).parents[2] / "deploy"
ONLY_LOOPBACK = """{
	admin off
	local_certs
	skip_install_trust
	auto_https disable_redirects
	default_bind 127.0.0.1
}
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def service_flags(host):
    """The flags that the service file gives to `serve`, without its data folder."""
    command = re.search(r"ExecStart=\S+ serve (.*) --data", (DEPLOY / "last-digit.service").read_text())[1]
    return shlex.split(command.replace("${LAST_DIGIT_HOST}", host))


def client_once_ready(url, authority):
    for _try in range(300):
        try:
            client = httpx.Client(base_url=url, verify=ssl.create_default_context(cafile=authority), trust_env=False)
            client.get("/health", timeout=60).raise_for_status()
        except (OSError, httpx.HTTPError):
            time.sleep(0.1)
        else:
            return client
    raise AssertionError("Caddy did not start")


@pytest.fixture
def through_caddy(tmp_path):
    host = f"localhost:{free_port()}"
    with Server(tmp_path / "data", *service_flags(host), "--workers", 1) as server:
        site = (DEPLOY / "Caddyfile").read_text().replace("maths.school.example", host)
        (tmp_path / "Caddyfile").write_text(ONLY_LOOPBACK + site.replace(":8000", f":{server.port}"))
        folders = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path))
        with subprocess.Popen(["caddy", "run"], cwd=tmp_path, env=os.environ | folders) as caddy:
            try:
                client = client_once_ready(f"https://{host}", tmp_path / "caddy/pki/authorities/local/root.crt")
                yield client
                client.close()
            finally:
                caddy.kill()


@pytest.mark.skipif(not shutil.which("caddy"), reason="Caddy is not installed")
def test_logins_secure_cookies_and_streams_get_through_caddy(through_caddy):
    page = through_caddy.get("/play")
    assert all("Secure" in cookie for cookie in page.headers.get_list("Set-Cookie"))
    assert "last_digit" in through_caddy.cookies
    token = form_in(page.text, "<form")[1]["csrf_token"]
    fields = {"csrf_token": token, "level": "friend", "side": "b", "guidance": "none"}
    invitation = through_caddy.post("/play", data=fields, follow_redirects=True)
    assert 'class="code"' in through_caddy.get("/me").text
    stream_url = html.unescape(re.search(r'data-stream="([^"]+)"', invitation.text)[1])
    with through_caddy.stream("GET", stream_url) as stream:
        assert any(line.startswith("data:") for line in stream.iter_lines())
