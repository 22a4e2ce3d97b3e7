"""The class against the computer: the game, and the votes for its next move."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from trainer.access.ownership import or_404
from trainer.access.visitor import Visitor
from trainer.engine.position import Move, Position
from trainer.games.game import Game, Turn, result
from trainer.puzzles.feedback import Drawing, Feedback, PathStyle
from trainer.puzzles.grading.move_step import grade_move
from trainer.puzzles.kind import Result
from trainer.queries.live.questions import asked_question
from trainer.school.activity import Activity, Phase
from trainer.store.connection import Db
from trainer.store.live import activities, class_answers
from trainer.text.translation import Phrase

_MOST_ARROWS = 8


class Proposal(NamedTuple):
    """A move that pupils have voted for. Its turn has the sum of the first who proposed it."""

    turn: Turn
    votes: int


@dataclass(frozen=True)
class ClassGame:
    """The game so far, and what the class proposes to play next."""

    game: Game
    # Most votes first.
    proposals: list[Proposal]

    @property
    def favourites(self) -> list[Turn]:
        """The turns with the most votes."""
        return [proposal.turn for proposal in self.proposals if proposal.votes == self.proposals[0].votes]

    @property
    def result(self) -> Phrase | None:
        """How the game ended, in words. None while it goes on."""
        if not self.game.ending:
            return None
        return result(self.game.ending, self.game.winner)

    @property
    def told(self) -> Feedback | None:
        """The last turn, in words and as a drawing. None before the first."""
        if not self.game.turns:
            return None
        return self.game.told(len(self.game.turns) - 1)

    @property
    def drawing(self) -> Drawing:
        """The board with the votes on it, or until there are any, with the last turn."""
        if self.proposals:
            return self._drawing_of_votes()
        last_turn = self.told
        if last_turn and last_turn.drawing:
            return last_turn.drawing
        return Drawing.of(self.game.position)

    def _drawing_of_votes(self) -> Drawing:
        arrows = []
        votes_by_square = Counter[str]()
        for turn, votes in self.proposals[:_MOST_ARROWS]:
            style: PathStyle = "free"
            if turn in self.favourites:
                style = "better"
            arrows.append((turn.move.ring, turn.move.target, style))
            votes_by_square[turn.move.target] += votes
        return Drawing.of(self.game.position, paths=tuple(arrows), counts=dict(votes_by_square))


def game_of_class(db: Db, activity: Activity) -> Game:
    """The game that a class has played so far against the computer."""
    return Game(or_404(activity.start), activities.turns(db, activity.id))


def game_so_far(visitor: Visitor, activity: Activity) -> ClassGame:
    """The class's game, without the votes."""
    return ClassGame(game_of_class(visitor.db, activity), [])


def class_game(visitor: Visitor, activity: Activity) -> ClassGame:
    """The class's game, with the votes for its next move if a vote is open."""
    game = game_of_class(visitor.db, activity)
    if activity.phase is not Phase.OPEN:
        return ClassGame(game, [])
    return ClassGame(game, _proposals(visitor, activity, game.position))


def _proposals(visitor: Visitor, activity: Activity, position: Position) -> list[Proposal]:
    """Most votes first. Every right answer to the open question is a vote."""
    question = asked_question(visitor, activity, activity.number)
    votes = Counter[Move]()
    turns = {}
    for answer in class_answers.to_question(visitor.db, activity.id, question):
        if answer.result != Result.CORRECT:
            continue
        move = Move.parse(answer.pick)
        votes[move] += 1
        if move not in turns:
            partner = or_404(grade_move(position, move, answer.sum)).partner
            turns[move] = Turn.stated(move, partner, answer.sum).for_other_eyes(position.board.signs)
    return [Proposal(turns[move], count) for move, count in votes.most_common()]
