"""Reading the rolls that someone wrote down, as a plain list or as a spreadsheet."""

import re
from collections import Counter
from itertools import islice
from operator import itemgetter

from sevenout.dice import notation
from sevenout.dice.notation import JOIN, Reading, as_pair, as_total
from sevenout.dice.roll import Roll
from sevenout.dice.sheet import BadLine, Header, read_header, read_sheet
from sevenout.errors import CrapsError, quoted

MOST_BYTES = 50_000_000
# How far down a header is looked for, and how long it can be.
_TOP_LINES, _HEADER_LETTERS = 30, 2000

_GAP = r"\s,;|\""
# A spreadsheet's #N/A or #REF! stands where a roll should be, so it is not a comment.
_COMMENT = re.compile(r"#(?!N/A|[A-Z/0]+[!?]).*")
_WORD = re.compile(rf"[(\[]\d, ?\d[)\]]|\d *{JOIN} *\d(?![^{_GAP}])|[^{_GAP}]+")
_FACES_OR_WORD = re.compile(rf"\d(?:(?!\n)[{_GAP}])++\d(?![^{_GAP}])|{_WORD.pattern}")
_FULL_LINE = re.compile(rf"^(?:(?!\n)[{_GAP}])*+[^{_GAP}].*", re.MULTILINE)
_TWO_FACES = re.compile(rf"[{_GAP}]*+[1-6][{_GAP}]++[1-6][{_GAP}]*")
_DATE_OR_TIME = re.compile(r"\b(\d{1,4}([-/.])\d\d?\2\d{2,4}|\d\d?(:\d\d)+|(19|20)\d\d)\b")
_MAYBE_A_ROLL = re.compile(
    r"\d|^#|^\W*$|^(two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|yo|hard|nan)\b",
    re.IGNORECASE,
)


def parse_rolls(text: str, name: str = "the dice") -> list[Roll]:
    """The rolls in a text, of which there is at least one. Messages call the text `name`."""
    try:
        rolls = _parse(re.sub(r"\r\n?", "\n", text))
    except BadLine as fault:
        raise CrapsError(f"{name}, {fault}") from None
    if not rolls:
        raise CrapsError(f"There are no rolls in {name}. Write them like this: 3-4 6-6 2-5")
    return rolls


def _parse(text: str) -> list[Roll]:
    header, end = _find_header(text)
    if header and not header.names_one_column:
        return read_sheet(text[end + 1 :], header, _line_at(text, end))
    declared = {"pairs": as_pair, "totals": as_total}.get(header.kinds[0]) if header else None
    # Blank lines stand in for the heading, so that the others keep their numbers.
    rolls = "\n" * text.count("\n", 0, end) + _COMMENT.sub("", text[end:])
    return _read_list(rolls, declared) if declared else _read_undeclared_list(rolls)


def _find_header(text: str) -> tuple[Header | None, int]:
    """The header if there is one, and where it and any title end."""
    found, end, only_titles = None, 0, True
    for line in islice(_FULL_LINE.finditer(text), _TOP_LINES):
        header = read_header(line[0]) if len(line[0]) <= _HEADER_LETTERS else None
        if header and not header.names_one_column:
            return header, line.end()
        written = _COMMENT.sub("", line[0]).strip('\t ,;"')
        words = _DATE_OR_TIME.sub("", written).strip()
        if re.match(r"[(\[]?\d", words):
            break
        # Without a header below it, a line is a title only if it cannot be a roll gone wrong.
        only_titles = only_titles and not (written and _MAYBE_A_ROLL.search(words))
        if header or only_titles:
            found, end = header or found, line.end()
    return found, end


def _read_undeclared_list(text: str) -> list[Roll]:
    words = Counter(map(itemgetter(0), _WORD.finditer(text)))
    if _has_two_faces_a_line(text):
        if all(map(as_total, words)):
            line = next(_FULL_LINE.finditer(text))
            cause = f"{quoted(line[0].strip())} could be two totals or the faces of one roll."
            raise _two_ways(_line_at(text, line.start()), cause)
        return _read_list(text, as_pair)
    if reading := notation.choose_reading(words):
        return _read_list(text, reading, _WORD)
    first = next(word for word in _WORD.finditer(text) if as_pair(word[0]) != as_total(word[0]))
    raise _two_ways(_line_at(text, first.start()), notation.explain_two_ways(words))


def _has_two_faces_a_line(text: str) -> bool:
    """Whether at least half the lines do: the rest may be slips, which must then be reported."""
    lines = Counter(map(itemgetter(0), _FULL_LINE.finditer(text)))
    fitting = sum(times for line, times in lines.items() if _TWO_FACES.fullmatch(line))
    return 2 * fitting >= lines.total() > 0


def _two_ways(line: int, cause: str) -> BadLine:
    return BadLine(line, f'{cause} To choose, add a first line that says "totals" or "pairs".')


def _read_list(text: str, reading: Reading, words: re.Pattern[str] | None = None) -> list[Roll]:
    rolls = []
    for word in (words or (_FACES_OR_WORD if reading is as_pair else _WORD)).finditer(text):
        if not (roll := reading(word[0])):
            raise BadLine(_line_at(text, word.start()), _explain(word[0], reading))
        rolls.append(roll)
    return rolls


def _explain(word: str, reading: Reading) -> str:
    cause = notation.explain_bad_roll(word, reading)
    if word[0].isalpha():
        return f'{cause} Start a note with "#", or name columns "Die 1", "Die 2" or "Total".'
    if reading is as_total and word == "1":
        return f'{cause} If these are faces, add a first line that says "pairs".'
    return cause


def _line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1
