"""Counting games one at a time, on recorded or seeded dice."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from sevenout.classic.statistics import OutOfDiceError, play_game
from sevenout.dice.roll import Roll
from sevenout.dice.seeded import seeded_rolls

# How many games ended each way, by (won, rolls).
Tally = Counter[tuple[bool, int]]

# Block n of a seeded run is played on the seed's stream n, so any core can play any block.
# Changing this number changes what a seed gives.
BLOCK_GAMES = 1_000_000


def tally_games(games: int, dice: Iterator[Roll]) -> Tally:
    """Play games on one source of dice.

    Pre: none.
    Post: returns the tally of that many games, or of all that were finished if the dice ran out.
    """
    tally = Tally()
    with suppress(OutOfDiceError):
        for _ in range(games):
            tally[play_game(dice)] += 1
    return tally


def tally_seeded(games: int, seed: int) -> Tally:
    """Play a seeded run in plain Python.

    Pre: `seed` is from 0 to `MAX_SEED`.
    Post: returns the tally of that many games, which depends only on `games` and `seed`.
    """
    blocks = enumerate(split_blocks(games))
    return sum((tally_games(size, seeded_rolls(seed, block)) for block, size in blocks), Tally())


def split_blocks(games: int) -> Iterator[int]:
    """Split a run into blocks.

    Pre: none.
    Post: yields the number of games in each block. Only the last can be short.
    """
    for start in range(0, games, BLOCK_GAMES):
        yield min(BLOCK_GAMES, games - start)


def list_by_length(tally: Tally, won: bool) -> list[int]:
    """Pick out the wins or the losses.

    Pre: none.
    Post: returns a list whose index n counts those games that took n rolls.
    """
    longest = max((rolls for _, rolls in tally), default=0)
    return [tally[won, rolls] for rolls in range(longest + 1)]


def count_rolls(tally: Tally) -> int:
    """Count the rolls behind a tally.

    Pre: none.
    Post: returns the total length of its games, however long they were.
    """
    return sum(rolls * games for (_, rolls), games in tally.items())
