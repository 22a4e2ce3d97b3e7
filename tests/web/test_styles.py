"""Colours are named in theme.css and nowhere else, so that another look has one file to redefine."""

import re

import pytest

from trainer.paths import STATIC, TEMPLATES

SHEETS = sorted((STATIC / "css").glob("*.css"))
THEME = STATIC / "css" / "theme.css"
COLOUR = re.compile(r"#[0-9a-f]{3,8}\b|\b(?:rgba?|hsla?|hwb|(?:ok)?lab|(?:ok)?lch|color)\(", re.IGNORECASE)
DECLARATION = re.compile(r"([\w-]+):\s([^;{}]+);")
PAINTS = re.compile(r"(.*color|background|border(-(top|right|bottom|left))?|outline|fill|stroke|.*shadow|filter)")
# Any other word in a property that paints is taken for a colour's name, such as "white".
NOT_COLOURS = {"none", "inherit", "transparent", "currentColor", "solid", "dashed", "dotted"}
NOT_COLOURS |= {"at", "to", "top", "right", "bottom", "center", "no-repeat", "repeat-x", "local", "double"}


def declarations(sheet):
    """Each property of a sheet, with its value."""
    text = sheet.read_text(encoding="utf-8")
    return DECLARATION.findall(re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL))


def colours_in(name, value):
    colours = COLOUR.findall(value)
    if PAINTS.fullmatch(name):
        words = re.findall(r"(?<![\w#-])[a-zA-Z][a-zA-Z-]*(?![\w(-])", value)
        colours += [word for word in words if word not in NOT_COLOURS]
    return colours


@pytest.mark.parametrize("value", ["#fff", "1px solid white", "rgb(0 0 0)", "var(--tint, #0005)"])
def test_a_colour_is_noticed_however_it_is_written(value):
    assert colours_in("border", value)


def test_only_the_theme_holds_colours():
    for sheet in set(SHEETS) - {THEME}:
        for name, value in declarations(sheet):
            assert not colours_in(name, value), f"{sheet.name}: {name}: {value}"


def test_scripts_and_templates_hold_no_colours():
    """The characters are pictures, and keep their colours in any look."""
    for path in [*(STATIC / "js").glob("*.js"), *TEMPLATES.rglob("*.html")]:
        if TEMPLATES / "characters" not in path.parents:
            assert not COLOUR.search(path.read_text(encoding="utf-8")), path


def test_every_name_is_both_defined_and_used():
    defined = set()
    used = set()
    for sheet in SHEETS:
        for name, value in declarations(sheet):
            used.update(re.findall(r"var\((--[\w-]+)", value))
            if name.startswith("--"):
                defined.add(name)
    assert used == defined


def test_a_page_links_every_sheet_and_the_theme_first(app):
    linked = re.findall(r"/static/css/([\w-]+\.css)", app.test_client().get("/rules").text)
    assert linked[0] == THEME.name
    assert sorted(linked) == sorted(sheet.name for sheet in SHEETS)


def test_no_sheet_needs_more_than_safari_15_4():
    newer = re.compile(r"@container|container-type|\dcq[a-z]|color-mix\(|light-dark\(|subgrid|&|\((width|height) ?[<>]")
    for sheet in SHEETS:
        assert not newer.search(sheet.read_text(encoding="utf-8")), sheet.name
