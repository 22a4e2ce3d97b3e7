"""The class against the computer: the game, and the votes for its next move."""

from collections import Counter
from dataclasses import dataclass

from trainer.access.ownership import or_404
from trainer.engine.position import Move
from trainer.games.game import Game, Turn, result
from trainer.puzzles.feedback import Drawing, Feedback
from trainer.puzzles.grading.move_step import grade_move
from trainer.puzzles.kind import Result
from trainer.queries.live.questions import asked_question
from trainer.school.activity import Activity, Phase
from trainer.store.connection import Db
from trainer.store.live import activities, class_answers
from trainer.text.translation import Phrase

_MOST_ARROWS = 8


@dataclass(frozen=True)
class ClassGame:
    game: Game
    # Most votes first. Each turn has the sum of the first pupil who proposed it.
    votes: list[tuple[Turn, int]]

    @property
    def favourites(self) -> list[Turn]:
        return [turn for turn, count in self.votes if count == self.votes[0][1]]

    @property
    def result(self) -> Phrase | None:
        return result(self.game.ending, self.game.winner) if self.game.ending else None

    @property
    def told(self) -> Feedback | None:
        return self.game.told(len(self.game.turns) - 1) if self.game.turns else None

    @property
    def drawing(self) -> Drawing:
        position, counts = self.game.position, Counter[str]()
        if not self.votes:
            return (self.told and self.told.drawing) or Drawing.of(position)
        arrows = []
        for turn, count in self.votes[:_MOST_ARROWS]:
            arrows.append((*turn.move, "better" if turn in self.favourites else "free"))
            counts[turn.move.target] += count
        return Drawing.of(position, paths=tuple(arrows), counts=dict(counts))


def game_of_class(db: Db, activity: Activity) -> Game:
    return Game(or_404(activity.start), activities.turns(db, activity.id))


def class_game(db: Db, activity: Activity) -> ClassGame:
    game, counts, turns = game_of_class(db, activity), Counter[Move](), {}
    if activity.phase is Phase.OPEN:
        for answer in class_answers.to_question(db, activity.id, asked_question(db, activity, activity.number)):
            if answer.result == Result.CORRECT:
                move = Move.parse(answer.pick)
                counts[move] += 1
                if move not in turns:
                    stated = Turn.stated(move, or_404(grade_move(game.position, move, answer.sum)).partner, answer.sum)
                    turns[move] = stated.for_other_eyes(game.position.board.signs)
    return ClassGame(game, [(turns[move], count) for move, count in counts.most_common()])
