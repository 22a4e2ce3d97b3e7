import re
from html.parser import HTMLParser
from string import Formatter

import pytest
from jinja2 import Environment, TemplateSyntaxError, nodes

from tests import catalogue
from tests.catalogue import forms
from trainer.text.translation import _, n_, speaking


@pytest.fixture(scope="module")
def used():
    return catalogue.messages()


@pytest.fixture(scope="module")
def russian():
    return [message for message in catalogue.read() if message.id]


def gaps(text):
    return {(name, spec, conversion) for _text, name, spec, conversion in Formatter().parse(text) if name is not None}


def test_no_message_is_missing(used, russian):
    assert set(used) - {message.id for message in russian} == set(), "run: python -m tests.catalogue"


def test_no_message_is_unused(used, russian):
    assert {message.id for message in russian} - set(used) == set(), "run: python -m tests.catalogue"
    assert not catalogue.read().obsolete


def test_no_translation_is_empty_or_fuzzy(russian):
    assert [one.id for one in russian if one.fuzzy or not all(form.strip() for form in forms(one.string))] == []


def test_gaps_are_the_same_in_both_languages(russian):
    differing = [
        text for one in russian for text in (*forms(one.id), *forms(one.string)) if gaps(text) != gaps(forms(one.id)[0])
    ]
    assert differing == []


def test_no_sentence_has_the_translation_of_a_much_shorter_or_longer_one(russian):
    lengths = {one.id: (len(forms(one.id)[0]), len(forms(one.string)[0])) for one in russian if one.id}
    sentences = {message: pair for message, pair in lengths.items() if max(pair) > 50}
    assert [message for message, pair in sentences.items() if max(pair) > 2.5 * min(pair)] == []


def test_russian_uses_its_own_signs_and_quotes(russian):
    assert [text for one in russian for text in forms(one.string) if re.search('[×÷“”"]', text)] == []
    with speaking("ru"):
        assert str(_("{a} × {b}", a=3, b=7)) == "3 · 7"
        assert str(_("{a} ÷ {b}", a=12, b=2)) == "12 : 2"


@pytest.mark.parametrize(
    ("n", "form", "word"), [(1, 0, "ход"), (2, 1, "хода"), (5, 2, "ходов"), (11, 2, "ходов"), (21, 0, "ход")]
)
def test_plurals_take_the_right_form(russian, n, form, word):
    with speaking("ru"):
        assert str(n_("{n} move", "{n} moves", n)) == f"{n} {word}"
        for message in (one for one in russian if one.pluralizable):
            assert len(message.string) == 3
            assert len(set(message.string)) > 1, message.id
            values = {name: "x" for name, *_rest in gaps(message.id[0]) if name != "n"}
            assert str(n_(*message.id, n, **values)) == message.string[form].format(n=n, **values)


def test_words_in_tight_places_are_short():
    with speaking("ru"):
        assert sum(len(str(_(word))) for word in ("Path", "Today", "Practice", "Play", "Progress")) <= 35
        assert max(len(str(_(word))) for word in ("Check", "from-to")) <= 8


class _Visible(HTMLParser):
    """Collects what a reader sees or hears. Commands, in <code>, are the same in every language."""

    def __init__(self):
        super().__init__()
        self.texts, self.hidden = [], 0

    def handle_starttag(self, tag, attrs):
        self.hidden += tag in ("code", "script", "style")
        self.texts += [
            value for name, value in attrs if value and name in ("aria-label", "placeholder", "title", "alt")
        ]

    def handle_endtag(self, tag):
        self.hidden -= tag in ("code", "script", "style")

    def handle_data(self, data):
        if not self.hidden:
            self.texts.append(data)


def bare_words(template):
    """Latin words in a template's own text, outside its expressions. A path such as /join is no word."""
    page = _Visible()
    page.feed(" ".join(piece.data for piece in Environment().parse(template).find_all(nodes.TemplateData)))
    page.close()
    return re.findall(r"(?<![/\w])[A-Za-z]{2,}", " ".join(page.texts))


def test_templates_hold_no_untranslated_words():
    found = {str(path): bare_words(path.read_text(encoding="utf-8")) for path in catalogue.templates()}
    assert {path: words for path, words in found.items() if words} == {}


def test_untranslated_words_are_noticed():
    template = """<a class="big" title="Go {{ _('on') }}"{% if x %} aria-label="Up"{% endif %}>Home f2</a>
        {# a note #}<input placeholder="Name"><code>trainer serve</code> {{ _("Fine") }} {{ address }}/join"""
    assert bare_words(template) == ["Go", "Up", "Home", "Name"]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("page.html", """{{ _("a {x}", x=_("b")) }} {{ f(k=n_("c", "cs", 2, y=_('d')), **{"z": _(name)}) }}"""),
        ("module.py", """_("a {x}", x=_("b")); f(k=n_("c", "cs", 2, y=f"{_('d')}"), z=_(name))"""),
    ],
)
def test_nested_calls_are_extracted(tmp_path, name, source):
    (tmp_path / name).write_text(source)
    assert set(catalogue.messages_in(tmp_path / name)) == {"a {x}", "b", ("c", "cs"), "d"}


def test_a_broken_template_is_an_error(tmp_path):
    (tmp_path / "page.html").write_text('{% if %}{{ _("a") }}')
    with pytest.raises(TemplateSyntaxError):
        catalogue.messages_in(tmp_path / "page.html")


def test_rewriting_adds_drops_and_keeps(tmp_path, monkeypatch):
    monkeypatch.setattr(catalogue, "messages", lambda: ["Blue", "New", ("{n} cat", "{n} cats")])
    path = tmp_path / "ru.po"
    path.write_text(catalogue.HEADER + 'msgid "Old"\nmsgstr "Старое"\n\nmsgid "Blue"\nmsgstr "Синие"\n', "utf-8")
    assert catalogue.rewrite(path) == ["New", ("{n} cat", "{n} cats")]
    assert [one.string for one in catalogue.read(path) if one.id] == ["Синие", "", ("", "", "")]
