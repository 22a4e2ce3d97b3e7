from random import Random

from trainer.school.trends import trend_of


def test_no_change_is_claimed_for_a_steady_pupil_more_often_than_chance():
    rng = Random(0)
    trends = [trend_of([rng.random() < 0.7 for _answer in range(rng.randint(20, 200))]) for _pupil in range(400)]
    assert 0 < sum(trend.direction != 0 for trend in trends) < 32


def test_few_answers_give_no_percent_chart_or_direction():
    trend = trend_of([False] * 4 + [True] * 5)
    assert (trend.percent, trend.points, trend.direction) == (None, [], 0)
    assert trend_of([True] * 20 + [False] * 20)[2:] == ([100, 100, 0, 0], -1)
