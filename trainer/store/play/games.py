"""Games and their turns. Turns that were taken back are kept, marked."""

import json
from dataclasses import asdict

from trainer.engine.board import board_of
from trainer.engine.position import Move, Position, Side
from trainer.games.coach import Guidance
from trainer.games.game import OFF_THE_BOARD, Ending, Game, Turn
from trainer.games.guided import CoachState, GuidedGame, HeldMove, Hint, Setup, StoredGame
from trainer.games.review import Moment
from trainer.learning.coaching import Coaching, dump_coaching
from trainer.puzzles.feedback import Feedback
from trainer.store.connection import Db, Row


def _turn(move: str, partner: str, written_sum: str) -> Turn:
    return Turn(Move.parse(move), partner, written_sum)


def _load_game(rows: list[Row]) -> Game:
    """Each row holds the game's columns and one turn's. A game with no turns has one row, with no move."""
    turns = [_turn(row["move"], row["partner"], row["sum"]) for row in rows if row["move"] is not None]
    game_row = rows[0]
    board = board_of(game_row["board"], game_row["signs"])
    resigned = None
    if game_row["resigned"]:
        resigned = Side(game_row["resigned"])
    declared = None
    if game_row["ending"] in OFF_THE_BOARD:
        declared = Ending(game_row["ending"])
    start = Position.parse(game_row["start"], board)
    return Game(start=start, turns=tuple(turns), resigned=resigned, declared=declared)


def _load_setup(row: Row) -> Setup:
    return Setup(
        side=Side(row["side"]),
        level=row["level"],
        guidance=Guidance(row["guidance"]),
        imported=bool(row["imported"]),
        path_step=row["path_step"],
        opponent=row["opponent"],
        from_analysis=bool(row["from_analysis"]),
        activity_id=row["activity_id"],
    )


def _load_coach(row: Row) -> CoachState:
    note = None
    if row["note"]:
        note = Feedback.load(json.loads(row["note"]))
    held = None
    if row["held"]:
        move, partner, written_sum, check_announced = json.loads(row["held"])
        held = HeldMove(_turn(move, partner, written_sum), check_announced)
    hint = None
    if row["hint"]:
        move, steps_taken = json.loads(row["hint"])
        hint = Hint(Move.parse(move), steps_taken)
    forgiven = tuple(row["forgiven"].split())
    return CoachState(note=note, held=held, hint=hint, forgiven=forgiven, coaching=Coaching.load(row["coaching"]))


def _dump_coach(coach: CoachState) -> Row:
    columns: Row = {"note": None, "held": None, "hint": None, "forgiven": " ".join(coach.forgiven)}
    columns["coaching"] = dump_coaching(coach.coaching)
    if coach.note:
        columns["note"] = json.dumps(coach.note.dump())
    if coach.held:
        turn = coach.held.turn
        columns["held"] = json.dumps([str(turn.move), turn.partner, turn.sum, coach.held.check_announced])
    if coach.hint:
        columns["hint"] = json.dumps([str(coach.hint.move), coach.hint.steps_taken])
    return columns


def find(db: Db, key: str) -> StoredGame | None:
    """The game with this key, with its standing turns."""
    # One statement, so that the turns belong to this very version.
    sql = """SELECT games.*, move, partner, sum FROM games
        LEFT JOIN turns ON game_id = games.id AND NOT taken_back WHERE key = ? ORDER BY ply"""
    rows = db.all(sql, [key])
    if not rows:
        return None
    row = rows[0]
    return StoredGame(
        id=row["id"],
        key=key,
        learner_id=row["learner_id"],
        version=row["version"],
        players_version=row["players_version"],
        guided=GuidedGame(_load_setup(row), _load_game(rows), _load_coach(row)),
        flipped=bool(row["flipped"]),
        reviewed=row["reviewed"],
        moments=[Moment(**moment) for moment in json.loads(row["moments"])],
        review_done=bool(row["review_done"]),
        match_id=row["match_id"],
    )


def version_of(db: Db, game_id: int) -> int | None:
    """A game's present version, or None if it has been erased."""
    version: int | None = db.value("SELECT version FROM games WHERE id = ?", [game_id])
    return version


def add(
    db: Db, key: str, learner_id: int, setup: Setup, start: Position, now: float, match_id: int | None
) -> StoredGame:
    """Store a game with no turns yet. For a learner who plays red, its board is flipped."""
    flipped = setup.side is Side.RED
    row = {
        "key": key,
        "learner_id": learner_id,
        "begun_at": now,
        "flipped": flipped,
        "match_id": match_id,
        "board": start.board.digits,
        "signs": start.board.signs,
        "start": str(start),
        **asdict(setup),
    }
    game_id = db.add("games", row)
    return StoredGame(
        id=game_id,
        key=key,
        learner_id=learner_id,
        version=0,
        players_version=0,
        guided=GuidedGame(setup, Game(start)),
        flipped=flipped,
        reviewed=0,
        moments=[],
        match_id=match_id,
    )


def save(db: Db, stored: StoredGame, guided: GuidedGame, by_player: bool, now: float) -> None:
    """Make `guided` the game's next version. The review forgets any turns that this takes back."""
    game = guided.game
    version = stored.version + 1
    players_version = stored.players_version
    if by_player:
        players_version = version
    ended_at = None
    if game.ending:
        ended_at = now
    with db.writing():
        _save_turns(db, stored, game)
        db.change(
            "games",
            stored.id,
            version=version,
            players_version=players_version,
            resigned=game.resigned,
            ending=game.ending,
            winner=game.winner,
            ended_at=ended_at,
            **_dump_coach(guided.coach),
        )
        still_stand = [moment for moment in stored.moments if moment.ply < len(game.turns)]
        save_review(db, stored.id, min(stored.reviewed, len(game.turns)), still_stand)


def _save_turns(db: Db, stored: StoredGame, game: Game) -> None:
    db.run("UPDATE turns SET taken_back = 1 WHERE game_id = ? AND ply >= ?", [stored.id, len(game.turns)])
    for ply in range(len(stored.game.turns), len(game.turns)):
        turn = game.turns[ply]
        row = {"game_id": stored.id, "ply": ply, "move": str(turn.move), "partner": turn.partner, "sum": turn.sum}
        db.add("turns", row)


def save_review(db: Db, game_id: int, reviewed: int, moments: list[Moment], done: bool = False) -> None:
    """Store how many plies a game's review has covered, and what it has found."""
    moments_json = json.dumps([asdict(moment) for moment in moments])
    db.change("games", game_id, reviewed=reviewed, moments=moments_json, review_done=done)


def flip(db: Db, game_id: int, flipped: bool) -> None:
    """Store which way up a game's board is drawn."""
    db.change("games", game_id, flipped=flipped)


def key_of(db: Db, game_id: int) -> str | None:
    """The key of the game with this id."""
    key: str | None = db.value("SELECT key FROM games WHERE id = ?", [game_id])
    return key


def key_in_match(db: Db, match_key: str, learner_id: int) -> str | None:
    """The key of a learner's own game in a match, or None if they are not one of its players."""
    sql = "SELECT games.key FROM matches JOIN games ON match_id = matches.id WHERE matches.key = ? AND learner_id = ?"
    key: str | None = db.value(sql, [match_key, learner_id])
    return key


def other_side(db: Db, stored: StoredGame) -> StoredGame | None:
    """The other player's game in the same match."""
    key = db.value("SELECT key FROM games WHERE match_id = ? AND id != ?", [stored.match_id, stored.id])
    if key is None:
        return None
    return find(db, key)


def other_player(db: Db, match_id: int, game_id: int) -> int | None:
    """The id of the learner who has the other game of a match."""
    sql = "SELECT learner_id FROM games WHERE match_id = ? AND id != ?"
    learner_id: int | None = db.value(sql, [match_id, game_id])
    return learner_id


def set_rival_rating(db: Db, game_id: int, rating: int | None) -> None:
    """Store the rating that a game is rated against. With None, it is not rated."""
    db.change("games", game_id, rival_rating=rating)


def make_own_side_unrated(db: Db, stored: StoredGame) -> None:
    """Leave a game out of its own player's rating. In a match, the other's win or draw still counts."""
    db.change("games", stored.id, rival_rating=None)


def make_unrated(db: Db, stored: StoredGame) -> None:
    """Leave a game out of the rating. In a match, that goes for both players."""
    db.run("UPDATE games SET rival_rating = NULL WHERE id = ? OR match_id = ?", [stored.id, stored.match_id])
