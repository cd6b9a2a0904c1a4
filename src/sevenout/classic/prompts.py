"""The simple game's questions, each asked until it is answered."""

import sys

from sevenout.classic.typed import read_dollars
from sevenout.errors import CrapsError, printable

LONGEST_ANSWER = 100_000


def ask(prompt: str) -> str:
    """Ask for one line.

    Pre: none.
    Post: returns it without stray spaces, or raises `EOFError` at the end of input. A piped
        answer is shown as if it had been typed.
    """
    print(prompt, end="", flush=True)
    line = sys.stdin.readline(LONGEST_ANSWER + 1) if sys.stdin else ""
    if not line:
        raise EOFError
    if len(line.rstrip("\n")) > LONGEST_ANSWER:
        raise CrapsError(f"That answer is over {LONGEST_ANSWER:,} characters. Give one a line.")
    answer = line.removeprefix("\N{BYTE ORDER MARK}").strip()
    if not sys.stdin.isatty():
        print(printable(answer))
    return answer


def get_bet(bank: int) -> int:
    """Ask for a bet.

    Pre: `bank` is at least 1.
    Post: returns a whole number of dollars from 1 to `bank`.
    """
    while True:
        bet = read_dollars(ask("Enter a whole number for your bet: "))
        if bet is None:
            print("You need to enter a number!")
        elif bet < 0:
            print("You can't bet negative money!")
        elif bet > bank:
            print("You don't have that much money!")
        elif bet != int(bet):
            print("You need to bet an integer amount!")
        elif bet == 0:
            print("You need to bet at least $1!")
        else:
            return int(bet)


def ask_to_keep_playing() -> bool:
    """Ask whether to play another round.

    Pre: none.
    Post: returns True for y or yes and False for n or no, in any case.
    """
    while True:
        answer = ask("Do you want to keep playing? [y|n]: ").lower()
        if answer in ("y", "yes", "n", "no"):
            return answer.startswith("y")
        print("You need to answer y or n!")
