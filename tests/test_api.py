"""The public Python API is as the manual says."""

import doctest
import inspect
import re
from contextlib import closing
from pathlib import Path

import pytest

import trainer
from trainer.web import create_app
from trainer.web.site import site_of

DOCS = Path(__file__).parent.parent / "docs"
MANUAL = (DOCS / "commands.md").read_text(encoding="utf-8")


def test_the_examples_run():
    source = "\n".join(re.findall(r"^```pycon\n(.*?)^```", MANUAL, re.MULTILINE | re.DOTALL))
    examples = doctest.DocTestParser().get_doctest(source, {}, "commands.md", None, 0)
    results = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(examples)
    assert (results.failed, results.attempted) == (0, MANUAL.count("\n>>> "))
    assert results.attempted


@pytest.mark.parametrize("name", trainer.__all__)
def test_a_public_name_is_documented(name):
    assert re.search(rf"^\| `{name}\b", MANUAL, re.MULTILINE)
    assert getattr(trainer, name)


@pytest.mark.parametrize("value", [*trainer.Status, *trainer.SquareVerdict, *trainer.SumVerdict])
def test_a_verdict_is_explained(value):
    assert f"`{value}`" in (DOCS / "rules.md").read_text(encoding="utf-8")


def test_the_site_is_made_as_documented(tmp_path):
    signature = inspect.signature(create_app)
    bare = [parameter.replace(annotation=parameter.empty) for parameter in signature.parameters.values()]
    assert f"`trainer.web.create_app{inspect.Signature(bare)}`" in MANUAL
    app = create_app(tmp_path, cdn=False)
    with closing(site_of(app)):
        assert app.test_client().get("/").status_code == 200
