"""One seat at the table: a name, a rail and a layout."""

from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from sevenout.rules.betting import Applied
from sevenout.rules.house import House
from sevenout.rules.layout import Layout
from sevenout.rules.money import Cents, dollars
from sevenout.rules.settling import Decision, Settled
from sevenout.table.autopilot import Autopilot
from sevenout.table.expected import cost_of_change, cost_of_roll


class Player(NamedTuple):
    name: str
    bankroll: Cents
    rail: Cents
    system: Autopilot | None = None  # What plays this seat, if a person does not.
    layout: Layout = Layout()
    decisions: tuple[Decision, ...] = ()  # What the last roll did.
    edge_paid: Fraction = Fraction()  # What the bets so far lose on average.

    @property
    def wealth(self) -> Cents:
        return self.rail + self.layout.on_table

    @property
    def profit(self) -> Cents:
        return self.wealth - self.bankroll

    @property
    def stakes(self) -> dict[str, Decimal]:
        return {str(wager.bet): dollars(wager.stake) for wager in self.layout.wagers}

    def after_calls(self, house: House, applied: Applied) -> "Player":
        edge_paid = self.edge_paid
        for change in applied.changes:
            if cost := cost_of_change(house, self.layout.point, change):
                edge_paid += cost
        rail = self.rail - applied.cost
        system = self.system and self.system._replace(due=(), quits=None)
        return Player(
            self.name, self.bankroll, rail, system, applied.layout, self.decisions, edge_paid
        )

    def after_roll(self, house: House, settled: Settled) -> "Player":
        cost, rail = cost_of_roll(house, self.layout), self.rail + settled.to_rail
        return Player(
            self.name,
            self.bankroll,
            rail,
            self.system and self.system.after_roll(settled, rail),
            settled.layout,
            settled.decisions,
            self.edge_paid + cost if cost else self.edge_paid,
        )
