"""Games and their turns. Turns that were taken back are kept, marked."""

import json
from dataclasses import asdict

from trainer.engine.board import board_of
from trainer.engine.position import Move, Position, Side
from trainer.games.coach import Guidance
from trainer.games.game import Game, Turn
from trainer.games.guided import CoachState, GuidedGame, HeldMove, Hint, Setup, StoredGame
from trainer.games.review import Moment
from trainer.puzzles.feedback import Feedback
from trainer.store.connection import Db, Row


def _turn(move: str, partner: str, stated: str) -> Turn:
    return Turn(Move.parse(move), partner, stated)


def _load_coach(row: Row) -> CoachState:
    note = held = hint = None
    if row["note"]:
        note = Feedback.load(json.loads(row["note"]))
    if row["held"]:
        move, partner, stated, check_announced = json.loads(row["held"])
        held = HeldMove(_turn(move, partner, stated), check_announced)
    if row["hint"]:
        move, steps_taken = json.loads(row["hint"])
        hint = Hint(Move.parse(move), steps_taken)
    return CoachState(note, held, hint, tuple(row["forgiven"].split()))


def _dump_coach(coach: CoachState) -> Row:
    columns: Row = {"note": None, "held": None, "hint": None, "forgiven": " ".join(coach.forgiven)}
    if coach.note:
        columns["note"] = json.dumps(coach.note.dump())
    if coach.held:
        turn = coach.held.turn
        columns["held"] = json.dumps([str(turn.move), turn.partner, turn.sum, coach.held.check_announced])
    if coach.hint:
        columns["hint"] = json.dumps([str(coach.hint.move), coach.hint.steps_taken])
    return columns


def find(db: Db, key: str) -> StoredGame | None:
    # One statement, so that the turns belong to this very version.
    sql = """SELECT games.*, move, partner, sum FROM games
        LEFT JOIN turns ON game_id = games.id AND NOT taken_back WHERE key = ? ORDER BY ply"""
    rows = db.all(sql, [key])
    if not rows:
        return None
    row = rows[0]
    turns = tuple(_turn(one["move"], one["partner"], one["sum"]) for one in rows if one["move"] is not None)
    resigned = Side(row["resigned"]) if row["resigned"] else None
    game = Game(Position.parse(row["start"], board_of(row["board"], row["signs"])), turns, resigned)
    setup = Setup(Side(row["side"]), row["level"], Guidance(row["guidance"]), bool(row["imported"]), row["path_step"])
    return StoredGame(
        row["id"],
        key,
        row["learner_id"],
        row["version"],
        row["players_version"],
        GuidedGame(setup, game, _load_coach(row)),
        bool(row["flipped"]),
        row["reviewed"],
        [Moment(**moment) for moment in json.loads(row["moments"])],
    )


def version_of(db: Db, game_id: int) -> int | None:
    version: int | None = db.value("SELECT version FROM games WHERE id = ?", [game_id])
    return version


def add(db: Db, key: str, learner_id: int, setup: Setup, start: Position, now: float) -> StoredGame:
    """A game with no turns yet."""
    flipped = setup.side is Side.RED
    row = {"key": key, "learner_id": learner_id, "begun_at": now, "flipped": flipped, **asdict(setup)}
    game_id = db.add("games", row | {"board": start.board.digits, "signs": start.board.signs, "start": str(start)})
    return StoredGame(game_id, key, learner_id, 0, 0, GuidedGame(setup, Game(start)), flipped, 0, [])


def save(db: Db, stored: StoredGame, guided: GuidedGame, by_player: bool) -> None:
    """Make `guided` the game's next version."""
    game, version = guided.game, stored.version + 1
    with db.writing():
        db.run("UPDATE turns SET taken_back = 1 WHERE game_id = ? AND ply >= ?", [stored.id, len(game.turns)])
        for ply in range(len(stored.game.turns), len(game.turns)):
            turn = game.turns[ply]
            row = {"game_id": stored.id, "ply": ply, "move": str(turn.move), "partner": turn.partner, "sum": turn.sum}
            db.add("turns", row)
        db.change(
            "games",
            stored.id,
            version=version,
            players_version=version if by_player else stored.players_version,
            resigned=game.resigned,
            ending=game.ending,
            winner=game.winner,
            **_dump_coach(guided.coach),
        )
        still_stand = [moment for moment in stored.moments if moment.ply < len(game.turns)]
        save_review(db, stored.id, min(stored.reviewed, len(game.turns)), still_stand)


def save_review(db: Db, game_id: int, reviewed: int, moments: list[Moment]) -> None:
    db.change("games", game_id, reviewed=reviewed, moments=json.dumps([asdict(moment) for moment in moments]))


def flip(db: Db, game_id: int, flipped: bool) -> None:
    db.change("games", game_id, flipped=flipped)


def of_learner(db: Db, learner_id: int, skip: int, count: int) -> list[Row]:
    sql = """SELECT key, begun_at, side, level, imported, ending, winner,
        (SELECT count(*) FROM turns WHERE game_id = games.id AND NOT taken_back) AS plies
        FROM games WHERE learner_id = ? ORDER BY id DESC LIMIT ? OFFSET ?"""
    return db.all(sql, [learner_id, count, skip])
