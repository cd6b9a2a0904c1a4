"""Building compiled values, each of which knows its place in the file."""

from collections.abc import Callable
from typing import Any

from sevenout.errors import CrapsError
from sevenout.systems.language.questions import Sort
from sevenout.systems.language.scope import Node, Scope, Value
from sevenout.systems.language.units import Origins


def constant(sort: Sort, value: Any) -> Value:
    return Value(sort, lambda run: value, value)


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

    origins: Origins = frozenset().union(*(value.origins for value in values))
    is_fixed = all(value.fixed is not None for value in values)
    result = constant(sort, of(None)) if is_fixed else Value(sort, of)
    return result if sort is Sort.FLAG else result._replace(origins=origins)
