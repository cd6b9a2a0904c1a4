"""Flags that several commands share, so that they read and behave alike."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option

from sevenout.dice.seeded import MAX_SEED
from sevenout.errors import CrapsError


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    CSV = "csv"


FormatOption = Annotated[
    Format, Option("--format", case_sensitive=False, help="How to print the result.")
]
SeedOption = Annotated[
    int | None,
    Option("--seed", min=0, max=MAX_SEED, metavar="N", help="Throw the same dice every time."),
]
DiceOption = Annotated[
    Path | None, Option("--dice", metavar="FILE", help="Use the rolls recorded in this file.")
]
PlotOption = Annotated[
    Path | None, Option("--plot", metavar="FILE", help="Draw a chart: .png, .svg or .pdf.")
]

TableOption = Annotated[
    str,
    Option(
        "--table",
        metavar="PRESET|FILE",
        help="House rules: standard, vegas, bubble, crapless, or a .toml file.",
    ),
]
MinOption = Annotated[str | None, Option("--min", metavar="DOLLARS", help="The table minimum.")]
MaxOption = Annotated[str | None, Option("--max", metavar="DOLLARS", help="The table maximum.")]
OddsOption = Annotated[
    str | None,
    Option("--odds", metavar="LIMIT", help="The odds limit: 3-4-5x, 10x, none or unlimited."),
]
BankrollOption = Annotated[
    str, Option("--bankroll", metavar="DOLLARS", help="The money brought to the table.")
]
UnitOption = Annotated[
    str | None,
    Option("--unit", metavar="DOLLARS", help="The basic stake.  [default: the table minimum]"),
]
WorkersOption = Annotated[
    int | None,
    Option("--workers", min=1, max=256, metavar="N", help="Cores for a large run.  [default: all]"),
]
RollsPerHourOption = Annotated[
    int, Option("--rolls-per-hour", min=1, max=10_000, metavar="N", help="The table's pace.")
]


def check_one_source_of_dice(seed: int | None, dice: Path | None) -> None:
    if seed is not None and dice is not None:
        raise CrapsError("--seed throws random dice and --dice reads recorded ones. Give only one.")
