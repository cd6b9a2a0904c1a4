"""A replay's ledger as text, JSON and CSV. Text and CSV stream, so any length fits in memory."""

import shutil
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import fields
from itertools import chain, zip_longest
from textwrap import wrap
from typing import TypeAlias

from sevenout.cli.output import json_text, print_csv
from sevenout.columns import side_by_side
from sevenout.errors import shortened
from sevenout.rules.money import money
from sevenout.systems.ledger import LedgerRow, Replay, replay_of, row_of
from sevenout.systems.session import Entry, Session
from sevenout.systems.terms import Ending

Entries: TypeAlias = Iterable[tuple[int, Entry]]

_FIGURES = [each.name for each in fields(Replay) if each.name != "ledger"]
_ENDINGS = {
    Ending.GOAL: "reached the goal",
    Ending.LOSS_LIMIT: "hit the loss limit",
    Ending.STOPPED: "system said stop",
    Ending.TIME: "time was up",
    Ending.BROKE: "went broke",
    Ending.NO_DICE: "dice ran out",
}


def print_ledger_csv(sessions: Sequence[Session], entries: Entries, summary: bool) -> None:
    if summary:
        deque(entries, maxlen=0)
        print_csv([_FIGURES, *(_figures(session).values() for session in sessions)])
        return
    rows = (
        [
            sessions[at].system.name,
            *("; ".join(cell) if isinstance(cell, tuple) else cell for cell in row_of(entry)),
        ]
        for at, entry in entries
    )
    print_csv(chain([("system", *LedgerRow._fields)], rows))


def print_ledger_json(
    sessions: Sequence[Session], entries: Entries, seed: int | None, summary: bool
) -> None:
    # Rows are kept as text, which takes less memory, and are printed one to a line.
    ledgers: list[list[str]] = [[] for _ in sessions]
    for at, entry in entries:
        if not summary:
            ledgers[at].append(json_text(row_of(entry)._asdict()))
    print(f'{{"seed": {json_text(seed)}, "results": [')
    for session, ledger in zip(sessions, ledgers, strict=True):
        print(json_text(_figures(session)).removesuffix("}") + ', "ledger": [')
        print(*ledger, sep=",\n")
        print("]}]}" if session is sessions[-1] else "]},")


def print_ledger_text(
    sessions: Sequence[Session], entries: Entries, seed: int | None, summary: bool
) -> None:
    width = shutil.get_terminal_size().columns
    source = "Recorded dice" if seed is None else f"Dice from seed {seed}"
    print(*wrap(f"{sessions[0].terms}. {source}.", width), "", sep="\n")
    if summary:
        deque(entries, maxlen=0)
    else:
        _print_rolls(sessions, entries, width)
    labels = [
        "",
        "Ended",
        "Rolls",
        "Final wealth",
        "Profit",
        "Money bet",
        "Calls skipped",
        "Calls cut to limit",
    ]
    print(*side_by_side(labels, list(map(_summary, sessions)), ">", width)[:-1], sep="\n")
    for session in sessions:
        name = session.system.name
        if session.ending is Ending.BROKE:
            print(f"{name} ended on these calls:", *session.last_calls, sep="\n  ")
        if session.layout.wagers:
            print(
                f"{name} had {money(session.layout.on_table)} on the layout when the dice ran out."
            )


def _print_rolls(sessions: Sequence[Session], entries: Entries, width: int) -> None:
    names = [f"{shortened(one.system.name, 18)} " for one in sessions] if sessions[1:] else [""]
    named, figures = max(map(len, names)), max(len(money(sessions[0].terms.bankroll * 10)), 6)
    room = min(max(width - 22 - named - 2 * figures, 24), 66)
    # Calls stand beside what came of them if there is room, and above it if not.
    column = room // 2 if room >= 46 else room

    def line(
        roll: str, name: str, words: str, rail: str = "", wealth: str = "", star: str = ""
    ) -> None:
        amounts = f"{rail:>{figures}} {wealth:>{figures}}{star}"
        print(f"{roll:<17} {name:<{named}}{words:<{room}} {amounts}".rstrip())

    def story(calls: Sequence[str], events: Sequence[str]) -> list[str]:
        said, done = _wrapped(calls, column - 1), _wrapped(events, column)
        if column == room:
            return said + done
        return [f"{call:<{column}}{event}" for call, event in zip_longest(said, done, fillvalue="")]

    heading = "Calls, wins and losses" if column == room else story(["Calls"], ["Won and lost"])[0]
    line(" Roll Dice   Puck", "System" * bool(named), heading, "Rail", "Wealth")
    last, any_out = 0, False
    for at, entry in entries:
        row = row_of(entry)
        faces = row.dice if entry.settled.roll.faces else ""
        roll = f"{row.roll:>5} {faces:<3} {row.total:>2} {row.point or 'off':>4}"
        first, *more = story(row.calls, row.events) or [""]
        amounts = money(entry.rail), money(entry.wealth), "*" * row.playing_out
        line(roll if row.roll != last else "", names[at], first, *amounts)
        for words in more:
            line("", "", words)
        last, any_out = row.roll, any_out or row.playing_out
    print("* After the stop, as the last bets play out.\n" * any_out)


def _wrapped(phrases: Sequence[str], width: int) -> list[str]:
    lines = []
    for phrase in phrases:
        lines += [phrase] if len(phrase) <= width else wrap(phrase, width, subsequent_indent="  ")
    return lines


def _summary(session: Session) -> list[str]:
    return [
        shortened(session.system.name, 30),
        _ENDINGS[session.ending],
        f"{session.rolls:,}",
        *(money(session.wealth), money(session.profit, signed=True), money(session.action)),
        *(f"{session.skipped:,}", f"{session.cut:,}"),
    ]


def _figures(session: Session) -> dict[str, object]:
    result = replay_of(session, [])
    return {name: getattr(result, name) for name in _FIGURES}
