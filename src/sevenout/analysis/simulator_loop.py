"""The simulator's compiled loop. It walks a machine's arrays, and knows nothing about craps."""

import numpy as np

from sevenout.analysis.machine import (
    HAS_BETS,
    MET_MISTAKE,
    MISTAKE,
    NEEDS_BAND,
    NEEDS_EDGE,
    NEEDS_LEAVING,
    UNKNOWN,
    Array,
)
from sevenout.analysis.shortcuts import coast
from sevenout.analysis.walking import ending_at, find_band
from sevenout.compiled import compiled_lean
from sevenout.dice.seeded import ROLLS_PER_DRAW
from sevenout.dice.seeded_compiled import draw, stream_key, take
from sevenout.systems.terms import MAX_ROLLS, Ending, Stops

EMPTY, NEVER_ENDS, BROKE = -1, 5, Ending.BROKE.value

# A session in progress. It waits in its seat while Python fills in what it `need`s.
SEAT = np.dtype(
    [(name, np.int64) for name in ("session", "rail", "thrown", "rolls", "shooters", "ending")]
    + [(name, np.int64) for name in ("action", "skipped", "cut", "need", "index", "at_rail")]
)
RESULT = np.dtype(
    [(name, np.int64) for name in ("wealth", "rolls", "action", "skipped", "cut", "ending")]
)


@compiled_lean
def play_seats(
    seats: Array,
    turns: Array,
    queue: Array,
    results: Array,
    first: int,
    machine: tuple[Array, Array, Array, Array, Array],
    stops: Stops,
    bankroll: int,
    seed: np.uint64,
    fuel: int,
) -> None:
    """Play sessions `queue[0]` up to `queue[1]`, until each seat waits or the fuel runs out."""
    starts = machine[3]
    for at in range(len(seats)):
        seat = seats[at]
        while fuel > 0 and not seat.need:
            if seat.session == EMPTY:
                if queue[0] == queue[1]:
                    break
                seat.session, seat.rail = queue[0], bankroll
                seat.thrown = seat.rolls = seat.shooters = seat.ending = 0
                seat.action = seat.skipped = seat.cut = 0
                for part in range(len(starts)):
                    turns[at, 0, part] = starts[part]
                queue[0] += 1
            fuel += seat.thrown - 1
            is_over = _play(seat, turns[at], machine, stops, seed, fuel + 1)
            fuel -= seat.thrown
            if is_over:
                result = results[seat.session - first]
                result.wealth, result.rolls, result.ending = seat.rail, seat.rolls, seat.ending
                result.action, result.skipped, result.cut = seat.action, seat.skipped, seat.cut
                seat.session = EMPTY


@compiled_lean
def _play(
    seat: np.record,
    turns: Array,
    machine: tuple[Array, Array, Array, Array, Array],
    stops: Stops,
    seed: np.uint64,
    until: int,
) -> bool:
    """Play one session on, and say whether it is over.

    A roll changes nothing until all that it needs is known, so the session can wait at any roll.
    For that, `turns` has two rows, which hold the parts' turns on even and on odd rolls.
    """
    bands, edges, outcome_of, starts, shortcuts = machine
    width = outcome_of[-1] + 1
    rail, thrown, rolls, shooters = seat.rail, seat.thrown, seat.rolls, seat.shooters
    ending, action, skipped, cut = seat.ending, seat.action, seat.skipped, seat.cut
    key = stream_key(seed, seat.session)
    fraction = draw(key, thrown // ROLLS_PER_DRAW)
    for _ in range(thrown % ROLLS_PER_DRAW):
        fraction = take(fraction, 36)[1]
    is_over, skips = False, 0
    while thrown < until:
        if not ending and not skips and shooters < stops.shooters:
            wealth = rail + _on_table(bands, turns[thrown & 1])
            most = min(min(stops.rolls, MAX_ROLLS) - rolls, until - thrown)
            dice = key, fraction, thrown
            made, wealth, at_stake, fraction = coast(
                shortcuts, outcome_of, turns, stops, wealth, dice, most
            )
            thrown, rolls, action = thrown + made, rolls + made, action + at_stake
            rail = wealth - _on_table(bands, turns[thrown & 1])
        roll, rest = take(fraction, 36)
        now = thrown & 1
        left, wealth, to_rail, at_stake = rail, rail, 0, 0
        flags = skips = cuts = seven_out = 0
        unknown = mistaken = UNKNOWN
        for part in range(len(starts)):
            found = find_band(bands, turns[now, part], left)
            if found == UNKNOWN:
                seat.need, seat.index, seat.at_rail = NEEDS_BAND, turns[now, part], left
                break
            band = bands[found]
            left, wealth = left - band.cost, wealth + band.on_table
            flags, skips, cuts = flags | band.flags, skips + band.skipped, cuts + band.cut
            if band.flags & MISTAKE and mistaken == UNKNOWN:
                mistaken = found
            index = band.throw * width + outcome_of[roll]
            edge = edges[index]
            turns[1 - now, part] = edge.turn
            to_rail, at_stake = to_rail + edge.to_rail, at_stake + edge.action
            seven_out = edge.seven_out
            if edge.turn == UNKNOWN:
                unknown = index
        if seat.need:
            break
        if not ending:
            reason = ending_at(stops, wealth, rolls, shooters, flags, skips)
            if reason and reason != BROKE:
                if not _leave(seat, bands, turns[now]):
                    break
                ending = reason
                continue
            ending = reason
        if ending and not flags & HAS_BETS:
            rail, skipped, cut, is_over = left, skipped + skips, cut + cuts, True
            break
        if mistaken != UNKNOWN:
            seat.need, seat.index = MET_MISTAKE, mistaken
        elif not ending and rolls >= MAX_ROLLS:
            seat.need = NEVER_ENDS
        elif unknown != UNKNOWN:
            seat.need, seat.index = NEEDS_EDGE, unknown
        if seat.need:
            break
        rail, action, skipped, cut = left + to_rail, action + at_stake, skipped + skips, cut + cuts
        thrown, rolls, shooters = thrown + 1, rolls + (not ending), shooters + seven_out
        fraction = rest if thrown % ROLLS_PER_DRAW else draw(key, thrown // ROLLS_PER_DRAW)
    seat.rail, seat.thrown, seat.rolls, seat.shooters = rail, thrown, rolls, shooters
    seat.ending, seat.action, seat.skipped, seat.cut = ending, action, skipped, cut
    return is_over


@compiled_lean
def _on_table(bands: Array, turns: Array) -> int:
    total = 0
    for turn in turns:
        total += bands[turn].on_table
    return total


@compiled_lean
def _leave(seat: np.record, bands: Array, turns: Array) -> bool:
    """Move every part to the turn that takes its bets down, if all of those are known."""
    for turn in turns:
        if bands[turn].leaving == UNKNOWN:
            seat.need, seat.index = NEEDS_LEAVING, turn
            return False
    for part in range(len(turns)):
        turns[part] = bands[turns[part]].leaving
    return True
