"""The commands `analyze` and `replay`, and their recorded dice, for Python programs."""

import os
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from sevenout.dice.roll import Roll
from sevenout.dice.seeded import choose_seed, seeded_rolls
from sevenout.errors import CrapsError
from sevenout.rules.house import House
from sevenout.rules.house_file import house_rules
from sevenout.rules.money import Dollars
from sevenout.rules.phrases import Throw, parse
from sevenout.systems.ledger import Replay, replay_of, row_of
from sevenout.systems.loading import Given, load_systems
from sevenout.systems.session import Session
from sevenout.systems.terms import MAX_SESSIONS, ROLLS_PER_HOUR, check_count, session_terms
from sevenout.table.keeping import read_dice

if TYPE_CHECKING:
    from sevenout.analysis.report import Analysis


def analyze(
    *systems: Given,
    table: str | os.PathLike[str] | House = "standard",
    minimum: Dollars | None = None,
    maximum: Dollars | None = None,
    odds: str | int | None = None,
    bankroll: Dollars = 500,
    unit: Dollars | None = None,
    rolls: int | None = None,
    hours: float | None = None,
    shooters: int | None = None,
    no_time_limit: bool = False,
    win_goal: Dollars | None = None,
    loss_limit: Dollars | None = None,
    rolls_per_hour: int = ROLLS_PER_HOUR,
    parameters: Mapping[str, object] | None = None,
    method: Literal["auto", "exact", "simulate"] = "auto",
    sessions: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
) -> "Analysis":
    """What sessions with each system come to: exactly if that is quick, or else by simulation.

    A system is a built-in name, a `.craps` file, the text of one, calls such as
    "pass 10, odds max", or a function of a `Player`. With no length, a session is three hours.
    """
    terms = session_terms(
        house_rules(table, minimum=minimum, maximum=maximum, odds=odds),
        bankroll=bankroll,
        unit=unit,
        rolls=rolls,
        hours=hours,
        shooters=shooters,
        no_time_limit=no_time_limit,
        win_goal=win_goal,
        loss_limit=loss_limit,
        rolls_per_hour=rolls_per_hour,
    )
    loaded = load_systems(systems, parameters or {})
    from sevenout.analysis.methods import analyze_systems  # This loads Numba.

    return analyze_systems(
        loaded, terms, method=method, sessions=sessions, seed=seed, workers=workers
    )


def replay(
    system: Given,
    *,
    dice: str | os.PathLike[str] | Iterable[str | int | Roll] | None = None,
    seed: int | None = None,
    session: int = 1,
    table: str | os.PathLike[str] | House = "standard",
    minimum: Dollars | None = None,
    maximum: Dollars | None = None,
    odds: str | int | None = None,
    bankroll: Dollars = 500,
    unit: Dollars | None = None,
    rolls: int | None = None,
    hours: float | None = None,
    shooters: int | None = None,
    no_time_limit: bool = False,
    win_goal: Dollars | None = None,
    loss_limit: Dollars | None = None,
    rolls_per_hour: int = ROLLS_PER_HOUR,
    parameters: Mapping[str, object] | None = None,
) -> Replay:
    """One session with one system, roll by roll.

    `dice` is a file of rolls, a saved game, or a list such as ["3-4", "6-6"] or [7, 12]. Without
    it the dice are those of `session` number so-and-so in a simulation with the same `seed`.
    """
    terms = session_terms(
        house_rules(table, minimum=minimum, maximum=maximum, odds=odds),
        bankroll=bankroll,
        unit=unit,
        rolls=rolls,
        hours=hours,
        shooters=shooters,
        no_time_limit=no_time_limit
        or (dice is not None and (rolls, hours, shooters) == (None,) * 3),
        win_goal=win_goal,
        loss_limit=loss_limit,
        rolls_per_hour=rolls_per_hour,
    )
    check_count(session, "The session", MAX_SESSIONS)
    if dice is not None and (seed, session) != (None, 1):
        raise CrapsError("Give recorded dice, or a seed and a session, but not both.")
    thrown = seeded_rolls(choose_seed(seed), session - 1) if dice is None else _recorded(dice)
    played = Session(load_systems([system], parameters or {})[0], terms, thrown)
    return replay_of(played, [row_of(entry) for entry in played])


def read_rolls(path: str | os.PathLike[str]) -> list[Roll]:
    """The rolls in a file of recorded dice, or in a saved game."""
    return read_dice(Path(path), warnings.warn)


def _recorded(dice: str | os.PathLike[str] | Iterable[str | int | Roll]) -> Iterable[Roll]:
    if isinstance(dice, str | os.PathLike):
        return read_rolls(dice)
    return [_read_roll(roll) for roll in dice]


def _read_roll(roll: str | int | Roll) -> Roll:
    said = parse(f"roll {roll}")
    if not isinstance(said, Throw) or said.roll is None:
        raise CrapsError('A roll is two faces, such as "3-4", or their total.')
    return said.roll
