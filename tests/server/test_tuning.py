import threading
from contextlib import closing

import pytest

from tests.serving import Client, Server
from trainer.server.tuning import TakingTurns
from trainer.web.pages import GIVE_WAY


@pytest.mark.parametrize(("turn", "overtaken"), [(600, False), (0.01, True)])
def test_a_request_waits_for_the_one_before_it_but_only_for_a_turn(turn, overtaken):
    begun, may_end, ran = threading.Event(), threading.Event(), []

    def app(environ, _start_response):
        name = environ["name"]
        if name == "slow":
            begun.set()
            may_end.wait()
        ran.append(name)

    turns = TakingTurns(app, turn)
    slow, quick = (threading.Thread(target=turns, args=[{"name": name}, None]) for name in ("slow", "quick"))
    slow.start()
    begun.wait()
    quick.start()
    quick.join(60 if overtaken else 0.1)
    may_end.set()
    for thread in (slow, quick):
        thread.join()
    assert ran == (["quick", "slow"] if overtaken else ["slow", "quick"])


def test_a_long_report_lets_others_go_first():
    begun, ran = threading.Event(), []

    def app(environ, _start_response):
        begun.set()
        while environ["name"] == "report" and not ran:
            environ[GIVE_WAY]()
        ran.append(environ["name"])

    turns = TakingTurns(app, 600)
    threads = [
        threading.Thread(target=turns, args=[{"name": name}, None], daemon=True) for name in ("report", "answer")
    ]
    for thread in threads:
        thread.start()
        begun.wait()
    threads[0].join(60)
    assert ran == ["answer", "report"]


def test_replies_of_every_size_arrive_whole_on_one_connection(tmp_path):
    with Server(tmp_path) as server, closing(Client(server.port)) as client:
        for url, end in (("/static/icon.svg", "</svg>"), ("/rules", "</html>"), ("/static/js/board.js", "})();")):
            assert client.request(url).rstrip().endswith(end)
