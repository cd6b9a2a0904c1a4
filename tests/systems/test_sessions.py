"""The steps of a session, and the faults that other simulators have."""

import pytest
from systems.scripts import calls, follow, mistake, play

import sevenout


def test_odds_above_the_limit_are_cut_to_it_and_not_dropped():
    script = "pass for 10 > 4\npass odds for 30 (cut to the limit) > 4"
    result = follow("pass 10, odds 100", script)
    assert (result.cut, result.profit) == (1, 70)


def test_dont_come_odds_work_on_the_come_out():
    system = "when the point is set: dont come for 10\nfull odds on dont come\n"
    assert play(system, "4 10 4 7").profit == 10 + 30


def test_three_dollars_at_a_five_dollar_table_is_broke():
    result = sevenout.replay("pass", bankroll=3, no_time_limit=True, seed=1)
    assert (result.ending, result.rolls, result.final) == ("broke", 0, 3)
    result = play("pass", "2 7 7", bankroll=8)
    assert (result.ending, result.rolls, result.final) == ("broke", 1, 3)


def test_no_bet_is_made_after_the_last_roll():
    result = play("three-point-molly", "4 6 4 7 7 7", rolls=1)
    assert [row.calls for row in result.ledger] == [("pass for 5",), (), ()]
    assert (result.rolls, result.profit) == (1, 5)


def test_a_half_press_leaves_24_on_the_6_and_not_27():
    system = "keep place 6 for 18\nwhen place 6 wins: press it by half"
    assert calls(system, "4 6 2")[2] == "place 6 for 24"


def test_the_final_wealth_counts_chips_on_the_layout():
    result = play("pass-odds", "6 5")
    assert (result.ending, result.final, result.on_table) == ("no_dice", 500, 30)
    assert result.ledger[-1].rail == 470


def test_a_bet_above_the_maximum_is_cut():
    assert calls("pass for 200", "7", maximum=100) == ["pass for 100 (cut to the limit)"]


def test_a_call_that_the_rail_cannot_cover_is_skipped_and_later_ones_run():
    result = follow(
        "pass 30, field 10", "pass for 30 (skipped: short rail); field for 10 > 4", bankroll=20
    )
    assert (result.skipped, result.final) == (1, 30)


def test_a_move_that_the_rail_cannot_cover_leaves_the_bet_where_it_was():
    result = play("keep place 5 for 10\nmove place 5 to 6\n", "4 5", bankroll=10)
    assert result.final == 24


def test_calls_on_a_bet_that_is_not_there_do_nothing():
    system = "full odds on pass\npress place 6\ntake down place 8\nturn off place 5\nfield for 5"
    assert calls(system, "4 4") == ["field for 5"] * 2


def test_any_other_illegal_call_names_its_line_and_roll():
    message = mistake("keep pass for 5\nwhen the puck is on: take down pass", "7 4 4")
    assert message.startswith("The system, line 2: ")
    assert message.endswith("before roll 3.")


def test_a_skipped_call_is_not_broke_while_a_bet_is_up():
    result = play("pass-odds", "4 5 7 7", bankroll=5)
    assert (result.ending, result.rolls, result.skipped) == ("broke", 3, 3)


def test_an_empty_layout_is_not_broke_if_nothing_was_skipped():
    assert play("place-6-8", "7 7 7", bankroll=1).ending == "no_dice"


@pytest.mark.parametrize(
    ("dice", "terms", "ending", "rolls"),
    [
        ("7 7 7", {"win_goal": 10}, "goal", 2),
        ("7 7 7", {"win_goal": 10, "rolls": 2}, "goal", 2),
        ("7 7 7 7", {"win_goal": 15}, "goal", 3),
        ("7 7 7 7", {"rolls": 3}, "stopped", 3),
        ("2 2 2", {"loss_limit": 10, "rolls": 2}, "loss_limit", 2),
        ("2 2 2", {"bankroll": 10, "loss_limit": 10}, "loss_limit", 2),
        ("2 2 2", {"bankroll": 10, "rolls": 2}, "time", 2),
        ("7 4 7 4 4 5 7 7", {"shooters": 2}, "time", 7),
        ("7 2 7 2 7", {"hours": 0.5, "rolls_per_hour": 8}, "time", 4),
    ],
)
def test_the_first_stop_that_holds_ends_the_session(dice, terms, ending, rolls):
    result = play("keep pass for 5\nwhen profit is at least 15: stop\n", dice, **terms)
    assert (result.ending, result.rolls) == (ending, rolls)


def test_stop_voids_the_calls_of_its_own_turn():
    assert play("keep pass for 5\nwhen pass wins: stop\n", "7 2 2").final == 505


def test_line_bets_and_their_odds_play_out_and_the_rest_come_down():
    system = "pass 10, odds 20, come 5, place 6 for 6, hard 8 for 1"
    result = play(system, "2-2 4-5 3-3 2-2 4-5 3-4", rolls=2)
    assert result.ledger[2].calls == ("take down place 6", "take down hard 8")
    assert [row.playing_out for row in result.ledger] == [False, False, True, True, True]
    assert (result.rolls, result.profit, result.on_table) == (2, 10 + 40 + 5, 0)


def test_a_bonus_bet_plays_out():
    assert play("all small 1", "2 3 4 5 6 7", rolls=1).profit == 30


def test_a_session_is_three_hours_unless_the_dice_are_recorded():
    assert sevenout.replay("pass", seed=1, bankroll=5000).rolls == 300
    assert sevenout.replay("pass", seed=1, hours=1, rolls_per_hour=60).rolls == 60
    assert play("pass", "7 2 " * 200).rolls == 400


def test_no_time_limit_plays_to_the_goal_or_to_ruin():
    result = sevenout.replay("pass", seed=3, bankroll=20, win_goal=20, no_time_limit=True)
    assert (result.ending, result.final) in {("goal", 40), ("broke", 0)}


def test_a_session_that_cannot_end_is_refused(monkeypatch):
    monkeypatch.setattr("sevenout.systems.session.MAX_IDLE_ROLLS", 50)
    with pytest.raises(sevenout.CrapsError, match="may never end"):
        sevenout.replay("when profit > 1: pass for 5\n", seed=1, no_time_limit=True)


def test_the_unit_is_the_table_minimum_unless_given():
    assert calls("keep pass for 1 unit", "7", minimum=15) == ["pass for 15"]
    assert calls("inside for 3 units", "7", unit=8) == [
        "place 5 for 30; place 6 for 36; place 8 for 36; place 9 for 30"
    ]


def test_totals_serve_until_a_bet_needs_the_faces():
    assert play("hard 6 for 1", "4 5 7").profit == -1
    assert "faces" in mistake("keep hard 6 for 1", "4 6")


@pytest.mark.parametrize(("bankroll", "left"), [(30, 0), (23, 3)])
def test_betting_the_last_of_the_rail_ends_broke(bankroll, left):
    ended = sevenout.replay("keep pass for min(20, rail)\n", dice=[2, 3, 12], bankroll=bankroll)
    assert (ended.ending, ended.final, ended.skipped) == ("broke", left, 1)


def test_a_stake_below_the_minimum_is_a_mistake_while_the_rail_could_cover_more():
    with pytest.raises(sevenout.CrapsError, match=r"line 1: The minimum on pass is \$5"):
        sevenout.replay("keep pass for rail / 10\n", dice=[2], bankroll=30)
