"""Systems written in Python."""

from decimal import Decimal

import pytest
from systems.scripts import play

import sevenout


def martingale(player):
    stake = player.memory or player.ask("1 unit")
    if player.ask("pass loses"):
        stake *= 2
    elif player.ask("pass wins"):
        stake = player.ask("1 unit")
    player.memory = stake
    player.call(f"keep pass for {stake}")


def press_across(player):
    for number in (4, 5, 6, 8, 9, 10):
        if player.ask(f"place {number} wins"):
            player.call(f"press place {number}")
        if player.point:
            player.call(f"keep place {number} for 1 unit")


@pytest.mark.parametrize("function", [martingale, press_across])
def test_a_function_plays_as_the_built_in_system_does(function):
    ours, theirs = (sevenout.replay(one, seed=5) for one in (function, function.__name__))
    assert ours.ledger == theirs.ledger
    assert (ours.system, ours.bet > 100) == (function.__name__, True)


def test_answers_are_plain_python_values():
    answers = []

    def asking(player):
        answers[:] = map(player.ask, ["the puck is on", "the point", "rail / 8", "[1, 1 / 2]"])

    play(asking, "4")
    assert repr(answers) == repr([True, 4, Decimal("62.5"), (1, Decimal("0.5"))])


def test_a_function_can_stop():
    def once(player):
        player.call("stop" if player.ask("profit > 0") else "keep pass 5")

    result = play(once, "7 7")
    assert (result.ending, result.final) == ("stopped", 505)


@pytest.mark.parametrize(
    ("function", "advice"),
    [
        (lambda player: player.call("pas 5"), r'test_functions.py, line \d+.*Did you mean "pass"'),
        (lambda player: player.call(""), "stops too soon"),
        (lambda player: player.call(5), "call"),
        (lambda player: player.call("when yes: pass 5"), "belong in Python"),
        (lambda player: player.ask("profit this shooter"), "player.memory"),
        (lambda player: "pass 5", "returned a value"),
        (lambda player: setattr(player, "memory", []), "hashable"),
    ],
)
def test_a_mistake_in_a_function_teaches(function, advice):
    with pytest.raises(sevenout.CrapsError, match=advice):
        play(function, "7")
