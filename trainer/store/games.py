"""Games. Every change raises a game's version, which is how a stale page is told from a fresh one."""

import json
from dataclasses import asdict, dataclass

from trainer.engine.board import board_of
from trainer.engine.position import Move, Position, Side
from trainer.games.coach import Guidance
from trainer.games.game import Game, Turn
from trainer.games.review import Moment
from trainer.puzzles.feedback import Feedback
from trainer.store.connection import Db, Row

TWO_PLAYERS = 0


@dataclass(frozen=True)
class Setup:
    """`side` is the learner's own. `level` is the computer's, or TWO_PLAYERS."""

    side: Side
    level: int
    guidance: Guidance
    imported: bool = False


@dataclass(frozen=True)
class CoachState:
    """What lies beside the board until the next move."""

    note: Feedback | None = None
    # A move that the coach has warned against, and whether check was announced with it.
    held: tuple[Turn, bool] | None = None
    # The move being hinted at, and how many steps of the hint were taken.
    hint: tuple[Move, int] | None = None


@dataclass(frozen=True)
class StoredGame:
    id: int
    key: str
    learner_id: int
    version: int
    setup: Setup
    game: Game
    desk: CoachState
    flipped: bool
    reviewed: int
    moments: list[Moment]

    @property
    def computers_turn(self) -> bool:
        against_computer = self.setup.level != TWO_PLAYERS
        return against_computer and self.game.position.turn is not self.setup.side and not self.game.ending


def _turn(move: str, partner: str, stated: str) -> Turn:
    return Turn(Move.parse(move), partner, stated)


def find(db: Db, key: str) -> StoredGame | None:
    # One statement, so that the turns belong to this very version.
    row = db.one(
        """SELECT *, (SELECT json_group_array(json_array(ply, move, partner, sum)) FROM turns
        WHERE game_id = games.id AND NOT taken_back) AS turns FROM games WHERE key = ?""",
        [key],
    )
    if row is None:
        return None
    note, held, hint = (json.loads(row[name] or "null") for name in ("note", "held", "hint"))
    turns = tuple(_turn(*turn) for _ply, *turn in sorted(json.loads(row["turns"])))
    return StoredGame(
        row["id"],
        key,
        row["learner_id"],
        row["version"],
        Setup(Side(row["side"]), row["level"], Guidance(row["guidance"]), bool(row["imported"])),
        Game(Position.parse(row["start"], board_of(row["board"])), turns, row["resigned"] and Side(row["resigned"])),
        CoachState(
            note and Feedback.load(note), held and (_turn(*held[:3]), held[3]), hint and (Move.parse(hint[0]), hint[1])
        ),
        bool(row["flipped"]),
        row["reviewed"],
        [Moment(**moment) for moment in json.loads(row["moments"])],
    )


def begin(db: Db, key: str, learner_id: int, setup: Setup, game: Game, now: float) -> None:
    """Does nothing if the key is taken, as after a double click."""
    row = {"key": key, "learner_id": learner_id, "begun_at": now, "flipped": setup.side is Side.RED}
    row |= {"board": game.start.board.digits, "start": str(game.start), **asdict(setup)}
    with db.writing():
        if find(db, key) is None:
            db.add("games", row)
            if (stored := find(db, key)) is not None:
                advance(db, stored, game)


def advance(db: Db, stored: StoredGame, game: Game, desk: CoachState | None = None) -> bool:
    """Make `game` the stored one, unless that has changed since it was read. Turns taken back are kept, marked."""
    desk = desk or CoachState()
    held = desk.held and [str(desk.held[0].move), desk.held[0].partner, desk.held[0].sum, desk.held[1]]
    beside = {
        "note": desk.note and desk.note.dump(),
        "held": held,
        "hint": desk.hint and [str(desk.hint[0]), desk.hint[1]],
    }
    with db.writing():
        if db.value("SELECT version FROM games WHERE id = ?", [stored.id]) != stored.version:
            return False
        db.run("UPDATE turns SET taken_back = 1 WHERE game_id = ? AND ply >= ?", [stored.id, len(game.turns)])
        for ply in range(len(stored.game.turns), len(game.turns)):
            turn = game.turns[ply]
            db.add(
                "turns",
                {"game_id": stored.id, "ply": ply, "move": str(turn.move), "partner": turn.partner, "sum": turn.sum},
            )
        kept = [moment for moment in stored.moments if moment.ply < len(game.turns)]
        db.change(
            "games",
            stored.id,
            version=stored.version + 1,
            resigned=game.resigned,
            ending=game.ending,
            winner=game.winner,
            reviewed=min(stored.reviewed, len(game.turns)),
            moments=json.dumps([asdict(moment) for moment in kept]),
            **{name: json.dumps(part) if part else None for name, part in beside.items()},
        )
        return True


def add_review(db: Db, stored: StoredGame, reviewed: int, found: list[Moment]) -> None:
    moments = json.dumps([asdict(moment) for moment in (*stored.moments, *found)])
    sql = "UPDATE games SET reviewed = ?, moments = ? WHERE id = ? AND version = ? AND reviewed = ?"
    db.run(sql, [reviewed, moments, stored.id, stored.version, stored.reviewed])


def flip(db: Db, game_id: int, flipped: bool) -> None:
    db.change("games", game_id, flipped=flipped)


def of_learner(db: Db, learner_id: int, skip: int, count: int) -> list[Row]:
    return db.all(
        """SELECT key, begun_at, side, level, imported, ending, winner,
        (SELECT count(*) FROM turns WHERE game_id = games.id AND NOT taken_back) AS plies
        FROM games WHERE learner_id = ? ORDER BY id DESC LIMIT ? OFFSET ?""",
        [learner_id, count, skip],
    )
