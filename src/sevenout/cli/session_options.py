"""The arguments and flags that `replay` and `analyze` share."""

from collections.abc import Mapping
from typing import Annotated, Any

from typer import Argument, Option

from sevenout.errors import CrapsError, quoted
from sevenout.rules.house_file import house_rules
from sevenout.systems.loading import catalog, load_systems
from sevenout.systems.system import System
from sevenout.systems.terms import Terms, session_terms


def complete_system(incomplete: str) -> list[str]:
    return [name for name in catalog() if name.startswith(incomplete)]


SystemsArgument = Annotated[
    list[str],
    Argument(
        metavar="SYSTEM...",
        autocompletion=complete_system,
        help='Built-in names, .craps files, or calls in quotes such as "pass 10, odds max".',
    ),
]
SetOption = Annotated[
    list[str] | None,
    Option("--set", metavar="NAME=VALUE", help="Set a system's parameter. May be repeated."),
]
RollsOption = Annotated[
    int | None, Option("--rolls", metavar="N", help="Stop after this many rolls.")
]
HoursOption = Annotated[
    str | None, Option("--hours", metavar="HOURS", help="Stop after this long.  [default: 3]")
]
ShootersOption = Annotated[
    int | None, Option("--shooters", metavar="N", help="Stop after this many seven-outs.")
]
NoTimeLimitOption = Annotated[
    bool, Option("--no-time-limit", help="Play until the goal, the loss limit or going broke.")
]
WinGoalOption = Annotated[
    str | None, Option("--win-goal", metavar="DOLLARS", help="Stop when this far ahead.")
]
LossLimitOption = Annotated[
    str | None, Option("--loss-limit", metavar="DOLLARS", help="Stop when this far behind.")
]

_HOUSE = ("table", "minimum", "maximum", "odds")
_TERMS = (
    "bankroll",
    "unit",
    "rolls",
    "hours",
    "shooters",
    "no_time_limit",
    "win_goal",
    "loss_limit",
    "rolls_per_hour",
)


def terms_from(flags: Mapping[str, Any]) -> Terms:
    """The terms that a command's flags give, by their names in its function."""
    house = house_rules(**{name: flags[name] for name in _HOUSE})
    return session_terms(house, **{name: flags[name] for name in _TERMS})


def systems_from(given: list[str], settings: list[str] | None) -> list[System]:
    parameters = {}
    for setting in settings or ():
        name, equals, value = setting.partition("=")
        if not equals:
            raise CrapsError(f"--set takes NAME=VALUE, such as high=4, not {quoted(setting)}.")
        parameters[name.strip().replace("-", "_")] = value
    return load_systems(given, parameters)
