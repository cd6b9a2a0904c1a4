"""Compiling a system's calls into the table's orders."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from lark import Tree

from sevenout.rules.bets import COME_BOXES, FLAT, ODDS, ODDS_OF, Bet, Kind
from sevenout.rules.calls import Refused
from sevenout.rules.money import DOLLAR
from sevenout.rules.orders import How, Order, Verb, unit_of
from sevenout.systems.band import Exact, pinned
from sevenout.systems.language.expressions import Bets, compile_bets, compile_value, fired
from sevenout.systems.language.parser import words_of
from sevenout.systems.language.questions import Run, Sort
from sevenout.systems.language.scope import Node, Scope, Step, Value

CALLS = frozenset({"spoken", "bet", "to_win", "full_odds", "press", "regress", "move", "switch"})
_PRESSES: dict[str, tuple[How, Exact]] = {
    "half": (How.TIMES, Fraction(3, 2)),
    "double": (How.TIMES, 2),
    "full": (How.FULL, 0),
}


def compile_call(tree: Tree[Any], scope: Scope) -> Step:
    parts: list[Any] = tree.children
    if tree.data == "spoken":
        return _spoken(parts[0], parts[1], scope)
    if tree.data in ("bet", "to_win", "full_odds"):
        return _bet(tree, scope)
    verb, bets = Verb(words_of(parts[0])), _target(parts[1], tree, scope)
    order = Order(verb, (), whichever=bets.is_family)
    if verb is Verb.MOVE:
        return _step(order, bets, scope, compile_value(parts[3], scope, Sort.NUMBER), scale=1)
    if tree.data == "switch":
        return _step(order, bets, scope)
    change = parts[2] or Tree("double", [])
    if change.data == "change":
        how = How.BY if change.children[0] == "by" else How.TO
        return _with_amount(order._replace(how=how), bets, parts[1], change.children[1:], scope)
    if verb is Verb.REGRESS:
        raise scope.mistake(change, 'Say the new stake, as in "regress place 6 to 1 unit".')
    how, figure = _PRESSES[change.data]
    return _step(order._replace(how=how, figure=figure), bets, scope)


def _spoken(order: Order, keep: bool, scope: Scope) -> Step:
    if keep and order.verb is not Verb.BET:
        raise scope.place.mistake('"keep" goes with a bet, as in "keep place 6 for 12".')
    scope.uses.touch_bets(bet for choice in order.choices for bet in choice)
    if order.verb is Verb.MOVE:
        scope.uses.touch_bets(Bet(bet.kind, int(order.figure)) for bet in order.choices[0])
    if order.verb is Verb.BET and order.choices[0][0].kind not in ODDS:
        scope.notes.wanted += [(choice, scope.place) for choice in order.choices]
    return _obeying(lambda run: order, keep, scope, None)


def _bet(tree: Tree[Any], scope: Scope) -> Step:
    keep, name, *rest = tree.children
    bets, order = compile_bets(name, scope), Order(Verb.BET, ())
    kinds = {bet.kind for bet in bets.possible}
    if tree.data == "full_odds":
        if not kinds <= FLAT | ODDS:
            raise scope.mistake(name, "Odds go on pass, come, don't pass and don't come bets.")
        odds = _mapped(bets, lambda bet: Bet(ODDS_OF.get(bet.kind, bet.kind), bet.number))
        return _step(order._replace(how=How.FULL), odds, scope, keep=bool(keep))
    if bets.is_family and bets.possible[0] in COME_BOXES:
        box = bets.possible[:1]
        bets = Bets(lambda run: box, box, is_fixed=True)
    elif bets.is_family and not (kinds <= ODDS or kinds == {Kind.HARD}):
        raise scope.mistake(name, 'Say which number, as in "place 6 for 1 unit".')
    if bets.is_fixed and not kinds <= ODDS:
        scope.notes.wanted += [((bet,), scope.place) for bet in bets.possible]
    if tree.data == "to_win":
        to_win = compile_value(rest[0], scope, Sort.NUMBER)
        return _step(order._replace(how=How.TO_WIN), bets, scope, to_win, keep=bool(keep))
    amount = rest[0]
    if amount.data == "full":
        return _step(order._replace(how=How.FULL), bets, scope, keep=bool(keep))
    if amount.data == "multiple":
        multiple = compile_value(amount.children[0], scope, Sort.NUMBER)
        return _step(order._replace(how=How.TIMES), bets, scope, multiple, 1, keep=bool(keep))
    return _with_amount(order, bets, name, amount.children, scope, keep=bool(keep))


def _target(node: Node | None, call: Tree[Any], scope: Scope) -> Bets:
    """The bets that a call acts on. "it", or none at all, means those that set off the `when`."""
    if node is not None and node != "it":
        return compile_bets(node, scope)
    if (trigger := scope.trigger) is None:
        raise scope.mistake(
            node or call, 'Name the bet, or put this under an event such as "when place 6 wins:".'
        )
    scope.uses.touch_bets(trigger.possible)
    return Bets(lambda run: tuple(fired(trigger, run)), trigger.possible, is_fixed=False)


def _mapped(bets: Bets, to: Callable[[Bet], Bet]) -> Bets:
    possible = tuple(map(to, bets.possible))
    return bets._replace(of=lambda run: tuple(map(to, bets.of(run))), possible=possible)


def _with_amount(
    order: Order, bets: Bets, name: Node | None, amount: list[Any], scope: Scope, keep: bool = False
) -> Step:
    """As at the table, dollars on a group are its total: "inside for 44". Units are for each."""
    value, each = compile_value(amount[0], scope, Sort.NUMBER), amount[1]
    on_a_group = isinstance(name, Tree) and any(name.find_data("group"))
    shared = on_a_group and not each and not value.has_units
    return _step(order._replace(shared=shared), bets, scope, value, keep=keep)


def _step(
    order: Order,
    bets: Bets,
    scope: Scope,
    value: Value | None = None,
    scale: int = DOLLAR,
    keep: bool = False,
) -> Step:
    if order.verb is Verb.MOVE:
        kinds = {bet.kind for bet in bets.possible}
        scope.uses.touch_bets(Bet(kind, number) for kind in kinds for number in range(2, 13))
    if value and value.fixed is not None:
        if value.fixed <= 0:
            raise scope.place.mistake("The amount must be more than zero.")
        order, value = order._replace(figure=value.fixed * scale), None

    def on(named: tuple[Bet, ...]) -> Order:
        return order._replace(choices=tuple((bet,) for bet in named))

    def figure(run: Run, bet: Bet) -> Exact:
        assert value
        terms = run.turn.terms
        run.unit = unit_of(terms.house, bet, terms.unit)
        amount = pinned(value.of(run)) * scale
        run.unit = terms.unit
        return amount

    fixed = on(bets.possible)
    order_of = (lambda run: fixed) if bets.is_fixed else (lambda run: on(bets.of(run)))
    return _obeying(order_of, keep, scope, figure if value else None)


def _obeying(
    order_of: Callable[[Run], Order],
    keep: bool,
    scope: Scope,
    figure: Callable[[Run, Bet], Exact] | None,
) -> Step:
    def step(run: Run) -> None:
        try:
            run.turn.obey(order_of(run), keep, figure and (lambda bet: figure(run, bet)))
        except Refused as refused:
            raise scope.place.mistake(refused.reason + _advice(refused)) from None

    return step


def _advice(refused: Refused) -> str:
    """The table's own advice is a call for this moment. A system needs one for every moment."""
    if "made with the puck" in refused.reason or "first roll" in refused.reason:
        return ' Start the call with "keep" to make the bet whenever the table allows.'
    if "chip" in refused.reason:
        return ' End the amount with "rounded down" or "rounded up".'
    return ""
