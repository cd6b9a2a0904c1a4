"""What to say about a clause that does not parse."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from difflib import get_close_matches

from lark import Token, UnexpectedCharacters, UnexpectedInput, UnexpectedToken

from sevenout.errors import quoted
from sevenout.systems.language.spoken import is_call

_HEADS = r"when|if|otherwise|else|(for\s+)?each|after\s+that|\w+\s+(hit|time)"
_EXAMPLES = {
    "header": '"when the puck is on:", "when place 6 wins:", "when the last roll is 7:", '
    '"each n in inside:" or "first hit:"',
    "action": '"place 6 for 2 units", "press place 6 by 1 unit" or "remember hits = 0"',
    "expr": '"3", "2 units", "yes" or "[1, 2, 4]"',
}
# Words from the table and from other languages that no spelling check would put right.
_SYNONYMS = {
    "hits": "wins",
    "pays": "wins",
    "won": "wins",
    "lost": "loses",
    "while": "when",
    "elif": "otherwise when",
    "quit": "stop",
    "leave": "stop",
    "var": "remember",
}


def explain(
    text: str,
    start: str,
    error: UnexpectedInput,
    tokens: Sequence[Token],
    known: Collection[str],
    parses: Callable[[str], bool],
) -> tuple[int, str]:
    """The column to point at, and what to say."""
    end = len(text.rstrip())
    if isinstance(error, UnexpectedCharacters):
        return error.pos_in_stream or 0, f"{quoted(error.char)} has no meaning here."
    assert isinstance(error, UnexpectedToken)
    if taken := re.match(r"(?:(?:remember|let|parameter)\s+)?+(\w+)\s*=|each\s+(\w+)\s+in\b", text):
        column, name = taken.start(taken.lastindex or 0), taken[1] or taken[2]
        if any(token.start_pos == column and token.type != "NAME" for token in tokens):
            return column, f"{quoted(name)} already has a meaning. Choose another name."
    if start == "action" and re.match(rf"\s*({_HEADS})\b", text):
        return end, 'A line that starts this way needs a ":" before what it does.'
    if start == "action" and is_call(f"{text} for 1 unit"):
        return end, f'Say how much, as in "{" ".join(text.split())} for 1 unit".'
    for word, better in _respellings(tokens, known):
        column = word.start_pos or 0
        if parses(text[:column] + better + text[column + len(word) :]):
            return column, f'{quoted(word)} is not a word that fits here. Did you mean "{better}"?'
    if start == "action" and error.token in ("when", "if"):
        return error.token.start_pos or 0, 'The condition comes first: "when profit > 50: stop".'
    if re.fullmatch(r"\w+\s*(\+\+|--|[-+]=.*)", text):
        return error.token.start_pos or 0, 'Write it like "add 1 to hits" or "hits = hits - 1".'
    if error.token.type == "$END":
        return end, f"This stops too soon. Write it like {_EXAMPLES[start]}."
    fault = f"{quoted(error.token)} does not fit here. Write it like {_EXAMPLES[start]}."
    return error.token.start_pos or 0, fault


def _respellings(tokens: Sequence[Token], known: Collection[str]) -> Iterator[tuple[Token, str]]:
    """A misspelt keyword reads as a name, so the fault may lie far from where it shows."""
    for word in [token for token in tokens if token.type == "NAME"][:8]:
        if word in _SYNONYMS:
            yield word, _SYNONYMS[word]
        for better in get_close_matches(word[:60], known, n=5) if len(word) > 2 else ():
            yield word, better
