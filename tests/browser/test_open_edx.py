"""Launch, deep linking, the class list and marks, against Open edX's own platform code. `.ci/run` installs it."""

import json
import os
import subprocess
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.serving import trainer
from tests.solving import right_answer
from trainer.learning.path import path_steps

PYTHON = os.environ.get("OPEN_EDX_PYTHON")
pytestmark = pytest.mark.skipif(not PYTHON, reason="OPEN_EDX_PYTHON is not set: see docs/lti.md")


@pytest.fixture
def open_edx(server, tmp_path):
    # Under another host name, the site's frame is a third party's, and gets no cookies.
    site = server.url.replace("127.0.0.1", "localhost")
    command = [PYTHON, Path(__file__).parents[1] / "web" / "lti" / "open_edx.py", tmp_path, site]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as platform:
        try:
            registration = json.loads(platform.stdout.readline())
            flags = [f"--{name}={value}" for name, value in registration.items()]
            subprocess.run(trainer("lti", "add", "--data", server.data, *flags), check=True, capture_output=True)
            yield registration["issuer"]
        finally:
            platform.terminate()


def open_from_frame(page):
    with page.context.expect_page() as opened:
        page.frame_locator("iframe").get_by_role("link", name="Open the game").click()
    return opened.value


def test_from_a_teachers_first_launch_to_a_mark(visit, open_edx):
    course = visit(f"{open_edx}/as/teacher")
    teacher = open_from_frame(course)
    expect(teacher.locator(".class-list li")).to_have_count(120)
    expect(teacher.locator(".class-list li").last).to_contain_text("Pupil 120")

    course.goto(f"{open_edx}/as/teacher?choose")
    chooser = course.frame_locator("iframe")
    # The list offers whole worlds. The form still takes a single step, which one answer finishes.
    first_step = f"path-{path_steps()[0].key}"
    chooser.locator("#task").evaluate("(list, value) => list.add(new Option(value, value))", first_step)
    chooser.locator("#task").select_option(first_step)
    chooser.get_by_role("button", name="Give it and link it").press("Enter")
    expect(chooser.locator("body")).to_contain_text("successfully saved", timeout=30_000)

    child = open_from_frame(visit(f"{open_edx}/as/pupil-117"))
    child.wait_for_url("**/path/1*")
    answer = right_answer(child.content())
    child.locator("#answer").evaluate(
        "(form, answer) => { for (const name in answer) form[name].value = answer[name]; form.requestSubmit(); }",
        answer,
    )
    deadline = time.monotonic() + 30
    while not (marks := course.request.get(f"{open_edx}/gradebook").json()) and time.monotonic() < deadline:
        time.sleep(0.2)
    assert marks == {"pupil-117": 1.0}
