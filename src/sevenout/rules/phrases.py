"""The call parser. It reads the full forms, and what players really say, in any word order."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from sevenout.dice.roll import FACES, WAYS, Roll
from sevenout.errors import CrapsError
from sevenout.rules.bets import (
    ALL_BETS,
    BOX_BETS,
    COME_BOXES,
    FLAT,
    NUMBERS_OF,
    ODDS,
    ODDS_OF,
    ON_THE_LINE,
    PARTS,
    PROP_ON,
    SPOTS,
    STAYS_UP,
    WRONG_WAY,
    Bet,
    Kind,
    bets_of,
)
from sevenout.rules.calls import Ambiguous, NotUnderstood
from sevenout.rules.line import BOX_NUMBERS
from sevenout.rules.money import DOLLAR, cents
from sevenout.rules.orders import SWITCHES, How, Order, Verb
from sevenout.rules.vocabulary import Is, Token, tokens_of


class Throw(NamedTuple):
    """ "roll" throws the dice, and "roll 3-4" says what real dice showed."""

    roll: Roll | None


class SameBet(NamedTuple):
    """ "same bet": put back what the last roll took down."""


Phrase: TypeAlias = Order | Throw | SameBet
Choices: TypeAlias = tuple[tuple[Bet, ...], ...]

_NUMBERS = (Is.FIGURE, Is.NAMED)
_AMOUNT_WORDS = ("full", "half", "unit", "one unit")
_AND, _ON, _PLACE = Token(Is.WORD, "and"), Token(Is.WORD, "on"), Token(Is.KIND, Kind.PLACE)


class _Amount(NamedTuple):
    lead: str  # The word before it: "for", "to", "by", "to win", or none.
    figure: int | Fraction
    how: How | None = None
    in_units: bool = False


@lru_cache(maxsize=1 << 10)
def parse(text: str) -> Phrase:
    tokens = tokens_of(text)
    if _take(tokens, "roll") or [token.type for token in tokens] == [Is.FACES]:
        return Throw(_roll(tokens))
    if tokens == [Token(Is.WORD, "same")]:
        return SameBet()
    if not tokens:
        raise NotUnderstood('Say a call, such as "pass 10" or "roll".')
    _check_not_dice(tokens)
    verb = _verb(tokens)
    each, except_point = _take(tokens, "each"), _take(tokens, "except point")
    on_a_group = not each and any(token.type is Is.GROUP for token in tokens)
    amount = _amount(tokens, verb)
    choices, whichever = _choices(tokens, verb)
    order = Order(verb, choices, whichever=whichever, except_point=except_point)
    order = _with_amount(order, amount, on_a_group)
    if not each and Token(Is.KIND, Kind.HARD) in tokens and not _values(tokens, *_NUMBERS):
        _check_hardways(order)
    return order


@lru_cache(maxsize=1 << 10)
def parse_bets(text: str) -> tuple[Bet, ...]:
    """The bets that a name such as "place 6", "place inside" or "come bets" covers."""
    tokens = tokens_of(text)
    if not tokens:
        raise NotUnderstood('Name a bet, such as "place 6".')
    choices, _ = _choices(tokens, Verb.TAKE_DOWN)
    return tuple(bet for choice in choices for bet in choice)


def _take(tokens: list[Token], word: str) -> bool:
    """Remove a word wherever it stands, and say whether it was there."""
    count = len(tokens)
    tokens[:] = [token for token in tokens if token != (Is.WORD, word)]
    return len(tokens) < count


def _values(tokens: list[Token], *types: Is) -> list[Token]:
    return list(dict.fromkeys(token for token in tokens if token.type in types))


def _roll(tokens: list[Token]) -> Roll | None:
    if not tokens:
        return None
    figures = [
        figure.strip()
        for token in tokens
        if token != _AND
        for figure in (token.value.split("-") if token.type is Is.FACES else [str(token.value)])
    ]
    readable = all(token == _AND or token.type in (*_NUMBERS, Is.FACES) for token in tokens)
    if readable and all(figure.isdecimal() for figure in figures):
        if len(figures) == 1 and int(figures[0]) in WAYS:
            return Roll(int(figures[0]))
        faces = [int(face) for face in (figures[0] if len(figures) == 1 else figures)]
        if len(faces) == 2 and all(face in FACES for face in faces):
            return Roll.of(*faces)
    raise NotUnderstood('A roll is two faces from 1 to 6, such as "roll 3-4", or their total.')


def _check_not_dice(tokens: list[Token]) -> None:
    """Bare figures such as "7", "34" or "3 4" may be meant as a roll, and must not become a bet."""
    if any(token.type is not Is.FIGURE for token in tokens):
        return
    try:
        roll = _roll(tokens)
    except NotUnderstood:
        return
    if len(tokens) == 1:
        raise NotUnderstood(f'For dice, say "roll {roll}". For a bet, name it and its amount.')
    bet = " for ".join(token.value for token in tokens)
    raise Ambiguous(f'That could mean "roll {roll}" or the bet "{bet}". Say which.')


def _check_hardways(order: Order) -> None:
    """At a table, "$4 on the hardways" often means a dollar on each."""
    count = len(order.choices)
    in_dollars = order.verb is Verb.BET and order.how is How.TO and not order.in_units
    if in_dollars and order.figure and not order.figure % (count * DOLLAR):
        whole = order.figure // DOLLAR
        raise Ambiguous(
            f'That could mean "hardways ${whole} each" or "hardways ${whole // count} each". '
            "Say which."
        )


def _verb(tokens: list[Token]) -> Verb:
    if tokens[-1] == _ON:  # As in "turn place 6 on".
        tokens[-1] = Token(Is.VERB, Verb.TURN_ON)
    verbs: list[Verb] = [token.value for token in _values(tokens, Is.VERB)]
    if len(verbs) > 1:
        raise Ambiguous(f'That could mean "{verbs[0].value}" or "{verbs[1].value}". Say which.')
    tokens[:] = [token for token in tokens if token.type is not Is.VERB]
    return verbs[0] if verbs else Verb.BET


def _amount(tokens: list[Token], verb: Verb) -> _Amount | None:
    """Remove the amount from the tokens, which leaves the bets."""
    at = _marked_amount(tokens)
    if at is None and verb is Verb.BET:
        at = _bare_amount(tokens)
    if at is None and verb in (Verb.PRESS, Verb.REGRESS) and _ends_in_amount(tokens):
        at = len(tokens) - 1
    if at is None:
        return None
    token = tokens[at]
    lead = str(tokens[at - 1].value) if at and _leads(tokens[at - 1]) else ""
    tail = tokens[at + 1].value if _has_tail(tokens, at) else ""
    del tokens[at - bool(lead) : at + 1 + bool(tail)]
    if token.type is Is.WORD:
        by_word = {
            "full": _Amount(lead, 0, How.FULL),
            "half": _Amount(lead, Fraction(3, 2), How.TIMES),
        }
        return by_word.get(token.value, _Amount(lead, 1, in_units=True))
    try:
        hundredths = cents(token.value, "The amount", may_be_zero=True)
    except CrapsError as error:
        raise NotUnderstood(str(error).replace("zero or more", "more than zero")) from None
    if token.type is Is.MULTIPLE:
        return _Amount(lead, Fraction(hundredths, 100), How.TIMES)
    if tail == "unit" or verb is Verb.MOVE:
        return _Amount(lead, Fraction(hundredths, 100), in_units=tail == "unit")
    return _Amount(lead, hundredths)


def _leads(token: Token) -> bool:
    return token.type is Is.WORD and token.value in ("for", "to", "by", "to win")


def _has_tail(tokens: list[Token], at: int) -> bool:
    tails = [[Token(Is.WORD, "unit")], [Token(Is.WORD, "dollars")]]
    return tokens[at].type in (*_NUMBERS, Is.DOLLARS) and tokens[at + 1 : at + 2] in tails


def _marked_amount(tokens: list[Token]) -> int | None:
    """Where the amount is, if a word or a sign marks it."""
    for at, token in enumerate(tokens):
        if token.type in (Is.DOLLARS, Is.MULTIPLE) or token.value in _AMOUNT_WORDS:
            return at
        if token.type in _NUMBERS and (_has_tail(tokens, at) or (at and _leads(tokens[at - 1]))):
            return at
    return None


def _bare_amount(tokens: list[Token]) -> int | None:
    """Where an unmarked amount is: it leads the call, ends it, or comes before "on"."""
    figures = [at for at, token in enumerate(tokens) if token.type is Is.FIGURE]
    for at in figures:
        if tokens[at + 1 : at + 2] == [_ON]:
            return at
    if not figures or len(tokens) == 1:
        return None
    if figures[0] == 0 and tokens[1] != _AND and tokens[1].type is not Is.FIGURE:
        return 0
    last = figures[-1]
    before = tokens[last - 1]
    needs_number = before.type is Is.KIND and before.value in STAYS_UP | {Kind.PUT, Kind.HORN_HIGH}
    is_number = needs_number and tokens[last].value in map(str, NUMBERS_OF[before.value])
    if before in (_AND, _ON) or is_number:
        return None
    number, other = str(before.value), tokens[last].value
    if (number, other) in (("6", "8"), ("5", "9")) and tokens[:last] == [_PLACE, before]:
        raise Ambiguous(
            f'That could mean "place {number} for {other}", or a bet on both numbers, '
            f'such as "place {number} and {other} for 30". Say which.'
        )
    return last


def _ends_in_amount(tokens: list[Token]) -> bool:
    """Whether the last figure is money, as in "press 6 12", and not a number, as in "press 6 8"."""
    if len(tokens) < 2 or tokens[-1].type is not Is.FIGURE or tokens[-2] in (_AND, _ON):
        return False
    before = tokens[-2]
    if before.type is Is.KIND:
        return before.value not in NUMBERS_OF
    return before.type in (*_NUMBERS, Is.GROUP) and tokens[-1].value not in map(str, BOX_NUMBERS)


def _choices(tokens: list[Token], verb: Verb) -> tuple[Choices, bool]:
    """The bets that the words could mean, and whether they name a whole family."""
    odds, dont = _take(tokens, "odds"), _take(tokens, "dont")
    family = _take(tokens, "all") | _take(tokens, "bets")
    kinds: list[Kind] = [token.value for token in _values(tokens, Is.KIND)]
    if any(token.type in (Is.DOLLARS, Is.MULTIPLE) for token in tokens):
        raise NotUnderstood("A call takes one amount. Say one bet at a time.")
    if stray := [token.value for token in _values(tokens, Is.WORD) if token not in (_AND, _ON)]:
        raise NotUnderstood(f'The "{stray[0]}" does not fit there. Say it like "place 6 for 12".')
    if Kind.PUT in kinds and (len(kinds) > 1 or odds):  # As in "put $10 on the field".
        kinds.remove(Kind.PUT)
    if Kind.LAY in kinds and (odds or ODDS.intersection(kinds)):  # As in "lay full odds".
        kinds.remove(Kind.LAY)
        dont = not WRONG_WAY.intersection(kinds)
    if len(kinds) > 1:
        raise NotUnderstood(f"That names {kinds[0].words} and {kinds[1].words}. Say one at a time.")
    kind = kinds[0] if kinds else None
    if dont and kind:
        raise NotUnderstood("Only pass and come bets have a don't side.")
    numbers = _numbers(tokens, kind)
    if odds or kind in ODDS:
        return _odds_choices(kind, dont, numbers, family or verb not in (Verb.BET, Verb.PRESS))
    if dont:
        kind = Kind.DONT_PASS
    loosely = verb is not Verb.BET and bool(_values(tokens, Is.GROUP))
    if kind is None and numbers:
        return _on_numbers(tokens, verb, numbers), loosely
    if kind is None:
        return _any_bet(verb, family or verb in SWITCHES)
    if numbers or kind not in NUMBERS_OF:
        return tuple((Bet(kind, number),) for number in numbers or [0]), loosely
    if Bet(kind) in COME_BOXES and not family:
        return ((Bet(kind),),), False
    if verb is Verb.BET and kind is not Kind.HARD:
        raise NotUnderstood(f'Say which number, as in "{_example((Bet(kind),))}".')
    return tuple((bet,) for bet in ALL_BETS if bet.kind is kind), verb is not Verb.BET


def _numbers(tokens: list[Token], kind: Kind | None) -> list[int]:
    if kind is Kind.HOP:
        if totals := [total for group in _values(tokens, Is.GROUP) for total in group.value]:
            return [faces for faces in NUMBERS_OF[kind] if sum(divmod(faces, 10)) in totals]
        rest = [token for token in tokens if token.type is not Is.KIND and token != _ON]
        try:
            roll = _roll(rest)
        except NotUnderstood:
            roll = Roll(0)
        if roll and not roll.faces:
            raise NotUnderstood('A hop names two faces from 1 to 6, as in "hop 2-5 for 1".')
        return [10 * min(roll.faces) + max(roll.faces)] if roll and roll.faces else []
    numbers: list[int] = []
    for token in _values(tokens, Is.GROUP, Is.FACES, *_NUMBERS):
        if token.type is Is.GROUP:
            numbers += token.value
        elif token.type is Is.FACES:
            raise NotUnderstood('Faces belong to a roll or a hop: "roll 3-4", "hop 2-5 for 1".')
        elif str(token.value) in map(str, WAYS):
            numbers.append(int(token.value))
        else:
            raise NotUnderstood(
                f'No bet is on {token.value}. Say the bet and then its amount: "place 6 for 12".'
            )
    return list(dict.fromkeys(numbers))


def _odds_choices(
    kind: Kind | None, dont: bool, numbers: list[int], family: bool
) -> tuple[Choices, bool]:
    if kind and kind not in FLAT | ODDS:
        raise NotUnderstood(f"The {kind.words} bet takes no odds.")
    kinds = [ODDS_OF.get(kind, kind)] if kind else sorted(ODDS & WRONG_WAY if dont else ODDS)
    if numbers:
        return tuple(tuple(Bet(kind, number) for kind in kinds) for number in numbers), False
    bets = tuple(bet for kind in kinds for bet in bets_of(kind))
    if family and not (kind and kind in ON_THE_LINE):
        return tuple((bet,) for bet in bets), True
    return (bets,), False


def _any_bet(verb: Verb, family: bool) -> tuple[Choices, bool]:
    """With no bet named, a call means all of them, or else the one that is up."""
    if verb is Verb.BET:
        raise NotUnderstood('Say which bet, as in "pass 10" or "place 6 for 12".')
    if not family:
        return (SPOTS,), False
    if verb in (Verb.PRESS, Verb.REGRESS):
        return tuple((bet,) for bet in SPOTS if bet.kind in STAYS_UP), True
    # Odds come first, since a don't bet takes its odds down with it.
    return tuple((bet,) for bet in sorted(SPOTS, key=lambda bet: bet.kind not in ODDS)), True


def _on_numbers(tokens: list[Token], verb: Verb, numbers: list[int]) -> Choices:
    """What numbers mean with no kind of bet: a prop if said in words, or else what fits."""
    in_words = {token.value for token in _values(tokens, Is.NAMED)}
    in_words.update(*(token.value for token in _values(tokens, Is.GROUP)))
    kinds = {Kind.PLACE} if verb is Verb.BET else STAYS_UP
    if verb in (Verb.PRESS, Verb.REGRESS, Verb.MOVE) or _values(tokens, Is.GROUP):
        kinds = kinds & BOX_BETS
    choices = []
    for number in numbers:
        prop = [Bet(PROP_ON[number])] if number in PROP_ON else []
        boxes = [bet for bet in SPOTS if bet.kind in kinds and bet.number == number]
        choices.append(tuple(prop if prop and number in in_words else prop + boxes))
    return tuple(choices)


def _example(choice: tuple[Bet, ...]) -> str:
    """A well-formed call on the bet that was named, or on one of its kind."""
    bet = choice[0]
    if bet.kind in ODDS:
        return f"{bet if len(choice) == 1 else 'odds'} for 10"
    if bet not in ALL_BETS:
        spots = bets_of(bet.kind)
        bet = Bet(bet.kind, 6) if Bet(bet.kind, 6) in spots else spots[-1]
    return f"{bet} for {20 if bet in PARTS else 30}"


def _with_amount(order: Order, amount: _Amount | None, on_a_group: bool) -> Order:
    verb = order.verb
    if amount is None:
        if verb is Verb.PRESS:
            return order._replace(how=How.TIMES, figure=2)
        if verb is Verb.REGRESS:
            return order._replace(figure=1, in_units=True)
        if verb is Verb.MOVE:
            raise NotUnderstood('Say where to, as in "move 6 to 8".')
        if verb is Verb.BET:
            raise NotUnderstood(f'Say how much, in figures, as in "{_example(order.choices[0])}".')
        return order
    lead, figure, how, in_units = amount
    if verb is Verb.MOVE:
        if lead != "to" or how or in_units or figure not in WAYS or len(order.choices) > 1:
            raise NotUnderstood('Say which bet and where to, as in "move 6 to 8".')
    elif verb is Verb.BET:
        if lead == "by":
            raise NotUnderstood('To add to a bet, press it: "press 6 by 6".')
        how = how or (How.TO_WIN if lead == "to win" else None)
    elif verb in SWITCHES:
        raise NotUnderstood(f'"{verb.value}" takes no amount. Make the bet first, on its own.')
    elif verb is Verb.TAKE_DOWN:
        raise NotUnderstood(f'"{verb.value}" takes no amount. To lower a bet, regress it.')
    elif lead == "to win" or (how and verb is Verb.REGRESS):
        raise NotUnderstood(f'Say the new stake, as in "{verb.value} 6 to 24".')
    elif how is How.FULL and lead != "to":  # A full press doubles the bet.
        how, figure = How.TIMES, 2
    elif not how and lead != "to":
        if lead != "by" and not in_units:
            raise Ambiguous(f'That could mean {verb.value} "by" that much or "to" it. Say which.')
        how = How.BY
    order = order._replace(how=how or How.TO, figure=figure, in_units=in_units)
    in_dollars = not in_units and order.how in (How.TO, How.BY)
    return order._replace(shared=on_a_group and in_dollars and order.choices[0][0].kind not in ODDS)
