"""Games and their turns. Turns that were taken back are kept, marked."""

import json
from dataclasses import asdict

from trainer.engine.board import board_of
from trainer.engine.position import Move, Position, Side
from trainer.games.coach import Guidance
from trainer.games.game import OFF_THE_BOARD, Ending, Game, Turn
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
    declared = Ending(row["ending"]) if row["ending"] in OFF_THE_BOARD else None
    game = Game(Position.parse(row["start"], board_of(row["board"], row["signs"])), turns, resigned, declared)
    setup = Setup(
        Side(row["side"]),
        row["level"],
        Guidance(row["guidance"]),
        bool(row["imported"]),
        row["path_step"],
        row["opponent"],
        bool(row["from_analysis"]),
        row["activity_id"],
    )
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
        bool(row["review_done"]),
        row["match_id"],
    )


def version_of(db: Db, game_id: int) -> int | None:
    version: int | None = db.value("SELECT version FROM games WHERE id = ?", [game_id])
    return version


def add(
    db: Db, key: str, learner_id: int, setup: Setup, start: Position, now: float, match_id: int | None
) -> StoredGame:
    """A game with no turns yet."""
    flipped = setup.side is Side.RED
    row = {
        "key": key,
        "learner_id": learner_id,
        "begun_at": now,
        "flipped": flipped,
        "match_id": match_id,
        **asdict(setup),
    }
    game_id = db.add("games", row | {"board": start.board.digits, "signs": start.board.signs, "start": str(start)})
    return StoredGame(game_id, key, learner_id, 0, 0, GuidedGame(setup, Game(start)), flipped, 0, [], match_id=match_id)


def save(db: Db, stored: StoredGame, guided: GuidedGame, by_player: bool, now: float) -> None:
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
            ended_at=now if game.ending else None,
            **_dump_coach(guided.coach),
        )
        still_stand = [moment for moment in stored.moments if moment.ply < len(game.turns)]
        save_review(db, stored.id, min(stored.reviewed, len(game.turns)), still_stand)


def save_review(db: Db, game_id: int, reviewed: int, moments: list[Moment], done: bool = False) -> None:
    stored = json.dumps([asdict(moment) for moment in moments])
    db.change("games", game_id, reviewed=reviewed, moments=stored, review_done=done)


def flip(db: Db, game_id: int, flipped: bool) -> None:
    db.change("games", game_id, flipped=flipped)


def key_of(db: Db, game_id: int) -> str | None:
    key: str | None = db.value("SELECT key FROM games WHERE id = ?", [game_id])
    return key


def key_in_match(db: Db, match_key: str, learner_id: int) -> str | None:
    """That of the learner's own game."""
    sql = "SELECT games.key FROM matches JOIN games ON match_id = matches.id WHERE matches.key = ? AND learner_id = ?"
    key: str | None = db.value(sql, [match_key, learner_id])
    return key


def other_side(db: Db, stored: StoredGame) -> StoredGame | None:
    key = db.value("SELECT key FROM games WHERE match_id = ? AND id != ?", [stored.match_id, stored.id])
    return find(db, key) if key else None


def other_player(db: Db, match_id: int, game_id: int) -> int | None:
    learner_id: int | None = db.value(
        "SELECT learner_id FROM games WHERE match_id = ? AND id != ?", [match_id, game_id]
    )
    return learner_id


def set_rival_rating(db: Db, game_id: int, rating: int | None) -> None:
    db.change("games", game_id, rival_rating=rating)


def make_unrated(db: Db, stored: StoredGame) -> None:
    """For both players."""
    db.run("UPDATE games SET rival_rating = NULL WHERE id = ? OR match_id = ?", [stored.id, stored.match_id])


def open_against(db: Db, learner_id: int, opponent: str | None) -> str | None:
    sql = "SELECT key FROM games WHERE learner_id = ? AND opponent = ? AND ending IS NULL AND activity_id IS NULL"
    key: str | None = db.value(f"{sql} ORDER BY id DESC", [learner_id, opponent])
    return key
