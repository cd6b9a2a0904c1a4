"""The three things that a player can ask of the dealer, and the dealer's refusal."""

from dataclasses import dataclass
from typing import TypeAlias

from sevenout.errors import CrapsError
from sevenout.rules.bets import Bet
from sevenout.rules.money import Cents, dollars


@dataclass(frozen=True, slots=True)
class Stake:
    """Make a bet, or change it, so that it totals `amount`."""

    bet: Bet
    amount: Cents

    def __str__(self) -> str:
        return f"{self.bet} for {dollars(self.amount)}"


@dataclass(frozen=True, slots=True)
class TakeDown:
    bet: Bet

    def __str__(self) -> str:
        return f"take down {self.bet}"


@dataclass(frozen=True, slots=True)
class Switch:
    """Turn a bet on or off. None goes back to the house's default."""

    bet: Bet
    working: bool | None

    def __str__(self) -> str:
        if self.working is None:
            return f"default {self.bet}"
        return f"turn {'on' if self.working else 'off'} {self.bet}"


Call: TypeAlias = Stake | TakeDown | Switch


class Refused(CrapsError):
    """A call that the table does not take. It changes nothing."""

    def __init__(self, reason: str, nearest: Call | None = None) -> None:
        super().__init__(f'{reason} Try "{nearest}".' if nearest else reason)
        self.reason = reason
        self.nearest = nearest


class NotUnderstood(Refused):
    """Words that are not a call."""


class Ambiguous(Refused):
    """Words that could mean more than one call."""
