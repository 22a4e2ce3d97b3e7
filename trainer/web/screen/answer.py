"""The fields and keys with which a question is answered. Each form has a template in `templates/forms/`."""

from typing import NamedTuple

from markupsafe import Markup

from trainer.arithmetic.facts import Fact
from trainer.engine.table import ALL_SIGNS
from trainer.learning.coaching import BACK_TO_BOARD, Coaching
from trainer.puzzles.kinds.recall import question_on
from trainer.text.translation import Phrase, _, language
from trainer.web.drawing.cached import cached_part

_SIGN_NAMES = {"+": _("plus"), "-": _("minus"), "*": _("times"), ":": _("divided by"), "^": _("to the power of")}
_SIGN_KEYS = {"en": "+−×÷^", "ru": "+−·:^"}


class SignKey(NamedTuple):
    key: str
    name: Phrase
    css_class: str


class AnswerFields(NamedTuple):
    """What a form shows. `pick` and `sum` are the text that stands in its fields."""

    form: str
    pick: str = ""
    sum: str = ""
    signs: str = ALL_SIGNS
    # The two rings' numbers and the target's digit, where a sum is asked for them.
    digits: tuple[int, int, int] | None = None
    # Each button's value and label.
    choices: tuple[tuple[str, str], ...] = ()
    for_beginner: bool = False
    asks_for_check: bool = False
    check_ticked: bool = False
    # The sum whose result is asked, and whether the form carries the move that it is for.
    fact: Fact | None = None
    keeps_pick: bool = False

    @classmethod
    def for_coach(cls, coaching: Coaching, may_go_back: bool) -> "AnswerFields":
        """Return the form that asks the coach's question. It may have a button that leads back to the board."""
        fields = cls("result", pick=coaching.pick, fact=coaching.asked, keeps_pick=bool(coaching.pick))
        if may_go_back:
            return fields._replace(choices=((BACK_TO_BOARD, str(_("To the board"))),))
        return fields

    @property
    def given(self) -> str:
        """The start of the equation, up to the field."""
        if self.fact is None:
            return ""
        if self.fact.is_power:
            return f"{self.fact.question} = …"
        return f"{self.fact.question} ="

    @property
    def given_in_words(self) -> Phrase | str:
        if self.fact is None:
            return ""
        return question_on(self.fact)

    @property
    def html(self) -> Markup:
        """The form's fields and keys, without the form around them."""
        return cached_part(f"forms/{self.form}.html", fields=self)

    @property
    def sample_sum(self) -> str:
        if self.signs == "+":
            return "□ + □ = □"
        return "… = …"

    @property
    def starts_with_the_move(self) -> bool:
        """Whether the move's field has the focus. A beginner picks her move on the board."""
        return not self.pick and not self.for_beginner

    @property
    def sign_keys(self) -> list[SignKey]:
        keys = []
        for (sign, name), key in zip(_SIGN_NAMES.items(), _SIGN_KEYS[language.get()], strict=True):
            if sign not in self.signs:
                continue
            css_class = "sign"
            if key in "·:":
                css_class = "sign dots"
            keys.append(SignKey(key, name, css_class))
        return keys
