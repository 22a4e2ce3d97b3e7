"""The teacher's buttons, which are the same on the projector and on her own device."""

from dataclasses import dataclass

from trainer.queries.live.class_game import ClassGame
from trainer.queries.live.rounds import RoundGrid
from trainer.school.activity import Activity, Phase
from trainer.text.translation import Phrase, _

_MOST_TIED_MOVES = 6


@dataclass(frozen=True)
class Controls:
    """Which buttons an activity has besides “End”. A tournament has none."""

    # Only a round has “Reveal”. It stays in the page, hidden, while no question is open.
    has_reveal: bool = False
    reveal_is_due: bool = False
    # The words on the button that goes on, if there is one.
    next_label: Phrase | None = None
    next_is_disabled: bool = False
    # The moves among which the teacher must choose after a tied vote.
    tied_moves: tuple[str, ...] = ()
    offers_practice: bool = False


def round_controls(activity: Activity, grid: RoundGrid) -> Controls:
    """The buttons that step through a round, and after it give practice."""
    if activity.has_ended:
        return Controls(offers_practice=bool(grid.gone_wrong().puzzles))
    return Controls(
        has_reveal=True,
        reveal_is_due=activity.phase is Phase.OPEN,
        next_label=_next_in_round(activity, grid),
    )


def _next_in_round(activity: Activity, grid: RoundGrid) -> Phrase:
    if activity.phase is Phase.GATHERING:
        return _("First puzzle")
    if activity.number == grid.total:
        return _("Finish")
    if activity.phase is Phase.OPEN:
        return _("Skip")
    return _("Next puzzle")


def class_game_controls(activity: Activity, so_far: ClassGame) -> Controls:
    """The buttons that play the class's move. There are none while the computer thinks."""
    if activity.phase is Phase.GATHERING:
        return Controls(next_label=_("Start the game"))
    if activity.phase is not Phase.OPEN:
        return Controls()
    favourites = so_far.favourites
    if len(favourites) > 1:
        return Controls(tied_moves=tuple(str(turn.move) for turn in favourites[:_MOST_TIED_MOVES]))
    return Controls(next_label=_("Play the favourite"), next_is_disabled=not favourites)
