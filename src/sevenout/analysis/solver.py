"""The exact distribution of a session's result."""

from collections.abc import Callable

import numpy as np

from sevenout.analysis.chain import Budget, Chain
from sevenout.analysis.machine import NEEDS_LEAVING, Array, Machine
from sevenout.analysis.outcomes import Outcomes
from sevenout.analysis.solver_loops import POSITION
from sevenout.systems.terms import Ending


def solve(machine: Machine, budget: Budget, on_progress: Callable[[float], None]) -> Outcomes:
    """Follow every run of dice at once: through the session, and then as the last bets play out."""
    terms = machine.terms
    start = np.zeros(1, POSITION)
    start["rail"], start["turn"] = terms.bankroll, machine.starts
    session = Chain(machine, terms.stops, budget, start, np.ones(1))
    ends, chances, counts = _run(machine, session, on_progress)
    playing, dropped = session.playing, session.dropped
    del session

    is_broke = ends["ending"] == Ending.BROKE
    leavers = _leaving(machine, ends[~is_broke])
    play_out = Chain(
        machine, None, budget._replace(moves=2 * budget.moves), leavers, chances[~is_broke]
    )
    finals, final_chances, more = _run(machine, play_out, lambda share: None)

    finals = np.concatenate([ends[is_broke], finals])
    wealth = finals["rail"] + machine.bands["on_table"][finals["band"]]
    profits, which = np.unique(wealth - terms.bankroll, return_inverse=True)
    profit_chances = np.bincount(which, np.concatenate([chances[is_broke], final_chances]))
    return Outcomes(
        profits,
        profit_chances,
        np.arange(len(playing) + 1),
        np.maximum(-np.diff(playing, prepend=1, append=0), 0),
        np.bincount(ends["ending"], chances, len(Ending)),
        np.array([(profits * profit_chances).sum(), playing.sum(), *(counts + more)]),
        float(dropped + play_out.dropped),
    )


def _run(
    machine: Machine, chain: Chain, on_progress: Callable[[float], None]
) -> tuple[Array, Array, Array]:
    """The positions that a chain ends on, their chances, and its mean action, skips and cuts."""
    chain.run(on_progress)
    met = np.flatnonzero(chain.visits)
    positions, visits = chain.positions[met], chain.visits[met]
    rolled = positions["ending"] == Ending.NOT_YET
    called = rolled | (positions["ending"] == Ending.BROKE)
    on_band = np.bincount(positions["band"], visits * called, len(machine.bands))
    ways = np.bincount(machine.outcome_of)
    throws = machine.bands["throw"][positions["band"][rolled]]
    on_throw = np.bincount(throws, visits[rolled])
    action = machine.edges["action"][: len(on_throw) * len(ways)].reshape(-1, len(ways))
    counts = [
        (on_throw * (action * ways).sum(axis=1)).sum() / 36,
        (on_band * machine.bands["skipped"]).sum(),
        (on_band * machine.bands["cut"]).sum(),
    ]
    out_of_time, chances = chain.at_the_bell()
    return (
        np.concatenate([positions[~rolled], out_of_time]),
        np.concatenate([visits[~rolled], chances]),
        np.array(counts),
    )


def _leaving(machine: Machine, positions: Array) -> Array:
    """The same players, as they start to take their bets down."""
    for turn in np.unique(positions["turn"]).tolist():
        machine.fill(NEEDS_LEAVING, turn, 0)
    leavers = np.zeros(len(positions), POSITION)
    leavers["rail"], leavers["turn"] = (
        positions["rail"],
        machine.bands["leaving"][positions["turn"]],
    )
    return leavers
