"""`craps stats --plot`: wins and losses by length, under their exact expectation."""

from pathlib import Path

from sevenout.classic import exact
from sevenout.classic.statistics import fold_rows, label_rows
from sevenout.classic.tally import Tally, list_by_length
from sevenout.cli.chart import chart

MOST_TICKS = 20


def draw_lengths(tally: Tally, max_rolls: int, path: Path) -> None:
    """Draw the table.

    Pre: `tally` holds at least one game, and `path` has passed `check_chart_path`.
    Post: the file holds a pair of bars for each row, each with a mark at its exact expectation.
    """
    games, chances = tally.total(), exact.find_chances(max_rolls)
    rows = range(1, max_rolls + 2)
    with chart(path) as figure:
        axes = figure.subplots()
        bars = []
        for won, name, shift in ((True, "Wins", -0.2), (False, "Losses", 0.2)):
            places = [row + shift for row in rows]
            counts = fold_rows(list_by_length(tally, won), max_rolls)
            bars.append(axes.bar(places, counts, width=0.4, label=name))
            due = [chances[won, rolls] for rolls in rows[:-1]]
            due.append(exact.find_tail(won, max_rolls + 1))
            (marks,) = axes.plot(places, [float(games * chance) for chance in due], "k.")
        marks.set_label("Exact expectation")
        step = -(-max_rolls // MOST_TICKS)
        ticks = [*rows[: max_rolls - step + 1 : step], rows[-1]]
        axes.set_xticks(ticks, [label_rows(max_rolls)[row - 1] for row in ticks])
        axes.locator_params(axis="y", integer=True)
        axes.yaxis.set_major_formatter("{x:,.0f}")
        axes.grid(visible=False, axis="x")
        axes.margins(x=0.01)
        axes.set(xlabel="Rolls in the game", ylabel="Games")
        axes.set_title(f"Wins and losses by length, in {games:,} game{'s' * (games != 1)} of craps")
        axes.legend(handles=[*bars, marks], frameon=True, edgecolor="white", framealpha=1)
