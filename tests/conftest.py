"""Work that would come out the same in every test is done once."""

import os

import pytest
from flask import Flask
from jinja2 import BytecodeCache, StrictUndefined

from trainer.actions.accounts import teachers
from trainer.jobs import mining

pytest.register_assert_rewrite("tests.web.any_order", "tests.people")


class CompiledTemplates(BytecodeCache):
    def __init__(self):
        self._code = {}

    def load_bytecode(self, bucket):
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self._code[bucket.key, bucket.checksum] = bucket.code


class Unprintable(StrictUndefined):
    """A name that no view gave. A template may ask whether it is there, but showing it is an error and not a blank."""

    def __bool__(self):
        return False


@pytest.fixture(scope="session", autouse=True)
def cheap_apps():
    """Apps in this process share compiled templates, hash passwords weakly and mine little. Servers do none of it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Flask, "jinja_options", {"bytecode_cache": CompiledTemplates(), "undefined": Unprintable})
        patch.setattr(teachers, "HASH_METHOD", "pbkdf2:sha256:1")
        patch.setattr(mining, "_MORE_A_PRESS", {"mate-2": 2})
        yield


@pytest.fixture(scope="session")
def shared_path(tmp_path_factory):
    """A folder that all the processes of this run share."""
    own_folder = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        return own_folder.parent
    return own_folder


_SLOW_FILES = ("browser/", "server/", "cli/test_limits", "store/test_releases", "web/test_odd_input", "web/test_any")


def pytest_collection_modifyitems(items):
    for test in items:
        uses_whole_school = "school" in getattr(test, "fixturenames", ())
        if uses_whole_school or test.nodeid.removeprefix("tests/").startswith(_SLOW_FILES):
            test.add_marker(pytest.mark.slow)
