"""What stars buy."""

from typing import NamedTuple

from trainer.text.translation import Phrase, _

STARS_FOR_A_WON_GAME = 3
STARS_FOR_A_PLAYED_GAME = 1


class Good(NamedTuple):
    """Something that stars buy. `shelf` is also the learner's column that says which of its goods is in use.

    The garden has no such column: all that is bought for it stands there.
    """

    shelf: str
    name: Phrase
    price: int


GARDEN = "garden"
SHELVES = {"character": _("Characters"), "ring_look": _("Rings"), "board_look": _("Boards"), GARDEN: _("For my garden")}
GOODS = {
    "hedgehog": Good("character", _("Pip the Hedgehog"), 3),
    "frog": Good("character", _("Hopper the Frog"), 6),
    "hare": Good("character", _("Dash the Hare"), 10),
    "fox": Good("character", _("Ginger the Fox"), 15),
    "cat": Good("character", _("Atlas the Cat"), 20),
    "bear": Good("character", _("Bruno the Bear"), 30),
    "owl": Good("character", _("Luna the Owl"), 45),
    "dragon": Good("character", _("Spark the Dragon"), 70),
    "beads": Good("ring_look", _("Beads"), 5),
    "lifebuoy": Good("ring_look", _("Lifebuoy"), 12),
    "golden": Good("ring_look", _("Golden heart"), 25),
    "glowing": Good("ring_look", _("Glow"), 50),
    "meadow": Good("board_look", _("Meadow"), 8),
    "ice": Good("board_look", _("Ice"), 15),
    "candy": Good("board_look", _("Candy"), 30),
    "sunset": Good("board_look", _("Sunset"), 60),
    # Two rounds a day earn about 6,000 stars in a school year, and so does all this cost.
    "fence": Good(GARDEN, _("Fence"), 20),
    "bench": Good(GARDEN, _("Bench"), 50),
    "kite": Good(GARDEN, _("Kite"), 100),
    "pond": Good(GARDEN, _("Pond"), 160),
    "beehive": Good(GARDEN, _("Beehive"), 240),
    "swing": Good(GARDEN, _("Swing"), 320),
    "tent": Good(GARDEN, _("Tent"), 420),
    "rainbow": Good(GARDEN, _("Rainbow"), 540),
    "cottage": Good(GARDEN, _("Cottage"), 680),
    "windmill": Good(GARDEN, _("Windmill"), 850),
    "balloon": Good(GARDEN, _("Balloon"), 1050),
    "castle": Good(GARDEN, _("Castle"), 1300),
}
