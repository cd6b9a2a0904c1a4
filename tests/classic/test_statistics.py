import ast
import random
from collections import Counter
from pathlib import Path

import pytest

import sevenout
from sevenout.classic import statistics, tally
from sevenout.classic.statistics import calculate_average, play_game, print_results, roll_dice
from sevenout.classic.tally import tally_games, tally_seeded
from sevenout.classic.tally_compiled import tally_compiled
from sevenout.dice.roll import Roll

# The table in the original assignment's sample run.
SAMPLE_WINS = [0, 223, 72, 62, 46, 27, 23, 13, 10, 7, 9, 3, 3, 2, 2, 0, 0, 0, 0, 1, 0, 0]
SAMPLE_LOSSES = [0, 104, 112, 68, 52, 42, 31, 25, 21, 16, 5, 7, 6, 2, 1, 1, 0, 1, 1, 1, 1, 0]


def dice(*totals):
    return map(Roll, totals)


def fits_fair_dice(counts):
    """Pearson's test against the textbook formula, which fair dice fail once in 10,000 runs."""
    chances = {(True, 1): 8 / 36, (False, 1): 4 / 36}
    for rolls in range(2, 11):
        for won in (True, False):
            chances[won, rolls] = sum(
                ways / 36 * (1 - (ways + 6) / 36) ** (rolls - 2) * (ways if won else 6) / 36
                for ways in (3, 4, 5, 5, 4, 3)
            )
    games = counts.total()
    cells = [(counts[key], games * chance) for key, chance in chances.items()]
    cells.append((games - sum(seen for seen, _ in cells), games - sum(due for _, due in cells)))
    return sum((seen - due) ** 2 / due for seen, due in cells) < 52.39


@pytest.mark.parametrize(
    ("totals", "result"),
    [
        *[((total,), (True, 1)) for total in (7, 11)],
        *[((total,), (False, 1)) for total in (2, 3, 12)],
        *[((point, point), (True, 2)) for point in (4, 5, 6, 8, 9, 10)],
        ((4, 2, 3, 11, 12, 10, 4), (True, 7)),
        ((9, 11, 7), (False, 3)),
    ],
)
def test_a_game_takes_just_its_own_rolls(totals, result):
    rolls = dice(*totals, 5)
    assert play_game(rolls) == result
    assert roll_dice(rolls) == 5


def test_games_with_no_dice_argument_fit_fair_dice(monkeypatch):
    monkeypatch.setattr(statistics, "random", random.Random(1))
    assert {roll_dice() for _ in range(1000)} == set(range(2, 13))
    assert fits_fair_dice(Counter(play_game() for _ in range(20_000)))


def test_seeded_games_fit_fair_dice():
    assert fits_fair_dice(tally_seeded(20_000, 1))
    assert fits_fair_dice(tally_compiled(20_000_000, 1, 2))


@pytest.mark.parametrize(
    "throw",
    [lambda rng: rng.randint(2, 12), lambda rng: rng.randrange(6) + rng.randrange(6)],
    ids=["one draw from 2 to 12", "dice numbered from 0"],
)
def test_the_fit_catches_faulty_dice(throw):
    rng = random.Random(1)
    assert not fits_fair_dice(tally_games(20_000, iter(lambda: Roll(throw(rng)), None)))


def test_the_fit_catches_an_uncounted_come_out():
    short = Counter()
    for (won, rolls), games in tally_seeded(20_000, 1).items():
        short[won, max(1, rolls - 1)] += games
    assert not fits_fair_dice(short)


@pytest.mark.parametrize("block", [1, 7, 5000])
@pytest.mark.parametrize("workers", [1, 3])
def test_compiled_counts_equal_plain_counts(monkeypatch, block, workers):
    monkeypatch.setattr(tally, "BLOCK_GAMES", block)
    for seed, games in enumerate([1, 2, block, block + 1, 3 * block + 2], start=2**64 - 5):
        counts = tally_compiled(games, seed, workers)
        assert counts == tally_seeded(games, seed)
        assert counts.total() == games


def test_a_block_can_end_on_any_roll_of_a_batch():
    # The first batch of rolls holds about 900 games.
    for games in range(860, 960):
        assert tally_compiled(games, 3, 1) == tally_seeded(games, 3)


def test_an_interrupt_stops_every_worker():
    def interrupt(share):
        raise KeyboardInterrupt(share)

    with pytest.raises(KeyboardInterrupt) as stopped:
        tally_compiled(10**12, 1, 2, interrupt)
    assert 0 <= stopped.value.args[0] < 1


def test_averages_of_the_sample_run():
    assert calculate_average(SAMPLE_WINS) == 2
    assert calculate_average(SAMPLE_LOSSES) == 3


def test_the_average_ignores_positions_past_the_limit():
    games = [99, 1, *[0] * 18, 1, 1000]
    assert calculate_average(games) == 10
    assert calculate_average(games, max_rolls=30) == 20


@pytest.mark.parametrize("games", [[], [0] * 22, [0] * 21 + [5]])
def test_the_average_of_no_games_is_zero(games):
    assert calculate_average(games) == 0


def test_the_table_of_the_sample_run(capsys):
    print_results(SAMPLE_WINS, SAMPLE_LOSSES)
    lines = capsys.readouterr().out.splitlines()
    assert lines[:2] == ["Rolls    Wins  Losses", "    1     223     104"]
    assert lines[20:] == ["   20       0       1", "  20+       0       0"]


def test_huge_counts_keep_their_columns(capsys):
    print_results([0, 10**11], [0, 1, 2, 3], max_rolls=1)
    assert capsys.readouterr().out.splitlines() == [
        "Rolls          Wins        Losses",
        "    1  100000000000             1",
        "   1+             0             5",
    ]


def test_every_function_states_its_conditions():
    package = Path(sevenout.__file__).parent
    paths = [*package.glob("classic/*.py"), *package.glob("cli/stats*.py"), package / "cli/play.py"]
    docstrings = {
        node.name: ast.get_docstring(node) or ""
        for path in paths
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.FunctionDef)
    }
    assert "play_game" in docstrings
    assert [
        name for name, text in docstrings.items() if not ("Pre:" in text and "Post:" in text)
    ] == []
