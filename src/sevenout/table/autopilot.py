"""A betting system in a seat. It is a value, like the rest of a player, so undo covers it."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from sevenout.rules.calls import Call, Stake
from sevenout.rules.layout import Layout
from sevenout.rules.money import Cents
from sevenout.rules.settling import Settled
from sevenout.systems.system import LEAVING, System
from sevenout.systems.terms import Terms
from sevenout.systems.turn import Fate, Made


class Autopilot(NamedTuple):
    text: str  # A saved game keeps this, so the system's file may change or go.
    system: System
    terms: Terms
    memory: Hashable = None
    due: tuple[Made, ...] = ()  # What it wants before the next roll, and has not had yet.
    quits: str | None = None  # Why it gave up, on the turn that it did.

    @classmethod
    def start(cls, source: tuple[str, str, str], terms: Terms, layout: Layout) -> "Autopilot":
        """Seat a system, given its text, its name and what to call its file in an error."""
        # The language's parser is slow to load, and most games have no use for it.
        from sevenout.systems.language.program import compile_program

        system = compile_program(*source, {})
        system.check(terms)
        return cls(source[0], system, terms)._turn(layout, terms.bankroll - layout.on_table, None)

    def after_roll(self, settled: Settled, rail: Cents) -> "Autopilot":
        return self._turn(settled.layout, rail, self.system.hear(self.memory, settled))

    def _turn(self, layout: Layout, rail: Cents, heard: Hashable) -> "Autopilot":
        turn, memory = self.system.take_turn(self.terms, layout, rail, heard)
        if not (turn.mistake or turn.stopped or turn.is_broke):
            return Autopilot(self.text, self.system, self.terms, memory, tuple(turn.calls))
        if turn.mistake:
            why = f"The system has a mistake, so it stops. {' '.join(str(turn.mistake).split())}"
        elif turn.stopped:
            why = "The system says stop."
        else:
            why = f'The rail cannot cover "{turn.calls[0].call}" and no bet is up, so it stops.'
        leaving = Autopilot(self.text, LEAVING, self.terms)._turn(layout, rail, None)
        return leaving._replace(quits=why)

    @property
    def calls(self) -> list[Call]:
        """Those that are due and can be made. A cut to a limit of nothing is no call at all."""
        return [
            call
            for call, fate in self.due
            if fate is not Fate.SKIPPED and not (isinstance(call, Stake) and not call.amount)
        ]

    def notes(self) -> Iterator[str]:
        """Where this turn is not what the system asked for."""
        if self.quits:
            yield self.quits
        for call, fate in self.due:
            if fate is Fate.SKIPPED:
                yield f'The rail cannot cover "{call}", so it is skipped.'
            elif fate is Fate.CUT:
                yield f"The {call.bet.spoken} bet is cut to the table's limit."
