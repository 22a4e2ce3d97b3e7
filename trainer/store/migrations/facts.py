"""Reading the sums in attempts from before facts were followed. They count as practice, and never as proof."""

from sqlite_utils import Database

from trainer.arithmetic.answers import whole_equation
from trainer.arithmetic.facts import Fact
from trainer.arithmetic.patterns import followed_as

_JUDGED = "operation IS NOT NULL AND cost != 'free'"


def read_earlier_sums(db: Database) -> None:
    """Note the fact in each judged sum, and work out what that shows of each learner's memory."""
    db.execute("CREATE TEMP TABLE readings (sum TEXT PRIMARY KEY, asked, fact_key, result_typed, is_right)")
    for (typed,) in db.execute(f"SELECT DISTINCT sum FROM attempts WHERE {_JUDGED}").fetchall():
        equation = whole_equation(typed)
        fact = equation and Fact.in_sum(equation)
        if equation and fact:
            row = [typed, str(fact), followed_as(fact), str(equation.result), equation.is_true]
            db.execute("INSERT INTO readings VALUES (?, ?, ?, ?, ?)", row)
    db.execute(
        f"""UPDATE attempts SET is_recall = 0, (asked, fact_key, result_typed, is_right) = (
            SELECT asked, fact_key, result_typed, is_right FROM readings WHERE readings.sum = attempts.sum)
        WHERE {_JUDGED} AND sum IN (SELECT sum FROM readings)"""
    )
    db.execute("DROP TABLE readings")
    db.execute("DELETE FROM tallies WHERE name = 'sums'")
    db.execute(
        """INSERT INTO tallies SELECT learner_id, name, key, sum(total), sum(hits) FROM attempts_tallied
        WHERE name = 'sums' GROUP BY 1, 2, 3"""
    )
    # With no recall yet, a memory holds only its tries and its last miss. 1721424.5 turns a Julian day into an ordinal.
    db.execute(
        """INSERT INTO memories SELECT tried.learner_id, tried.fact_key, tries, misses,
            coalesce(last_miss > coalesce(last_unaided_hit, 0), 0), misses > 0, 0, 0,
            CAST(julianday(day) - 1721424.5 AS INTEGER) + 1, coalesce(CAST(julianday(day) - 1721424.5 AS INTEGER), 0),
            coalesce(at, 0), '', NULL, 0
        FROM (
            SELECT learner_id, fact_key, count(*) AS tries, sum(NOT is_right) AS misses,
                max(CASE WHEN NOT is_right THEN id END) AS last_miss,
                max(CASE WHEN is_right AND NOT aided THEN id END) AS last_unaided_hit
            FROM attempts WHERE fact_key IS NOT NULL GROUP BY 1, 2
        ) AS tried LEFT JOIN attempts ON attempts.id = last_miss"""
    )
