"""Compiling amounts and conditions, and the names of bets within them."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial
from operator import not_
from typing import Any, NamedTuple

from lark import Token, Tree

from sevenout.dice.roll import WAYS
from sevenout.errors import CrapsError
from sevenout.rules.bets import ALL_BETS, NUMBERS_OF, SPOTS, Bet, Kind
from sevenout.rules.settling import Result
from sevenout.systems.band import pinned
from sevenout.systems.language import arithmetic
from sevenout.systems.language.parser import BETS, NUMBER_GROUPS, words_of
from sevenout.systems.language.questions import QUESTIONS, Run, Sort, in_dollars
from sevenout.systems.language.scope import EVERYTHING, Formula, Memory, Node, Scope, Trigger, Value

NUMBER, FLAG, LIST = Sort.NUMBER, Sort.FLAG, Sort.LIST
EVENTS = {
    "wins": Result.WON,
    "loses": Result.LOST,
    "travels": Result.TRAVELLED,
    "is returned": Result.RETURNED,
}


class Bets(NamedTuple):
    """A compiled name of bets. Which it means can depend on play, as "place the point" does."""

    of: Callable[[Run], tuple[Bet, ...]]
    possible: tuple[Bet, ...]
    is_fixed: bool
    is_family: bool = False  # It gives no number, as "place bets" and "everything" do.


def constant(sort: Sort, value: Any) -> Value:
    return Value(sort, lambda run: value, value)


def compile_value(node: Node, scope: Scope, sort: Sort | None = None) -> Value:
    """Compile an expression, and check that it is the sort of thing that its place needs."""
    scope = scope.deeper(node)
    value = _token(node, scope) if isinstance(node, Token) else _tree(node, scope)
    if sort and value.sort is not sort:
        hint = ' Compare it, as in "hits is 2" or "place 6 is up".' if sort is FLAG else ""
        raise scope.mistake(node, f"This needs {sort.value}, not {value.sort.value}.{hint}")
    return value


def compile_numbers(node: Node, scope: Scope) -> Value:
    """One number or several, as a list."""
    value = compile_value(node, scope)
    if value.sort is FLAG:
        raise scope.mistake(node, "This needs a number or a list, not a yes or no.")
    return value if value.sort is LIST else applied(node, scope, LIST, arithmetic.listed, value)


def compile_bets(node: Node, scope: Scope) -> Bets:
    """Numbers with no kind of bet, as in "press inside", are place bets."""
    parts = node.children if isinstance(node, Tree) and node.data == "bets" else [node]
    if not parts:
        scope.uses.touches.add(EVERYTHING)
        return Bets(lambda run: SPOTS, SPOTS, is_fixed=True, is_family=True)
    kind = Kind.PLACE
    if isinstance(parts[0], Token) and parts[0].type == "BET":
        kind, parts = BETS[words_of(parts[0])], parts[1:]
    family = tuple(bet for bet in ALL_BETS if bet.kind is kind)
    if not parts:
        bets = Bets(lambda run: family, family, is_fixed=True, is_family=kind in NUMBERS_OF)
    else:
        numbers = compile_numbers(parts[0], scope)
        found = applied(parts[0], scope, LIST, partial(_bets_on, kind), numbers)
        bets = Bets(
            found.of, family if found.fixed is None else found.fixed, found.fixed is not None
        )
    scope.uses.touch_bets(bets.possible)
    return bets


def compile_trigger(event: Tree[Any], scope: Scope) -> Trigger:
    bets, result = compile_bets(event.children[0], scope), EVENTS[words_of(event.children[1])]
    if result is Result.TRAVELLED and not {Kind.COME, Kind.DONT_COME} & {
        b.kind for b in bets.possible
    }:
        raise scope.mistake(event, "Only come and don't come bets travel.")
    scope.uses.ears.events |= {(bet.spot, result) for bet in bets.possible}
    return Trigger(bets.of, bets.possible, result)


def fired(trigger: Trigger, run: Run) -> list[Bet]:
    """The bets that the event has just happened to."""
    events, wanted = run.news.events, trigger.result
    if not events:
        return []
    bets = trigger.bets(run)
    return [bet for bet, result in events if result is wanted and bet in bets]


def _bets_on(kind: Kind, numbers: tuple[int, ...]) -> tuple[Bet, ...]:
    """Zero names no bet: it is "the point" with the puck off, or a number not chosen yet."""
    allowed = NUMBERS_OF.get(kind)
    if not allowed:
        raise CrapsError(f'The {kind.words} bet takes no number. Amounts come after "for".')
    for number in numbers:
        if number and number not in allowed:
            raise CrapsError(f"There is no {kind.words} bet on {number}.")
    return tuple(Bet(kind, int(number)) for number in numbers if number)


def _token(token: Token, scope: Scope) -> Value:
    if token.type == "NUMBER":
        text = constant(NUMBER, token.lstrip("$").replace(",", ""))
        return applied(token, scope, NUMBER, lambda text: arithmetic.checked(Fraction(text)), text)
    if token.type == "NUMBERS":
        numbers = [Token.new_borrow_pos("NUMBER", number, token) for number in token.split()]
        return _tree(Tree("list", list(numbers)), scope)
    if token.type == "FACES":
        faces = sorted(token.split("-"))
        if not set(faces) <= set("123456"):
            raise scope.mistake(token, 'A hop names two faces from 1 to 6, as in "hop 2-5".')
        return constant(NUMBER, int("".join(faces)))
    if token.type == "QUESTION":
        question = QUESTIONS[words_of(token)]
        if question.hears:
            scope.uses.ears.facts.add(question.hears)
        if question.sees_every_bet:
            scope.uses.touches.add(EVERYTHING)
        if question.hears == "hard":  # It alone can fail, so it needs its place.
            return applied(token, scope, FLAG, question.answer, Value(FLAG, lambda run: run))
        return Value(question.sort, question.answer)
    match meaning := scope.look_up(token):
        case Memory(slot, first):
            scope.uses.touches.add(slot)
            return Value(first.sort, lambda run: run.memory[slot])
        case Formula(node, home):
            return compile_value(node, replace(home, uses=scope.uses, depth=scope.depth))
    return meaning


def _tree(node: Tree[Any], scope: Scope) -> Value:
    parts: list[Any] = node.children

    def apply(sort: Sort, function: Callable[..., Any], takes: Sort, *nodes: Node) -> Value:
        values = [compile_value(part, scope, takes) for part in nodes]
        return applied(node, scope, sort, function, *values)

    match node.data:
        case "alone":
            return compile_value(parts[0], scope)
        case "yes" | "no":
            return constant(FLAG, node.data == "yes")
        case "negation":
            return apply(FLAG, not_, FLAG, parts[0])
        case "both" | "either":
            left, right = (compile_value(part, scope, FLAG).of for part in parts)
            if node.data == "both":
                return Value(FLAG, lambda run: left(run) and right(run))
            return Value(FLAG, lambda run: left(run) or right(run))
        case "comparison":
            words = words_of(parts[1]) if len(parts) == 3 else "is"
            first = compile_value(parts[0], scope, None if words in ("is", "is not") else NUMBER)
            second = compile_value(parts[-1], scope, first.sort)
            return applied(node, scope, FLAG, arithmetic.COMPARISONS[words], first, second)
        case "among":
            number, among = compile_value(parts[0], scope, NUMBER), compile_numbers(parts[2], scope)
            wanted = "not" not in parts[1]
            return applied(
                node, scope, FLAG, lambda n, ns: (pinned(n) in ns) == wanted, number, among
            )
        case "arithmetic":
            return apply(NUMBER, arithmetic.OPERATIONS[parts[1]], NUMBER, parts[0], parts[2])
        case "negative":
            return apply(NUMBER, lambda number: number * -1, NUMBER, parts[0])
        case "rounded":
            rounding = partial(arithmetic.rounded, "up" in parts[1])
            return apply(NUMBER, rounding, NUMBER, parts[0], *parts[2:])
        case "least" | "greatest":
            beats = "<" if node.data == "least" else ">"
            return apply(NUMBER, partial(arithmetic.extreme, beats), NUMBER, *parts)
        case "units":
            unit = Value(NUMBER, lambda run: in_dollars(run.unit), has_units=True)
            count = compile_value(parts[0], scope, NUMBER) if parts[0] else constant(NUMBER, 1)
            if count.has_units:
                raise scope.mistake(node, 'This is in units already. Leave out the second "units".')
            return applied(node, scope, NUMBER, arithmetic.OPERATIONS["*"], count, unit)
        case "list":
            return apply(LIST, arithmetic.listed, NUMBER, *parts)
        case "of_list":
            return apply(NUMBER, arithmetic.OF_LIST[words_of(parts[0])], LIST, parts[1])
        case "item":
            values = compile_value(parts[0], scope, NUMBER), compile_value(parts[1], scope, LIST)
            return applied(node, scope, NUMBER, arithmetic.item, *values)
        case "group":
            group = NUMBER_GROUPS[words_of(parts[0])]
            left_out = compile_numbers(parts[2], scope) if parts[2] else constant(LIST, ())
            return applied(node, scope, LIST, partial(_without, group), left_out)
        case "event":
            trigger = compile_trigger(node, scope)
            return Value(FLAG, lambda run: bool(fired(trigger, run)))
    return _about_bets(node, scope)


def _without(group: tuple[int, ...], left_out: tuple[int, ...]) -> tuple[int, ...]:
    if not set(left_out) <= {0, *WAYS}:
        raise CrapsError('"except" takes numbers that the dice can show.')
    return tuple(number for number in group if number not in left_out)


def _about_bets(node: Tree[Any], scope: Scope) -> Value:
    """A question about the chips on the layout. Of several bets, any one will do."""
    bets = compile_bets(node if node.data == "bets" else node.children[0], scope).of

    def up(run: Run) -> list[Any]:
        wagers = run.turn.up
        return [wagers[bet] for bet in bets(run) if bet in wagers]

    def any_working(run: Run, working: bool) -> bool:
        house, point = run.turn.terms.house, run.turn.layout.point
        return any(wager.works(house, point) is working for wager in up(run))

    if node.data == "bets":
        return Value(NUMBER, lambda run: in_dollars(sum(wager.stake for wager in up(run))))
    if node.data == "number_of":
        return Value(NUMBER, lambda run: len(up(run)))
    words = words_of(node.children[1]).split() if node.data == "state" else ["not", "up"]
    negated = "not" in words
    if words[-1] == "up":
        return Value(FLAG, lambda run: bool(up(run)) != negated)
    return Value(FLAG, lambda run: any_working(run, words[-1] == "working") != negated)


def applied(
    node: Node, scope: Scope, sort: Sort, function: Callable[..., Any], *values: Value
) -> Value:
    """A function of some values, worked out now if they are all fixed."""
    place = scope.place.at(node)
    operands = [value.of for value in values]

    def of(run: Any) -> Any:
        arguments = [operand(run) for operand in operands]
        try:
            return function(*arguments)
        except CrapsError as error:
            raise place.mistake(error) from None

    if all(value.fixed is not None for value in values):
        return constant(sort, of(None))
    return Value(sort, of, has_units=any(value.has_units for value in values))
