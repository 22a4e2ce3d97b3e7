"""Imports follow the layers of docs/architecture.md."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
ABOUT_LAYERS, _heading, _rest = (ROOT / "docs" / "architecture.md").read_text("utf-8").partition("## Features")
LAYERS = re.findall(r"^\| `(\w+)` \|", ABOUT_LAYERS, re.MULTILINE)
MODULES = sorted(path for path in (ROOT / "trainer").rglob("*.py") if path.parent.name != "trainer")
# Views pass these on, and call nothing in the store.
STORE_TYPES_FOR_WEB = ("trainer.store.folder.DataFolder", "trainer.store.jobs.Job", "trainer.store.jobs.JobKind")


def layer_of(path):
    return path.relative_to(ROOT / "trainer").parts[0]


def imports(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{'.' * node.level}{node.module}.{alias.name}" for alias in node.names)


def breaches(layer, source):
    found = []
    for name in imports(source):
        top, second = [*name.split("."), ""][:2]
        if top == "trainer" and second != "paths":
            allowed = second in LAYERS[: LAYERS.index(layer) + 1] and (
                (layer, second) != ("web", "store") or name in STORE_TYPES_FOR_WEB
            )
        elif top in ("flask", "flask_wtf", "wtforms", "jinja2"):
            allowed = layer in ("web", "server")
        else:
            allowed = top and (top != "sqlite_utils" or layer == "store")
        found += [] if allowed else [name]
    return found


def test_the_manual_lists_every_layer():
    assert sorted(LAYERS) == sorted({layer_of(path) for path in MODULES})


def test_imports_point_up_the_list():
    found = {str(path): breaches(layer_of(path), path.read_text("utf-8")) for path in MODULES}
    assert {path: names for path, names in found.items() if names} == {}


@pytest.mark.parametrize(
    ("layer", "line"),
    [
        ("engine", "from trainer.sums import judge"),
        ("actions", "import flask"),
        ("web", "from trainer.store import works"),
        ("queries", "def late():\n    from trainer import actions"),
        ("games", "from ..store import games"),
    ],
)
def test_a_breach_is_noticed(layer, line):
    assert breaches(layer, line)


def test_only_the_store_holds_sql():
    sql = re.compile(r"\b(SELECT .* FROM|INSERT INTO|UPDATE \w+ SET|DELETE FROM)\b|\bdb\.(run|add|change|all|value)\(")
    assert [path for path in MODULES if layer_of(path) != "store" and sql.search(path.read_text("utf-8"))] == []


def test_no_template_spells_out_an_address():
    templates = (ROOT / "templates").rglob("*.html")
    assert [
        path for path in templates if re.search(r"""(href|src|action|hx-\w+)=["']/""", path.read_text("utf-8"))
    ] == []


def test_views_do_not_reach_through_the_visitor():
    views = [path for path in MODULES if layer_of(path) == "web"]
    assert [path for path in views if re.search(r"visitor\.(db|folder)\b", path.read_text("utf-8"))] == []
