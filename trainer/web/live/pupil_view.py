"""What a pupil sees of a live activity: its question, or a page that waits."""

from dataclasses import dataclass

from trainer.access.visitor import Visitor
from trainer.engine.position import Side
from trainer.games.game_view import targets_in
from trainer.queries.live.class_game import game_so_far
from trainer.queries.live.questions import PupilsQuestion
from trainer.queries.live.rounds import TeamScore, scores_so_far
from trainer.queries.live.tournament import own_points
from trainer.school.activity import TEAM_NAMES, Activity, ActivityKind, Phase
from trainer.text.translation import Phrase, _, n_
from trainer.web.drawing.cached import cached_url_for
from trainer.web.helpers.wording import Countdown
from trainer.web.screen.cheer import Cheer
from trainer.web.screen.setting import Question, Setting

_KEPT = _("After the reveal: your answer is kept.")


@dataclass(frozen=True, kw_only=True)
class WaitingView:
    cheer: Cheer
    heading: Phrase
    title: Phrase | str = ""
    remark: Phrase | None = None
    points: int = 0
    teams: list[TeamScore] | None = None
    note: Phrase | None = None
    # Whether something is still to come, so that the page waits for it.
    waits: bool = False


def waiting_view(visitor: Visitor, activity: Activity | None = None, moved_on: bool = False) -> WaitingView:
    """Return the page before an activity, between a tournament's games, or after the end."""
    note = _("This page will move on by itself.")
    if activity is None:
        cheer = Cheer(visitor.character, is_glad=False)
        return WaitingView(cheer=cheer, heading=_("No lesson is on just now"), note=note)
    heading = _("You are in!")
    points = 0
    teams = None
    result = None
    if activity.kind is ActivityKind.TOURNAMENT:
        heading = _("Finding you an opponent…")
        points = own_points(visitor, activity)
    if activity.has_ended:
        heading = _("Well played, everyone!")
    if activity.kind is ActivityKind.CLASS_GAME:
        class_game = game_so_far(visitor, activity)
        result = class_game.result
        if class_game.game.winner is Side.BLUE:
            heading = _("The class wins!")
    if activity.kind is ActivityKind.ROUND and activity.has_ended:
        scores = scores_so_far(visitor, activity)
        points = scores.of_pupil(visitor.learner_id)
        teams = scores.teams
    if not result and not activity.has_ended:
        result = note
    return WaitingView(
        cheer=Cheer(visitor.character, with_confetti=activity.has_ended),
        heading=heading,
        title=activity.shown_title,
        remark=_remark(moved_on),
        points=points,
        teams=teams,
        note=result,
        waits=not activity.has_ended,
    )


def _remark(came_late: bool) -> Phrase | None:
    if came_late:
        return _KEPT
    return None


@dataclass(frozen=True, kw_only=True)
class QuestionView:
    setting: Setting
    remark: Phrase | None
    # Her team, and how many sums she has found.
    badges: list[Phrase]
    clock: Countdown | None
    points: int
    note: Phrase


def question_view(
    visitor: Visitor, activity: Activity, question: PupilsQuestion, team: int | None, moved_on: bool
) -> QuestionView:
    """Return what a live question adds to the puzzle's screen."""
    badges = []
    if activity.teams > 1 and team is not None:
        badges.append(TEAM_NAMES[team])
    if question.further:
        badges.append(n_("{n} sum found", "{n} sums found", len(question.further.found)))
    clock = None
    seconds_left = activity.seconds_left(visitor.now)
    if seconds_left is not None:
        clock = Countdown(seconds_left)
    points = 0
    if activity.kind is ActivityKind.ROUND and activity.phase is Phase.CLOSED:
        points = scores_so_far(visitor, activity).by_question.get(activity.number, {}).get(visitor.learner_id, 0)
    note = _("Wait for the others.")
    if question.is_closed:
        note = _("Look at the big screen.")
    return QuestionView(
        setting=_setting(visitor, activity, question),
        remark=_remark(question.came_late or moved_on),
        badges=badges,
        clock=clock,
        points=points,
        note=note,
    )


def _setting(visitor: Visitor, activity: Activity, question: PupilsQuestion) -> Setting:
    endpoint = "live.answer"
    if question.further:
        endpoint = "live.further_sum"
    is_class_game = activity.kind is ActivityKind.CLASS_GAME
    targets = None
    words = None
    if is_class_game:
        targets = targets_in(question.view.progress.puzzle.position)
        if last_turn := game_so_far(visitor, activity).told:
            words = Question(question.view.prompt.question, last_turn.message)
    return Setting(
        title=activity.shown_title,
        url=cached_url_for(endpoint, activity_id=activity.id, number=activity.number),
        page_url=cached_url_for("live.show"),
        question=words,
        names_squares=is_class_game,
        is_closed=question.is_closed,
        is_live=True,
        targets=targets,
    )
