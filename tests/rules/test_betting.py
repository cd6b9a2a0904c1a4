from decimal import Decimal

import pytest
from rules.seat import Seat

from sevenout.rules.bets import Bet, Kind
from sevenout.rules.betting import apply_all
from sevenout.rules.calls import Stake

DONT = "dont pass 10; roll 4"


@pytest.mark.parametrize(
    ("table", "before", "call", "reason", "nearest"),
    [
        ("standard", "", "pass 4", "minimum on pass is $5", "pass for 5"),
        ("standard", "", "place 6 for 4", "minimum", "place 6 for 6"),
        ("standard", "", "big 6 for 4", "minimum", "big 6 for 5"),
        ("standard", "roll 4", "put 6 for 4", "minimum", "put 6 for 5"),
        ("vegas", "", "lay 4 for 14", "minimum on lay 4 is $15", "lay 4 for 16"),
        ("bubble", "", "yo 0.99", "minimum on eleven is $1", "eleven for 1"),
        ("maximum = 100", "", "field 101", "maximum on field is $100", "field for 100"),
        ("maximum = 102", "", "horn 104", "maximum on horn is $100", "horn for 100"),
        ("standard", "", "field 5.50", "smallest chip is $1", "field for 5"),
        ("standard", "", "horn 7", "4 equal parts", "horn for 4"),
        ("standard", "", "world 3", "5 equal parts", "world for 5"),
        ("standard", "", "come 10", "puck on", "pass for 10"),
        ("standard", "pass 5", "come 10", "puck on", None),
        ("standard", "", "put 6 for 10", "puck on", None),
        ("standard", "roll 4; put 6 5; roll 4", "put 6 for 10", "puck on", None),
        ("standard", "roll 4", "dont pass 10", "puck off", "dont come for 10"),
        ("standard", "roll 4", "pass 4000", "puck off", "come for 1000"),
        ("standard", "roll 4", "come 6 for 10", "travelling", "put 6 for 10"),
        ("standard", "roll 4", "dont come 6 for 12", "travelling", "lay 6 for 12"),
        ("standard", "pass 5", "pass odds 5", "until there is a point", None),
        ("standard", "pass 10; roll 4", "odds 31", "limited to 3x: $30 at", "pass odds for 30"),
        ("standard", DONT, "odds 61", "may win 3x", "dont pass odds for 60"),
        ('odds = "none"', "pass 5; roll 4", "odds 5", "takes no odds", None),
        ('odds = "none"', "pass 5; roll 4", "odds max", "takes no odds", None),
        ('odds = "unlimited"', "pass 5; roll 4", "odds max", "no limit", None),
        ("standard", DONT, "dont pass 11", "never raised", None),
        ("standard", "roll 4; dc 5; roll 6", "dont come 6 for 6", "never raised", None),
        ("standard", "roll 4; put 6 10", "come 6 for 9", "contract", None),
        ("standard", "pass 5; roll 4", "pass 0", "more than zero", None),
        ("standard", "field 5", "field 0", "more than zero", "take down field"),
        ("standard", "fire 1; roll 7", "fire 2", "locked", None),
        ("standard", "roll 7", "fire 1", "first roll", None),
        ("standard", "all tall 2; roll 3", "all tall 1", "locked", None),
        ("standard", "field 5", "turn off field", "always works", None),
        ("standard", "", "turn on place 6", "no place 6 bet", None),
        ("standard", "roll 4; dc 5; roll 6", "take down dont come", '"dont come 6"', None),
        ("standard", "", "place 2 for 10", "numbers are 4, 5, 6, 8, 9, 10", None),
        ("standard", "", "field 6 for 10", "takes no number", None),
        ("crapless", "", "dont pass 5", "no don't pass bet", None),
        ("crapless", "", "fire 1", "no fire bet", None),
        ('not_offered = ["come"]', "roll 4", "put 6 for 5", "no put bet", None),
        ("minimum = 1\nmaximum = 3", "", "horn 4", "no horn bet", None),
        ("standard", "", "buy 4 for 1000", "takes $1,050, and the rail", "buy 4 for 953"),
        ("standard", "", "place 6 for 1002", "rail has $1,000", "place 6 for 996"),
        ("standard", "field 995", "place 6 for 6", "rail has $5", "place 6 for 5"),
        ("standard", "field 999", "pass 4", "minimum", None),
        ("standard", "field 994", "place 6 for 4", "minimum", "place 6 for 6"),
        ("standard", "field 993", "place 6 for 7.50", "smallest chip", "place 6 for 7"),
        ("standard", "field 986; 6 for 12", "6 for 60", "rail has $2", "place 6 for 14"),
        ("standard", "roll 4", "pass 3", "puck off", "come for 5"),
        ("minimum = 15\nmaximum = 16", "", "6 for 5", "minimum", "place 6 for 16"),
        ("crapless", "", "big 6 for 5", "no big bet", None),
        ("standard", "field 970", "32 across", "takes $32", None),
    ],
)
def test_a_refusal_gives_the_reason_and_the_nearest_call(table, before, call, reason, nearest):
    seat = Seat(before, table)
    refusal = seat.refusal(call)
    assert reason in refusal.reason
    assert (refusal.nearest and str(refusal.nearest)) == nearest
    if nearest:
        assert str(refusal).endswith(f'Try "{nearest}".')
        seat.say(nearest)


@pytest.mark.parametrize(
    ("table", "calls", "bets"),
    [
        ("standard", "pass 10; pass 5", {"pass": 5}),
        ("standard", "dont pass 5; dont pass 10", {"dont pass": 10}),
        ("standard", "roll 4; come 5; take down come", {}),
        ("standard", "roll 4; put 6 5; roll 4; come 6 for 9", {"come 6": 9}),
        ("standard", "roll 4; come 5; roll 6; put 6 for 9", {"come 6": 9}),
        ("standard", f"{DONT}; dont pass 10", {"dont pass": 10}),
        ("standard", "fire 1; roll 4; fire 1", {"fire": 1}),
        ("standard", "fire 2; fire 1; all small 1; take down all small", {"fire": 1}),
        ("standard", "roll 4; roll 7; fire 1; all tall 1", {"fire": 1, "all tall": 1}),
        ("standard", "hard 4 for 1; pass 5; roll 6; odds 1; 4 down", {"pass": 5, "pass odds": 1}),
        ("maximum = 5", "world 5", {"world": 5}),
        ("maximum = 10", "pass 10; roll 6; odds max", {"pass": 10, "pass odds": 50}),
        ('odds = "unlimited"', "pass 5; roll 6; odds 900", {"pass": 5, "pass odds": 900}),
        ('odds = "unlimited"', f"{DONT}; odds 900; take down dont pass", {}),
        ("standard", f"{DONT}; odds 30; dont pass 5", {"dont pass": 5, "dont pass odds": 30}),
        ("standard", "roll 4; dc 5; roll 9; odds max; take down dont come 9", {}),
    ],
)
def test_calls_that_the_table_takes(table, calls, bets):
    seat = Seat(calls, table)
    assert (seat.bets, seat.profit) == (bets, 0)


@pytest.mark.parametrize(
    ("table", "flat", "limits"),
    [
        ("standard", "pass", "30 40 50 50 40 30"),
        ("standard", "dont pass", "60 60 60 60 60 60"),
        ("bubble", "dont pass", "40 30 24 24 30 40"),
        ("odds = { 4 = 1.55, 9 = 10 }", "pass", "15 40 50 50 100 30"),
    ],
)
def test_full_odds_on_each_point(table, flat, limits):
    seats = [Seat(f"{flat} 10; roll {point}; odds max", table) for point in (4, 5, 6, 8, 9, 10)]
    assert [seat.bets[f"{flat} odds"] for seat in seats] == list(map(Decimal, limits.split()))


def test_lowering_a_dont_bet_touches_only_the_odds_that_are_over_the_limit():
    def changes(odds):
        seat = Seat(f"{DONT}; odds {odds}; odds off")
        return apply_all(seat.house, seat.layout, [Stake(Bet(Kind.DONT_PASS), 500)]).changes

    assert len(changes(30)) == 1
    trimmed = changes(31)[1].after
    assert (trimmed.stake, trimmed.working) == (3000, False)


def test_the_same_bets_make_the_same_layout_in_any_order():
    one, other = Seat("field 5; pass 5; 6 for 6").layout, Seat("6 for 6; pass 5; field 5").layout
    assert len({one, other}) == 1
    travelled = Seat("roll 4; put 5 for 5; come 5; roll 9").layout
    assert travelled == Seat("roll 4; put 9 for 5; put 5 for 5").layout
