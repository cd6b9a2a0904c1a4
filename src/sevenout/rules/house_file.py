"""House rules from a preset, a TOML file and flags, each on top of the one before."""

import os
import tomllib
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from sevenout.errors import CrapsError, did_you_mean, printable, quoted
from sevenout.files import read_text
from sevenout.rules.bets import FIRE_POINTS
from sevenout.rules.house import House
from sevenout.rules.house_values import RULES, inline_table, plain_key, read_payout, write_payout
from sevenout.rules.money import Dollars, money

PRESETS = ("standard", "vegas", "bubble", "crapless")
VERSION = 1
MAX_BYTES = 20_000

# Rows of the pay table that can take more numbers than the standard table pays on.
_OPEN_ROWS = {"field": range(2, 13), "fire": range(1, FIRE_POINTS + 1)}


def house_rules(
    table: str | os.PathLike[str] | House = "standard",
    *,
    minimum: Dollars | None = None,
    maximum: Dollars | None = None,
    odds: str | int | None = None,
) -> House:
    """The rules of a preset or a TOML file, with any of three rules changed on top."""
    house = table if isinstance(table, House) else _find(os.fspath(table))
    given = {"minimum": minimum, "maximum": maximum, "odds": odds}
    changes = {
        key: RULES[key].read(value, f"The table's {key}")
        for key, value in given.items()
        if value is not None
    }
    return _checked(replace(house, **changes)) if changes else house


def read_house(text: str, name: str) -> House:
    """The rules that a TOML text sets on top of its preset."""
    try:
        settings = _parse(text)
        if str(settings.pop("version", VERSION)) != str(VERSION):
            raise CrapsError(f"This release reads version {VERSION} only. Upgrade sevenout.")
        preset = str(settings.pop("preset", "standard")).strip().lower()
        if preset not in PRESETS:
            raise _no_such_preset(preset)
        return _build(name, _preset(preset), settings)
    except CrapsError as error:
        raise CrapsError(f"{name}: {error}") from None


def write_house(house: House) -> str:
    """Every rule, as a TOML text to edit that `read_house` reads back the same."""
    lines = [f"# House rules: {printable(house.name)}", f"version = {VERSION}", ""]
    for key, rule in RULES.items():
        lines.append(f"{f'{key} = {rule.write(getattr(house, key))}':<35} # {rule.meaning}")
    lines += ["", "# The fire bet pays by points made. The other numbers are totals.", "[pays]"]
    rows: dict[str, dict[int, str]] = {}
    for (row, number), payout in house.pays.items():
        rows.setdefault(row, {})[number] = f'"{write_payout(payout)}"'
    lines += [f"{row} = {cells.get(0) or inline_table(cells)}" for row, cells in rows.items()]
    return "\n".join(lines) + "\n"


def _find(table: str) -> House:
    if table.lower() in PRESETS:
        return _preset(table.lower())
    if not Path(table).suffix and not os.path.lexists(table):
        raise _no_such_preset(table)
    return read_house(read_text(Path(table), MAX_BYTES), table)


def _no_such_preset(name: str) -> CrapsError:
    return CrapsError(
        f"There is no preset {quoted(name)}.{did_you_mean(name, PRESETS)} "
        f"The presets are {', '.join(PRESETS)}."
    )


@cache
def _preset(name: str) -> House:
    text = files(__package__).joinpath("presets").joinpath(f"{name}.toml").read_text("utf-8")
    return _build(name, None if name == "standard" else _preset("standard"), _parse(text))


def _parse(text: str) -> dict[str, Any]:
    try:
        return _plain_keys(tomllib.loads(text, parse_float=Decimal))
    except tomllib.TOMLDecodeError as error:
        raise CrapsError(f'{error}. Write each rule like minimum = 10 or odds = "2x".') from None
    except CrapsError:
        raise
    except (ValueError, ArithmeticError, RecursionError):
        raise CrapsError("A value is too long or too deeply nested to be a house rule.") from None


def _plain_keys(table: dict[str, Any]) -> dict[str, Any]:
    plain: dict[str, Any] = {}
    for key, value in table.items():
        if plain_key(key) in plain:
            raise CrapsError(f"{quoted(key)} is set twice.")
        plain[plain_key(key)] = _plain_keys(value) if isinstance(value, dict) else value
    return plain


def _build(name: str, base: House | None, settings: dict[str, Any]) -> House:
    values = {key: getattr(base, key) for key in (*RULES, "pays")} if base else {"pays": {}}
    for key, value in settings.items():
        if key == "pays":
            values[key] = {**values[key], **_read_pays(value, base)}
        elif key not in RULES:
            is_payout = any(row == key for row, _ in values["pays"])
            hint = did_you_mean(key, [*RULES, "pays", "preset"])
            hint = " Payouts go under [pays]." if is_payout else hint
            raise CrapsError(f"There is no house rule {quoted(key)}.{hint}")
        elif key == "odds" and isinstance(value, dict):
            values[key] = {**values[key], **RULES[key].read(value, key)}
        else:
            values[key] = RULES[key].read(value, key)
    return _checked(House(name, **values))


def _read_pays(table: object, base: House | None) -> dict[tuple[str, int], Fraction]:
    if not isinstance(table, dict):
        raise CrapsError('pays is a section: write [pays], and under it any_seven = "4:1".')
    pays = {}
    for row, value in table.items():
        cells = value if isinstance(value, dict) else {"0": value}
        if base:
            _check_row(base, row, set(cells))
        for number, payout in cells.items():
            pays[row, int(number)] = read_payout(payout, f"pays.{row}.{number}".removesuffix(".0"))
    return pays


def _check_row(base: House, row: str, given: set[str]) -> None:
    numbers = _OPEN_ROWS.get(row) or [number for name, number in base.pays if name == row]
    if row in RULES and not numbers:
        raise CrapsError(f"{row} is not a payout: move it above [pays].")
    if not numbers:
        hint = did_you_mean(row, {name for name, _ in base.pays})
        raise CrapsError(f"There is no payout {quoted(row)}.{hint}")
    if given <= set(map(str, numbers)):
        return
    if numbers == [0]:
        raise CrapsError(f'pays.{row} takes one payout, such as "1:1".')
    raise CrapsError(
        f"pays.{row} takes a payout for each of {', '.join(map(str, numbers))}, "
        f'such as {row} = {{ {numbers[-1]} = "3:1" }}.'
    )


def _checked(house: House) -> House:
    for key in ("minimum", "prop_minimum", "maximum", "commission_minimum"):
        if (amount := getattr(house, key)) % house.chip:
            raise CrapsError(
                f"The {key}, {money(amount)}, must be whole {money(house.chip)} chips."
            )
    for key in ("minimum", "prop_minimum"):
        if (amount := getattr(house, key)) > house.maximum:
            raise CrapsError(
                f"The {key}, {money(amount)}, is above the maximum, {money(house.maximum)}."
            )
    return house
