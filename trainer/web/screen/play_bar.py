"""The bar at the top of the play screen."""

from dataclasses import dataclass

from markupsafe import Markup

from trainer.access.visitor import Visitor
from trainer.queries.learn.shop import stars_of
from trainer.web.drawing.cached import cached_part, cached_url_for
from trainer.web.screen.frame import LanguageLink, other_language, who_chip


@dataclass(frozen=True)
class PlayBar:
    # The classes that give rings and board the looks that the learner has bought.
    looks: str
    world: str
    leave: Markup
    who: Markup
    stars_and_switches: Markup
    language: LanguageLink


def play_bar(visitor: Visitor, page_url: str, leave_url: str = "", world: str = "") -> PlayBar:
    """Return the bar for the page at `page_url`. Leaving goes to the front page, unless `leave_url` is given."""
    looks = ""
    if learner := visitor.learner:
        looks = f"rings-{learner.ring_look} board-{learner.board_look}"
    return PlayBar(
        looks=looks,
        world=world,
        leave=cached_part("parts/leave.html", url=leave_url or cached_url_for("home.home")),
        who=who_chip(visitor),
        stars_and_switches=cached_part("parts/stars_and_switches.html", stars=stars_of(visitor)),
        language=other_language(page_url),
    )
