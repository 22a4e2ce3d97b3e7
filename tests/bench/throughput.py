"""200 simulated pupils answer as fast as they can, here and in a release: `python -m tests.bench.throughput [COMMIT]`.

Each answers as htmx would, rightly three times in four, and then opens the next puzzle. The two servers take turns,
so that a change in the machine's speed falls on both. The clients share the machine with them.
"""

import asyncio
import html
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median
from urllib.parse import urlencode

from tests.bench.measuring import LightClient, check_out_release, in_millis
from tests.serving import Server
from tests.solving import right_answer

RELEASE, PUPILS, SECONDS, ROUNDS = "27fac25", 200, 6, 3
CASES = {"one set for all": "/homework/1", "own variants": "/homework/2", "adaptive practice": "/practice"}
# Run by the release, so that both servers start from the same data.
SET_UP = """
import sys
from tests.people import Teacher
from trainer.web import create_app
teacher = Teacher(create_app(sys.argv[1], cdn=False))
group = teacher.new_class(names="Simulated Pupil\\n" * int(sys.argv[2]))
for variants in ("no", "yes"):
    teacher.give(group, ["justify", "why-not", "find-moves", "land"], 50, variants=variants)
print(*teacher.codes(group))
"""


def install(commit, folder):
    """Returns the Python of a checkout of that commit."""
    folder.mkdir()
    check_out_release(folder, commit)
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    python = folder / "venv" / "bin" / "python"
    wanted = ["-q", "-c", "constraints.txt", "-e", ".", "beautifulsoup4"]
    subprocess.run([python, "-m", "pip", "install", *wanted], cwd=folder, capture_output=True, check=True)
    return python


async def log_in(port, code):
    async with LightClient(port) as client:
        token = re.search(r'name="csrf_token" value="([^"]+)"', await client.request("/join"))[1]
        await client.request("/join", urlencode({"csrf_token": token, "code": code}))
        await client.request("/")
        return client.cookies


async def answer_until(port, cookies, url, rng, end, seconds):
    answers, page = 0, ""
    async with LightClient(port, cookies, seconds) as client:
        while time.monotonic() < end:
            if '<form id="answer"' not in page:
                page = await client.request(url)
            form = page[page.index('<form id="answer"') :].partition("</form>")[0]
            fields = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form)) | right_answer(page)
            if "sum" in fields and rng.random() < 0.25:
                fields["sum"] = f"1+1={rng.randrange(3, 99)}"
            action = html.unescape(re.search(r'action="([^"]*)"', form)[1])
            page = await client.request(action, urlencode(fields), htmx=True)
            assert 'class="feedback' in page
            answers += 1
    return answers


async def answers_a_second(port, logins, url, seconds):
    started = time.monotonic()
    pupils = (answer_until(port, one, url, Random(n), started + SECONDS, seconds) for n, one in enumerate(logins))
    return sum(await asyncio.gather(*pupils)) / (time.monotonic() - started)


def main(commit):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        python = install(commit, folder / "release")
        command = [python, "-c", SET_UP, folder / "old", str(PUPILS)]
        codes = subprocess.run(
            command, cwd=folder / "release", capture_output=True, text=True, check=True
        ).stdout.split()
        shutil.copytree(folder / "old", folder / "new")
        with Server(folder / "old", "--no-cdn", python=python) as old, Server(folder / "new", "--no-cdn") as new:
            logins = {server: [asyncio.run(log_in(server.port, code)) for code in codes] for server in (old, new)}
            for case, url in CASES.items():
                rates, seconds = {old: [], new: []}, {old: [], new: []}
                for server in (old, new) * ROUNDS:
                    rates[server].append(
                        asyncio.run(answers_a_second(server.port, logins[server], url, seconds[server]))
                    )
                ratio = median(ours / theirs for ours, theirs in zip(rates[new], rates[old], strict=True))
                print(
                    f"{case}: {median(rates[new]):.0f} answers a second against {median(rates[old]):.0f}: {ratio:.2f}"
                )
                print(f"  replies here: {in_millis(seconds[new])}")
            print(f"target: at least 2 times. All processes here: {new.megabytes():.0f} MB")


if __name__ == "__main__":
    main(sys.argv[1] if sys.argv[1:] else RELEASE)
