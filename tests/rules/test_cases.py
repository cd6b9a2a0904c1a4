import json
from pathlib import Path

import pytest
from rules.seat import Seat

CASES = json.loads((Path(__file__).parents[1] / "data" / "table-cases.json").read_text("utf-8"))


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_the_state_after_every_line(case):
    seat = Seat(bankroll=case["bankroll"])
    for step in case["steps"]:
        (seat.say if step["ok"] else seat.refusal)(step["say"])
        state = seat.layout.point, seat.rail, seat.layout.on_table
        assert state == (step["point"], step["rail"] * 100, step["on_table"] * 100), step["say"]
