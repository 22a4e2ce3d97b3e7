"""Work that would come out the same in every test is done once."""

import os

import pytest
from flask import Flask
from jinja2 import BytecodeCache
from werkzeug.routing import Rule
from werkzeug.security import generate_password_hash


class CompiledTemplates(BytecodeCache):
    def __init__(self):
        self._code = {}

    def load_bytecode(self, bucket):
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self._code[bucket.key, bucket.checksum] = bucket.code


def _once_for_each_route(compile_builder):
    """Werkzeug compiles two functions for each route, which is most of what making an app costs."""
    builders = {}

    def compile_once(rule, append_unknown=True):
        key = (rule.rule, repr(rule.defaults), append_unknown)
        if key not in builders:
            builders[key] = compile_builder(rule, append_unknown)
        return builders[key]

    return compile_once


@pytest.fixture(scope="session", autouse=True)
def cheap_apps():
    """Apps in this process share compiled templates and routes, and hash passwords weakly. Servers do neither."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Flask, "jinja_options", {"bytecode_cache": CompiledTemplates()})
        patch.setattr(Rule, "_compile_builder", _once_for_each_route(Rule._compile_builder))
        # Its defaults are the method and the length of the salt.
        patch.setattr(generate_password_hash, "__defaults__", ("pbkdf2:sha256:1", 16))
        yield


@pytest.fixture(scope="session")
def shared_path(tmp_path_factory):
    """A folder that all the processes of this run share."""
    own_folder = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        return own_folder.parent
    return own_folder
