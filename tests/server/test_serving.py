import os
import re
import signal
import subprocess
import sys
import time
from contextlib import closing
from types import SimpleNamespace

import httpx
import psutil
import pytest

from tests.killing import kill_while_answering
from tests.serving import Client, Server, command_of, trainer
from trainer.server import addresses

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and a pseudo-terminal")


def test_no_acknowledged_attempt_is_lost_to_a_kill(tmp_path):
    assert kill_while_answering(tmp_path, kills=4, pupils=4) >= 12


@posix
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_it_stops_cleanly_and_logs_no_code_or_link(tmp_path, stop):
    if signal.getsignal(getattr(signal, stop)) is signal.SIG_IGN and stop == "SIGHUP":
        pytest.skip("Under nohup, the server is meant to go on.")
    with Server(tmp_path) as server, closing(Client(server.port)) as client:
        client.request("/practice?fact=239")
        client.answer(sum="12-3=9")
        code = re.search(r'class="code">([\w-]+)', client.request("/me"))[1]
        client.post("/join", code=code)
        server.process.send_signal(getattr(signal, stop))
        server.process.wait(60)
        printed = server.stop()
    assert server.process.returncode == 0
    assert printed.splitlines() == [f"Its data is in {tmp_path}. Stop it with Ctrl-C."]
    assert len(list((tmp_path / "backups").glob("daily-*.db"))) == 1


def serve_in_a_terminal(data, *flags, **environment):
    """Start a server, wait for a page, and stop it. Returns the link that it printed."""
    master, terminal = os.openpty()
    command = trainer("serve", "--no-cdn", "--port", 0, "--workers", 1, "--data", data, *flags)
    with subprocess.Popen(command, stdout=terminal, env=environment) as process:
        os.close(terminal)
        with open(master, encoding="utf-8") as screen:  # noqa: PTH123
            link = next(line for line in screen if "signup" in line).strip()
            httpx.get(link, timeout=60)
            process.terminate()
    return link


@posix
@pytest.mark.parametrize(("flags", "opens"), [((), True), (("--no-open",), False)])
def test_a_terminal_gets_the_first_teachers_link_and_a_desktop_opens_it(tmp_path, flags, opens):
    opened = tmp_path / "opened.txt"
    opened.touch()
    browser = f"sh -c 'echo \"$0\" > {opened}' %s"
    link = serve_in_a_terminal(tmp_path / "data", *flags, DISPLAY=":0", BROWSER=browser, PATH=os.defpath)
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/teach/signup#[\w-]{32}", link)
    assert opened.read_text().split() == [link] * opens


def test_a_port_or_a_folder_in_use_gets_a_plain_message(tmp_path):
    with Server(tmp_path / "one") as server:
        for port, folder, cause in ((server.port, "two", f"Port {server.port} is in use"), (0, "one", "is running")):
            command = trainer("serve", "--no-cdn", "--port", port, "--data", tmp_path / folder)
            done = subprocess.run(command, capture_output=True, text=True, timeout=60)
            assert (done.returncode, done.stderr.count("\n")) == (2, 1) and cause in done.stderr


def test_the_schools_address_is_printed_with_a_qr_code(tmp_path):
    with Server(tmp_path, "--no-cdn", "--url", "maths.example") as server, closing(Client(server.port)) as client:
        client.request("/static/icon.svg")
        printed = server.stop()
    assert "On the school network: http://maths.example" in printed and "█" in printed


def test_the_likeliest_network_address_comes_first(monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "192.168.1.5", "eth1": "169.254.3.3"}
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in found.items()]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    assert addresses.network_addresses("0.0.0.0", 80) == ["http://192.168.1.5:80", "http://172.17.0.1:80"]
    assert addresses.network_addresses("localhost", 80) == []


def test_a_login_works_after_a_backup_while_serving_is_restored_elsewhere(tmp_path):
    with Server(tmp_path / "old") as server, closing(Client(server.port)) as client:
        client.request("/practice?fact=239")
        client.answer(sum="32-13=19")
        subprocess.run(trainer("backup", tmp_path / "copy.db", "--data", server.data), check=True)
    subprocess.run(trainer("restore", tmp_path / "copy.db", "--data", tmp_path / "new"), check=True)
    with Server(tmp_path / "new") as server, closing(Client(server.port, client.cookie)) as client:
        assert "32-13=19" in client.request("/progress")


def computers_reply(client, url):
    for _reload in range(1200):
        if "thinking" not in client.request(url):
            return client.html
        time.sleep(0.05)
    raise AssertionError("the computer never moved")


@pytest.mark.parametrize("kill", [False, True])
def test_a_game_survives_dead_workers_and_a_restart_and_workers_end_with_the_server(tmp_path, kill):
    with Server(tmp_path) as server, closing(Client(server.port)) as client:
        client.post("/play", level=5, side="r", guidance="none")
        url = client.form('<form id="tools"')[0]
        for worker in server.family()[1:]:
            if "trainer.jobs" in command_of(worker):
                worker.kill()
        assert "Blue plays" in computers_reply(client, url)
        client.post("/play", level=5, side="r", guidance="hints")
        url, workers = client.form('<form id="tools"')[0], server.family()[1:]
        server.stop(kill)
        _gone, left = psutil.wait_procs(workers, 2)
        assert workers and all(worker.status() == psutil.STATUS_ZOMBIE for worker in left if worker.is_running())
        client.close()
        server.start()
        assert "Blue plays" in computers_reply(client, url)


@posix
def test_ctrl_c_stops_a_server_that_was_started_with_it_ignored(tmp_path):
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        server = Server(tmp_path)
    finally:
        signal.signal(signal.SIGINT, usual)
    with server:
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 0
