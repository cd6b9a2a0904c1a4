"""Wealth over the rolls of a replay."""

from collections.abc import Sequence
from pathlib import Path
from textwrap import fill

import numpy as np

from sevenout.cli.chart import chart, dollar_ticks, line_style
from sevenout.errors import shortened
from sevenout.rules.money import DOLLAR, money
from sevenout.systems.session import Session


def draw_wealth(sessions: Sequence[Session], wealths: Sequence[Sequence[int]], path: Path) -> None:
    terms = sessions[0].terms
    with chart(path) as figure:
        axes = figure.subplots()
        axes.axhline(terms.bankroll / DOLLAR, color="#888888", linewidth=1, linestyle=":")
        lines = []
        for index, wealth in enumerate(wealths):
            heights = np.array(wealth) / DOLLAR
            lines += axes.plot(
                heights, drawstyle="steps-post", marker="o", markevery=[-1], **line_style(index)
            )
        labels = [f"{shortened(one.system.name, 40)}: {money(one.wealth)}" for one in sessions]
        figure.legend(lines, labels, loc="outside lower center", ncols=3)
        figure.suptitle("Wealth, roll by roll", x=0.01, ha="left", fontweight="bold")
        axes.set_title(fill(str(terms), 110), fontweight="normal", fontsize=10)
        axes.set(xlabel="Rolls", ylabel="Rail plus layout")
        axes.yaxis.set_major_formatter(dollar_ticks)
        axes.locator_params(axis="x", integer=True)
