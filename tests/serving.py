"""The real server as a process on loopback, and a light client for it."""

import html
import http.client
import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from urllib.parse import urlencode

import psutil


def trainer(*arguments):
    return [sys.executable, "-m", "trainer", *map(str, arguments)]


def command_of(process):
    with suppress(psutil.NoSuchProcess):
        return " ".join(process.cmdline())
    return ""


class Server:
    def __init__(self, data, *flags, port=0, python=sys.executable):
        self.python = python
        self.data, self.flags, self.port = data, flags or ("--no-cdn", "--workers", 1), port
        self.start()

    def start(self):
        """Again on the same port, after a stop or a kill."""
        self._errors = tempfile.TemporaryFile("w+")  # noqa: SIM115
        command = trainer("serve", "--data", self.data, "--port", self.port, *self.flags)
        self.process = subprocess.Popen(
            [self.python, "-P", *command[1:]], stdout=subprocess.PIPE, stderr=self._errors, encoding="utf-8"
        )
        first = self.process.stdout.readline()
        assert first, self.stop()
        self.url = first.split()[-1]
        self.port = int(self.url.rpartition(":")[2])

    def family(self):
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children(recursive=True)]

    def workers(self):
        return [one for one in psutil.Process(self.process.pid).children() if "spawn_main" in command_of(one)]

    def megabytes(self):
        """Resident memory of the server and its workers, with shared pages counted in each."""
        total = 0
        for process in self.family():
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss
        return total / 1e6

    def stop(self, kill=False):
        """Everything that it printed after its address."""
        if self.process.stdout.closed:
            return ""
        self.process.kill() if kill else self.process.terminate()
        with self.process, self._errors:
            printed = self.process.stdout.read()
            self._errors.seek(0)
            return printed + self._errors.read()

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.stop()


def form_in(page, start='<form id="answer"'):
    """The address and the hidden fields of a form."""
    form = page[page.index(start) :].partition("</form>")[0]
    fields = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form))
    return html.unescape(re.search(r'action="([^"]*)"', form)[1]), fields


class Client:
    """One browser with htmx: it keeps its connection and its cookie, and notes how long each reply took."""

    def __init__(self, port, cookie=""):
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
        self.cookie, self.html, self.status, self.location, self.seconds = cookie, "", 0, None, []

    def request(self, url, fields=None, htmx=False):
        headers = {"Cookie": self.cookie, "Content-Type": "application/x-www-form-urlencoded"}
        if htmx:
            headers["HX-Request"] = "true"
        started = time.perf_counter()
        try:
            self.connection.request("POST" if fields else "GET", url, fields and urlencode(fields), headers)
            response = self.connection.getresponse()
            body = response.read().decode()
        except (OSError, http.client.HTTPException):
            self.connection.close()
            raise
        self.seconds.append(time.perf_counter() - started)
        self.url = url
        self.status, self.location = response.status, response.getheader("Location")
        assert self.status < 400, f"{self.status} from {url}"
        for cookie in response.headers.get_all("Set-Cookie", ()):
            if cookie.startswith("last_digit="):
                self.cookie = cookie.partition(";")[0]
        self.html = body or self.html
        return self.html

    def form(self, start='<form id="answer"'):
        return form_in(self.html, start)

    def answer(self, **typed):
        url, fields = self.form()
        return self.request(url, fields | typed, htmx=True)

    def go_on(self):
        return self.request(html.unescape(re.search(r'class="onward">.*?href="([^"]*)"', self.html, re.S)[1]))

    def post(self, url, **fields):
        token = re.search(r'name="csrf_token" value="([^"]+)"', self.request("/join"))[1]
        self.request(url, {"csrf_token": token, **fields})
        return self.request(self.location) if self.location else self.html

    def close(self):
        self.connection.close()
