"""The switch that lets the classroom in. A second loopback address stands in for the network's."""

import asyncio
import socket
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from unittest.mock import Mock

import httpx
import pytest
import uvicorn

from tests.people import LOGIN_COOKIE, Teacher
from tests.serving import form_in
from tests.sites import open_site
from trainer.server.listeners import Listeners, listen
from trainer.server.running import _ServerInThisProcess
from trainer.store.folder import DataFolder
from trainer.web.site import site_of

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")

NETWORK = "127.0.0.2"
_SERVE = f"""
from trainer.cli import main
from trainer.server import addresses, running

addresses.private_hosts = lambda: ["{NETWORK}"]
if {{in_one_process}}:
    running._needs_no_processes = lambda workers: True
main()
"""


@contextmanager
def serving(data, in_one_process):
    """Yield the server's port."""
    script = _SERVE.format(in_one_process=in_one_process)
    command = [sys.executable, "-c", script, "serve", "--no-cdn", "--port", "0", "--workers", "1", "--data", data]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield int(process.stdout.readline().rpartition(":")[2])
        finally:
            process.terminate()
            process.communicate()
    assert process.returncode == 0


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex((NETWORK, port)) == 0


def wait_until(is_so):
    deadline = time.monotonic() + 60
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def press_the_switch(port, cookie):
    with httpx.Client(base_url=f"http://127.0.0.1:{port}", cookies={LOGIN_COOKIE: cookie}, timeout=60) as browser:
        url, fields = form_in(browser.get("/teach/admin").text, '<section id="classroom"')
        assert browser.post(url, data=fields).status_code == 303


@pytest.mark.parametrize("in_one_process", [False, True])
def test_the_switch_needs_no_restart_and_outlasts_one(tmp_path, in_one_process):
    app = open_site(tmp_path)
    with closing(site_of(app)):
        cookie = Teacher(app).cookie
    with serving(tmp_path, in_one_process) as port:
        assert not is_listening(port)
        press_the_switch(port, cookie)
        wait_until(lambda: is_listening(port))
        page = httpx.get(f"http://{NETWORK}:{port}/teach/admin", cookies={LOGIN_COOKIE: cookie}, timeout=60)
        assert f"http://{NETWORK}:{port}" in page.text
    with serving(tmp_path, in_one_process) as port:
        assert httpx.get(f"http://{NETWORK}:{port}/health", timeout=60).status_code == 200
        press_the_switch(port, cookie)
        wait_until(lambda: not is_listening(port))


def test_a_socket_that_windows_closes_is_replaced(tmp_path):
    with closing(DataFolder(tmp_path)) as folder, listen("127.0.0.1", 0) as own:
        config = uvicorn.Config("unused:app", date_header=False)
        config.encoded_headers = []
        server = _ServerInThisProcess(config, Mock(), Listeners(own, folder, has_classroom_switch=False))
        assert not asyncio.run(server.on_tick(0))
        server.copies[0].close()
        assert asyncio.run(server.on_tick(0))
        assert server.needs_new_sockets
        socket.create_connection(own.getsockname()).close()
