"""A page as a test reads it: its text, its links, and what its forms would send."""

from functools import cached_property
from typing import NamedTuple

from bs4 import BeautifulSoup
from selectolax.lexbor import LexborHTMLParser


class Form(NamedTuple):
    url: str
    fields: dict


class Page:
    def __init__(self, response):
        self.response = response
        self.status = response.status_code
        self.url = response.request.full_path.rstrip("?")
        self.html = response.get_data().decode(errors="replace")

    @cached_property
    def soup(self):
        """The whole tree, for what the methods below cannot ask. They use a parser that is many times as fast."""
        return BeautifulSoup(self.html, "html.parser")

    @cached_property
    def _tree(self):
        return LexborHTMLParser(self.html)

    def _select(self, selector):
        # Without :is(), an element comes once for each part of the selector that it matches.
        return self._tree.css(f":is({selector})")

    def has(self, selector):
        return self._tree.css_first(selector) is not None

    def count(self, selector):
        return len(self._select(selector))

    def texts(self, selector):
        """The words of each element that matches, with single spaces between them."""
        return [_single_spaced(element.text(separator=" ")) for element in self._select(selector)]

    def text(self, selector="main"):
        return _single_spaced(" ".join(self.texts(selector)))

    def attributes(self, selector, name):
        """The value of one attribute on each element that matches."""
        return [element.attributes[name] for element in self._select(selector)]

    def links(self, selector):
        return self.attributes(selector, "href")

    def forms(self, selector="main form"):
        """Each form's address, and what it would send as it stands."""
        return [self._read_form(form) for form in self._select(selector)]

    def form(self, selector="main form"):
        """The first of `forms`, which must be there."""
        form = self._tree.css_first(selector)
        assert form is not None, f"no {selector} in: {self.text()}"
        return self._read_form(form)

    def _read_form(self, form):
        fields = {}
        for control in form.css(":is(input, select, textarea)[name]"):
            if _is_sent(control):
                fields.setdefault(control.attributes["name"], []).append(_value_of(control))
        return Form(form.attributes.get("action") or self.url, fields)


def _single_spaced(text):
    return " ".join(text.split())


def _is_sent(control):
    kind = control.attributes.get("type")
    if kind in ("radio", "checkbox"):
        return "checked" in control.attributes
    return kind != "file"


def _value_of(control):
    if control.tag == "textarea":
        return control.text()
    if control.tag == "select":
        control = control.css_first("[selected]") or control.css_first("option")
    if control is None:
        return ""
    return control.attributes.get("value") or ""
