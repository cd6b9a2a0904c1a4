"""The corners of a session's steps, where two of its rules meet."""

import pytest
from systems.scripts import play

import sevenout


def test_a_mistake_is_not_hidden_by_going_broke():
    with pytest.raises(sevenout.CrapsError, match="line 2: The minimum on field"):
        play("pass for 1000\nfield for 1\n", "7")


def test_a_long_session_is_not_idle_while_money_moves(monkeypatch):
    monkeypatch.setattr("sevenout.systems.session.MAX_IDLE_ROLLS", 5)
    played = sevenout.replay("field 5", dice=iter([4, 7] * 10), no_time_limit=True)
    assert (played.rolls, played.profit) == (20, 0)


def test_recorded_dice_may_be_waited_out(monkeypatch):
    monkeypatch.setattr("sevenout.systems.session.MAX_IDLE_ROLLS", 5)
    assert play("when the last roll is 12: field for 5\n", "7 " * 20).rolls == 20


def test_asking_again_for_a_bet_that_was_cut_is_no_new_cut():
    assert play("place 6 for 600\n", "4 5 5", maximum=60).cut == 1


def test_a_press_at_the_limit_counts_as_cut():
    system = "keep place 6 for 60\nwhen place 6 wins: press place 6\n"
    played = play(system, "4 6 5", maximum=60)
    assert (played.cut, played.profit) == (1, 70)


@pytest.mark.parametrize(("rolls", "hours", "shorter"), [(3, 1, 3), (30, 0.1, 10)])
def test_the_shorter_of_rolls_and_hours_ends_it(rolls, hours, shorter):
    assert sevenout.replay("field 5", rolls=rolls, hours=hours, seed=1).rolls == shorter
