"""Finds every translatable message. `python -m tests.catalogue` brings `trainer/locale/ru.po` into line with them."""

import ast
import io
import tomllib
from pathlib import Path

from babel.messages import Catalog, pofile
from babel.messages.extract import extract_from_file
from jinja2.ext import babel_extract

from trainer.arithmetic.topics import topics
from trainer.paths import CATALOGUES, PUZZLES, TEMPLATES
from trainer.school import lesson_plans

RUSSIAN = CATALOGUES / "ru.po"
KEYWORDS = {"_": None, "n_": (1, 2)}
LESSON_FIELDS = ("title", "idea", "say", "ask", "hint")
PATH_FIELDS = ("title", "about", "say", "hint")
# Written out, because Babel's own header holds dates, names and its version.
HEADER = r"""# After changing an English message, run: python -m tests.catalogue
msgid ""
msgstr ""
"Language: ru\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=utf-8\n"
"Content-Transfer-Encoding: 8bit\n"
"Plural-Forms: nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\n"

"""


def _python_calls(source, keywords, comment_tags, options):
    """A Babel extraction method. Babel's own reads tokens, and can lose calls nested in calls or in f-strings."""
    calls = (node for node in ast.walk(ast.parse(source.read(), source.name)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda node: (node.lineno, node.col_offset)):
        if isinstance(call.func, ast.Name) and call.func.id in keywords:
            texts = tuple(argument.value if isinstance(argument, ast.Constant) else None for argument in call.args)
            yield call.lineno, call.func.id, texts, []


def messages_in(path: Path):
    """Each message of a module or a template: its text, or its singular and plural."""
    method = _python_calls if path.suffix == ".py" else babel_extract
    # Left silent, Jinja finds no messages in a template that it cannot parse.
    return [found[1] for found in extract_from_file(method, path, KEYWORDS, options={"silent": "false"})]


def templates():
    return sorted(TEMPLATES.rglob("*.html"))


def messages():
    """Every message, once each, in the order of the files."""
    found = [one for path in (*sorted(CATALOGUES.parent.rglob("*.py")), *templates()) for one in messages_in(path)]
    for lesson in tomllib.loads((PUZZLES / "lessons.toml").read_text(encoding="utf-8"))["lesson"]:
        found += [part[name] for part in (lesson, *lesson["step"]) for name in LESSON_FIELDS if name in part]
    for world in tomllib.loads((PUZZLES / "path.toml").read_text(encoding="utf-8"))["world"]:
        found += [part[name] for part in (world, *world["steps"]) for name in PATH_FIELDS if name in part]
    for plan in tomllib.loads((PUZZLES / "lesson-plans.toml").read_text(encoding="utf-8"))["plan"]:
        parts = (plan, *plan["stages"], *plan["slides"])
        found += [part[name] for part in parts for name in lesson_plans.WORDS if name in part]
    found += [topic.words for topic in topics().values()]
    return list(dict.fromkeys(found))


def forms(text):
    """A message's id or translation as a tuple, whether or not it has plural forms."""
    return (text,) if isinstance(text, str) else tuple(text)


def read(path: Path = RUSSIAN):
    with path.open("rb") as source:
        return pofile.read_po(source, abort_invalid=True)


def rewrite(path: Path = RUSSIAN):
    """Adds missing messages, drops unused ones, and returns those that still need translating."""
    old, new = read(path), Catalog("ru")
    for english in messages():
        kept = old.get(english)
        if kept and forms(kept.id) == forms(english):
            new.add(english, kept.string, flags=kept.flags & {"fuzzy"}, user_comments=kept.user_comments)
        else:
            new.add(english, "" if isinstance(english, str) else ("",) * new.num_plurals)
    for message in new:
        message.flags &= {"fuzzy"}
    body = io.BytesIO()
    pofile.write_po(body, new, width=0, no_location=True, omit_header=True)
    path.write_bytes(HEADER.encode() + body.getvalue().rstrip() + b"\n")
    return [message.id for message in new if message.id and (message.fuzzy or not all(forms(message.string)))]


if __name__ == "__main__":
    for untranslated in rewrite():
        print(" | ".join(forms(untranslated)))
