"""Recorded dice in a spreadsheet: a header row that names the columns, then one roll a row."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from sevenout.dice import notation
from sevenout.dice.notation import Reading, as_faces, as_pair, as_total
from sevenout.dice.roll import Roll
from sevenout.errors import CrapsError, quoted

# What a column holds, by its name in lower case without spaces or punctuation.
_KINDS = {
    "first": r"(die|dice|d|face)(1|one|a)|(first|1st|left)(die|dice|face)",
    "second": r"(die|dice|d|face)(2|two|b)|(second|2nd|right)(die|dice|face)",
    "pairs": r"pairs?|faces",
    "totals": r"(dice|roll)?(totals?|sums?)",
    # These may hold pairs or totals, and "roll" often only counts the rows.
    "dice": r"dice(rolls?)?",
    "result": r"results?|outcomes?|rolled",
    "roll": r"rolls?|throws?",
}
_EITHER = ("dice", "result", "roll")


class Header(NamedTuple):
    names: list[str]
    kinds: list[str]  # "" for a column of no interest
    delimiter: str

    @property
    def names_one_column(self) -> bool:
        return len(self.kinds) == 1


class BadLine(CrapsError):
    """A fault in recorded dice, before the file's name is put to it."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")


def read_header(line: str) -> Header | None:
    """The header that a line is, if it names a column of dice."""
    if line.lstrip('" ').startswith("#") and not re.match(r'[" ]*#[" ]*[,;\t|]', line):
        return None
    delimiter = max(",;\t|", key=line.count)
    row = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    cells, words = [cell.strip() for cell in row], re.findall(r"\S+(?: [12]\b)?", line)
    if len(cells) == 1 and not _kind(line) and all(map(_kind, words)):
        cells, delimiter = words, " "
    kinds = [_kind(cell) for cell in cells]
    has_data = any(re.fullmatch(r"[\W\d]*", cell) and re.search(r"\d", cell) for cell in cells)
    return Header(cells, kinds, delimiter) if any(kinds) and not has_data else None


def _kind(name: str) -> str:
    letters = re.sub(r"[\W_]", "", name.lower())
    return next((kind for kind, names in _KINDS.items() if re.fullmatch(names, letters)), "")


def read_sheet(text: str, header: Header, start: int) -> list[Roll]:
    """The rolls in the text below a header, which is on line `start`."""
    kinds = _check_header(header, start)
    readings: dict[int, Reading] = {
        kinds.index(kind): reading
        for kind, reading in (("pairs", as_pair), ("totals", as_total))
        if kind in kinds
    }
    faces = (kinds.index("first"), kinds.index("second")) if "first" in kinds else None
    either = [kinds.index(kind) for kind in _EITHER if kind in kinds]
    if either and not faces and "pairs" not in kinds:
        if "totals" in kinds:
            readings = _find_pairs(_rows(text, header, start), either, kinds) | readings
        else:
            readings[either[0]] = _choose_reading(_rows(text, header, start), either[0], start)
    return [_read_row(*row, faces, readings) for row in _rows(text, header, start)]


def _check_header(header: Header, line: int) -> list[str]:
    kinds = header.kinds
    fix = 'Name the columns "Die 1" and "Die 2", or one column "Pair" or "Total".'
    if ("first" in kinds) != ("second" in kinds):
        raise BadLine(line, f"only one die has a column. {fix}")
    if any(kind and kinds.count(kind) > 1 for kind in kinds):
        raise BadLine(line, f"two columns have names that mean the same. {fix}")
    return kinds


Rows = Iterator[tuple[int, list[str]]]


def _find_pairs(rows: Rows, columns: list[int], kinds: list[str]) -> dict[int, Reading]:
    """Which of the columns beside the totals hold faces, and not a row number or a "win"."""
    top, totals = [cells for _, cells in islice(rows, 100)], kinds.index("totals")
    return {
        at: as_pair
        for at in columns
        if kinds[at] == "dice"
        or 2 * sum(_is_faces(row[at], row[totals]) for row in top) >= len(top)
    }


def _is_faces(cell: str, total: str) -> bool:
    pair, stated = as_pair(cell), as_total(total)
    return bool(pair and (not cell.isdigit() or (stated and _agree(pair, stated))))


def _choose_reading(rows: Rows, column: int, start: int) -> Reading:
    words = Counter(cells[column] for _, cells in rows)
    if reading := notation.choose_reading(words):
        return reading
    raise BadLine(start, f'{notation.explain_two_ways(words)} Name the column "totals" or "pairs".')


def _rows(text: str, header: Header, start: int) -> Rows:
    """Each row's line number and cells, without empty rows, comments and repeats of the header."""
    width, delimiter = len(header.kinds), header.delimiter
    lines = (row.strip(" \n") + "\n" for row in io.StringIO(text))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = start + 1
    try:
        for row in reader:
            cells = [cell.strip() for cell in row] + [""] * (width - len(row))
            if start + reader.line_num > line and _hides_a_row(row, header):
                raise csv.Error
            if any(cells) and not _is_aside(cells, header):
                if any(cells[width:]):
                    raise BadLine(
                        line,
                        "this row has more cells than the header. "
                        f"Put quotation marks around any cell that holds {quoted(delimiter)}.",
                    )
                yield line, cells
            line = start + reader.line_num + 1
    except csv.Error:
        raise BadLine(
            line, "a cell does not end where it should. Check this row's quotation marks."
        ) from None


def _hides_a_row(cells: list[str], header: Header) -> bool:
    """Whether a stray quotation mark has turned the rows below it into one long note."""
    return any(
        line.count(header.delimiter) >= len(header.kinds) - 1 and re.search(r"\d", line)
        for cell in cells
        for line in cell.split("\n")[1:]
    )


def _is_aside(cells: list[str], header: Header) -> bool:
    """Whether a row is a comment, or the header again."""
    return cells[0].startswith("# ") or cells == header.names


def _read_row(
    line: int, cells: list[str], faces: tuple[int, int] | None, readings: dict[int, Reading]
) -> Roll:
    rolls = []
    if faces and any(dice := (cells[faces[0]], cells[faces[1]])):
        if not (roll := as_faces(*dice)):
            shown = " and ".join(map(quoted, dice))
            raise BadLine(line, f"{shown} are not two faces. Write each die from 1 to 6.")
        rolls.append(roll)
    for column, reading in readings.items():
        if word := cells[column]:
            if not (roll := reading(word)):
                raise BadLine(line, notation.explain_bad_roll(word, reading))
            rolls.append(roll)
    if not rolls:
        raise BadLine(line, 'this row has no roll. Fill it in, or start the row with "# ".')
    for other in rolls[1:]:
        if not _agree(rolls[0], other):
            raise BadLine(
                line, f"the dice show {rolls[0]}, but the row also says {other}. Mend one."
            )
    return rolls[0]


def _agree(roll: Roll, other: Roll) -> bool:
    if roll.faces and other.faces:
        return sorted(roll.faces) == sorted(other.faces)
    return roll.total == other.total
