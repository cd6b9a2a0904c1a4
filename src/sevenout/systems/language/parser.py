"""Parsing one clause, with the grammar or else as a call that the table would take."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from typing import Any

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedInput, UnexpectedToken
from lark.lark import PostLex

from sevenout.errors import did_you_mean, quoted
from sevenout.rules.bets import GROUPS, PROP_ON
from sevenout.rules.calls import Ambiguous, Refused
from sevenout.rules.orders import Order
from sevenout.rules.phrases import parse
from sevenout.rules.vocabulary import BET_NAMES
from sevenout.systems.language.questions import LIFETIMES, QUESTIONS
from sevenout.systems.language.source import Place

BETS = BET_NAMES | {"yo": PROP_ON[11]}
NUMBER_GROUPS = GROUPS | {"box numbers": GROUPS["across"]}
_TABLES: dict[str, Iterable[str]] = {
    "BET": BETS,
    "GROUP": NUMBER_GROUPS,
    "QUESTION": QUESTIONS,
    "LIFETIME": LIFETIMES,
}

_HEADS = r"when|if|otherwise|else|(for\s+)?each|after\s+that|\w+\s+(hit|time)"
_EXAMPLES = {
    "header": '"when the puck is on:", "each n in inside:" or "first hit:"',
    "action": '"place 6 for 2 units", "press place 6" or "remember hits = 0"',
    "expr": '"3", "2 units", "yes" or "[1, 2, 4]"',
}


def words_of(token: object) -> str:
    """A phrase as its table spells it."""
    return " ".join(re.findall(r"[^\s,-]+", str(token).replace("'", "")))


def parse_clause(text: str, start: str, place: Place) -> Tree[Any]:
    """The tree of a header, an action or an expression."""
    try:
        tree = _parser().parse(text, start=start)
    except UnexpectedInput as error:
        if start == "action" and (spoken := _as_spoken(text, place)):
            return spoken
        column, message = _explain(text, start, error)
        raise place.moved(column).mistake(message) from None
    return tree if isinstance(tree, Tree) else Tree("alone", [tree])


@cache
def keywords() -> frozenset[str]:
    """Every word that the language knows."""
    patterns = " ".join(terminal.pattern.value for terminal in _parser().terminals)
    words = re.findall(r"[a-z]{2,}", re.sub(r"\\[a-zA-Z]", " ", patterns.replace("'?", "")))
    return frozenset(words) - {"st", "nd", "rd", "th"} | {"then"}


@cache
def _parser() -> Lark:
    grammar = files(__package__).joinpath("grammar.lark").read_text("utf-8")
    for name, table in _TABLES.items():
        phrases = "|".join(sorted(table, key=len, reverse=True))
        pattern = phrases.replace(" ", r"[\s-]+").replace("dont", "don'?t")
        grammar += f"\n{name}.{4 if name == 'QUESTION' else 3}: /({pattern})\\b/"
    return Lark(
        grammar,
        parser="lalr",
        lexer="basic",
        start=list(_EXAMPLES),
        postlex=_NumberLists(),
        propagate_positions=True,
    )


class _NumberLists(PostLex):
    """Joins "6 and 8" into one token where it follows a word that takes numbers."""

    _TAKERS = frozenset({"BET", "IN", "IS", "IS_IN", "EXCEPT", "PRESS", "REGRESS", "SWITCH"})

    def process(self, stream: Iterable[Token]) -> Iterator[Token]:
        tokens = list(stream)
        shape = "".join(map(self._letter, tokens))
        done = 0
        for match in re.finditer(r"(?<=h)9-9|(?<=[ht])9(,{1,2}9)+", shape):
            yield from tokens[done : match.start()]
            run, done = tokens[match.start() : match.end()], match.end()
            numbers = [token for token in run if token.type == "NUMBER"]
            kind, joint = ("FACES", "-") if "-" in match[0] else ("NUMBERS", " ")
            yield Token.new_borrow_pos(kind, joint.join(numbers), run[0])
        yield from tokens[done:]

    def _letter(self, token: Token) -> str:
        if token.type in self._TAKERS:
            return "h" if token == "hop" else "t"
        if token in (",", "and", "or"):
            return ","
        return "9" if token.type == "NUMBER" else "-" if token == "-" else "."


def _as_spoken(text: str, place: Place) -> Tree[Any] | None:
    """A call in the table's own words, such as "44 inside" or "odds max"."""
    call = re.sub(r"^\s*keep\b", "", text)
    try:
        order = parse(call)
    except Ambiguous as error:
        raise place.mistake(error) from None
    except Refused as error:
        if error.reason.startswith("Say how much"):
            raise place.mistake(error) from None
        return None
    if not isinstance(order, Order):
        raise place.mistake(f"{quoted(text.strip())} is for a person at the table, not a system.")
    return Tree("spoken", [order, call != text])


def _explain(text: str, start: str, error: UnexpectedInput) -> tuple[int, str]:
    """The column to point at, and what to say."""
    end = len(text.rstrip())
    if isinstance(error, UnexpectedCharacters):
        return error.pos_in_stream or 0, f"{quoted(error.char)} has no meaning here."
    if start == "action" and re.match(rf"\s*({_HEADS})\b", text):
        return end, 'A line that starts this way needs a ":" before what it does.'
    assert isinstance(error, UnexpectedToken)
    ended = error.token.type == "$END"
    column = end if ended else error.token.start_pos or 0
    # A misspelt keyword reads as a name, so the fault may lie before the place where it shows.
    names = [
        token for token in _parser().lex(text[: column + len(error.token)]) if token.type == "NAME"
    ]
    for name in reversed(names[-2:]):
        is_known = name in keywords() or len(name) < 3
        if not is_known and (hint := did_you_mean(name, keywords())):
            return name.start_pos or 0, f"{quoted(name)} is not a word that fits here.{hint}"
    if error.expected == {"NAME"} and not ended:
        return column, f"{quoted(error.token)} already has a meaning. Choose another name."
    fault = "This stops too soon" if ended else f"{quoted(error.token)} does not fit here"
    return column, f"{fault}. Write it like {_EXAMPLES[start]}."
