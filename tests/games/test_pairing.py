from trainer.games.pairing import FreePlayer, pair_up


def player(number, met=(), waited=0):
    return FreePlayer(number, (600, number), met, waited)


def test_neighbours_in_strength_are_paired_and_the_odd_one_waits_before_getting_the_computer():
    assert pair_up(map(player, range(1, 6))) == [(5, 4), (3, 2)]
    assert pair_up([player(1, waited=60)]) == [(1, None)]


def test_a_repeat_is_a_last_resort_and_never_twice_running():
    assert pair_up([player(3, [2]), player(2, [3]), player(1)]) == [(3, 1)]
    assert pair_up([player(1, [2, 3]), player(2, [1, 4])]) == []
    assert pair_up([player(1, [2, 3], 60), player(2, [1, 4], 60)]) == [(2, 1)]
    assert pair_up([player(1, [2], 60), player(2, [1], 60)]) == [(2, None), (1, None)]


def test_whoever_had_the_computer_gets_a_classmate_next():
    assert pair_up([player(3, waited=60), player(2, waited=60), player(1, [None], 60)]) == [(1, 2), (3, None)]


def test_three_pupils_share_the_computer_evenly_over_nine_rounds():
    met = {number: [] for number in (1, 2, 3)}
    for _round in range(9):
        for first, second in pair_up(player(number, met[number], 60) for number in met):
            met[first].append(second)
            if second:
                met[second].append(first)
    assert [opponents.count(None) for opponents in met.values()] == [3, 3, 3]
