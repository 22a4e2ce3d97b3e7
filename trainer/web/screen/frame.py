"""What surrounds every page: the menu, who is logged in, and the link to the other language."""

from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import quote

from flask import request, session
from markupsafe import Markup

from trainer.access.visitor import Visitor
from trainer.text.translation import LANGUAGES, Phrase, _, language
from trainer.web.drawing.cached import cached_part, cached_url_for


class Section(NamedTuple):
    """An entry of the menu."""

    name: Phrase
    url: str
    is_current: bool


@dataclass(frozen=True)
class Menu:
    home_url: str
    sections: list[Section]


# Each section's name, its first page, and the blueprints whose pages belong to it.
_LEARNERS_SECTIONS = (
    (_("Path"), "path.world_map", ("path", "lessons")),
    (_("Today"), "daily.resume", ("daily",)),
    (_("Practice"), "recall.choose_topic", ("recall", "practice", "quick")),
    (_("Play"), "lobby.lobby", ("lobby", "game", "review", "analysis", "invitation", "rush")),
    (_("Progress"), "progress.overview", ("progress",)),
)


def menu(for_teacher: bool, blueprint: str | None) -> Menu:
    """Return the menu, with the section of one blueprint marked."""
    if for_teacher:
        return _teachers_menu(blueprint)
    sections = [
        Section(name, cached_url_for(endpoint), blueprint in blueprints)
        for name, endpoint, blueprints in _LEARNERS_SECTIONS
    ]
    return Menu(cached_url_for("home.home"), sections)


def _teachers_menu(blueprint: str | None) -> Menu:
    front = cached_url_for("entrance.front")
    sections = [
        Section(_("My classes"), front, blueprint not in ("plans", "topic_sheets")),
        Section(_("Lesson plans"), cached_url_for("plans.contents"), blueprint == "plans"),
        Section(_("Topics"), cached_url_for("topic_sheets.contents"), blueprint == "topic_sheets"),
        Section(_("Pupils' side"), cached_url_for("home.home"), False),
    ]
    return Menu(front, sections)


_CLASS_SECTIONS = {
    "classes.show": _("This week"),
    "facts.show": _("Who knows what"),
    "needs.show": _("Who needs what"),
    "markbook.show": _("Markbook"),
    "facts.term": _("The term"),
    "reports.show": _("For parents"),
    "classes.settings": _("Settings"),
}


def class_sections(class_id: int) -> list[Section]:
    """Return the tabs of a class's pages, with this request's marked."""
    return [
        Section(name, cached_url_for(endpoint, class_id=class_id), request.endpoint == endpoint)
        for endpoint, name in _CLASS_SECTIONS.items()
    ]


def is_teachers_side() -> bool:
    """Whether this request is for a page under `/teach`, or for the progress of a job."""
    return request.path.startswith(("/teach", "/jobs"))


def front_page_url() -> str:
    """The front page of the side of the site that this request is on."""
    if is_teachers_side():
        return cached_url_for("entrance.front")
    return cached_url_for("home.home")


def this_address() -> str:
    """The address of this request, with its query."""
    return request.script_root + request.full_path.rstrip("?")


def header_menu() -> Markup:
    """Draw the menu for this request. It reads nothing from the database, so a page of trouble can have it too."""
    for_teacher = is_teachers_side() and bool(session.get("teacher"))
    return cached_part("parts/menu.html", for_teacher=for_teacher, blueprint=request.blueprint)


class LanguageLink(NamedTuple):
    code: str
    name: str
    short_name: str
    url: str


def other_language(page_url: str = "") -> LanguageLink:
    """Return the link that shows a page in the other language. By default that is this page, if it can be reloaded."""
    if not page_url:
        page_url = front_page_url()
        if request.method == "GET" or request.blueprint == "entrance":
            page_url = this_address()
    code = next(code for code in LANGUAGES if code != language.get())
    switch = cached_url_for("account.choose_language", code=code)
    name = LANGUAGES[code]
    return LanguageLink(code=code, name=name, short_name=name[:3], url=f"{switch}?next={quote(page_url)}")


def who_chip(visitor: Visitor, swapped: bool = False) -> Markup:
    """Draw the chip that says who is logged in. If `swapped`, htmx puts it in place of the page's own."""
    learner = visitor.learner
    if visitor.teacher_id:
        name: Phrase | str = _("Teacher")
        endpoint = "entrance.front"
    elif learner and visitor.by_tapped_name:
        name = learner.shown_name
        endpoint = "players.who"
    elif learner:
        name = learner.shown_name
        endpoint = "account.me"
    else:
        name = _("Log in")
        endpoint = "account.join"
    return cached_part(
        "parts/who.html",
        name=str(name),
        url=cached_url_for(endpoint),
        character=learner and learner.character,
        offers_to_switch=endpoint in ("account.me", "players.who"),
        today=visitor.today,
        swapped=swapped,
    )
