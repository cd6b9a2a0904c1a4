"""A system in a seat at a table, where its memory lasts from roll to roll."""

from collections.abc import Hashable

from sevenout.rules.layout import Layout
from sevenout.rules.money import Cents
from sevenout.rules.settling import Settled
from sevenout.systems.system import System
from sevenout.systems.terms import Terms
from sevenout.systems.turn import Turn


class Seat:
    """Ask for a `turn` before each roll, and let it `hear` each roll.

    Only `hear` moves it on, so asking for the same turn twice is harmless.
    """

    def __init__(self, system: System, terms: Terms) -> None:
        system.check(terms)
        self.system, self.terms = system, terms
        self._heard: Hashable = None
        self._memory: Hashable = None

    def turn(self, layout: Layout, rail: Cents) -> Turn:
        """The system's `calls`, and the `layout` and `rail` after them.

        They are void if the turn has `stopped` or has a `mistake`.
        """
        turn, self._memory = self.system.take_turn(self.terms, layout, rail, self._heard)
        return turn

    def hear(self, settled: Settled) -> None:
        self._heard = self.system.hear(self._memory, settled)
