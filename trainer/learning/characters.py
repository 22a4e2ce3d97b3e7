"""What the characters say, and the names that guests are given."""

from trainer.text.translation import Phrase, _

GREETINGS = {
    "snail": _("No hurry. I never am in one."),
    "mouse": _("I am small, but I can count to a hundred!"),
    "hedgehog": _("Hello! Shall we catch some stars?"),
    "frog": _("Hop, hop! It is what I do best."),
    "penguin": _("Careful, it is slippery here!"),
    "hare": _("Try to keep up with me!"),
    "cat": _("I know every square by its name."),
    "fox": _("I have a trick or two. Do you?"),
    "bear": _("Nobody gets past me. Well, hardly anybody."),
    "wolf": _("My rings hunt in pairs."),
    "owl": _("Think first, and then hop."),
    "dragon": _("So you have come at last!"),
}
WHEN_BEATEN = _("Well played! I did not see that coming.")
WHEN_WINNING = _("That was fun. Shall we play again?")

_TEMPERS = (
    *(_("Brave"), _("Merry"), _("Nimble"), _("Clever"), _("Gentle"), _("Sunny")),
    *(_("Fluffy"), _("Curious"), _("Lucky"), _("Mighty"), _("Dreamy")),
)
_ANIMALS = (
    *(_("Beaver"), _("Badger"), _("Dolphin"), _("Raccoon"), _("Tiger"), _("Falcon"), _("Walrus")),
    *(_("Hamster"), _("Giraffe"), _("Leopard"), _("Toucan"), _("Lemur"), _("Elk")),
)


def guest_name(learner_id: int) -> Phrase:
    """Give a guest a name. The two lists' lengths share no factor, so 143 guests in a row all differ."""
    words = {"temper": _TEMPERS[learner_id % len(_TEMPERS)], "animal": _ANIMALS[learner_id % len(_ANIMALS)]}
    return Phrase("{temper} {animal}", words)
