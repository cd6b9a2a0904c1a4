"""The panels round the felt: seats, dice, the dealer and recent rolls."""

from collections.abc import Iterator, Sequence

from rich.style import Style
from rich.text import Text
from textual.widget import Widget

from sevenout.dice.roll import Roll
from sevenout.rules.line import Line
from sevenout.rules.money import money
from sevenout.table.dealer import Remark, Tone
from sevenout.tui import palette, pieces
from sevenout.tui.painting import SEAT_MARKS
from sevenout.tui.scene import Scene


def clickable(text: Text, action: str) -> Text:
    text.stylize(Style.from_meta({"@click": f"app.{action}"}))
    return text


def spoken(remark: Remark) -> Text:
    return Text(str(remark), palette.TONES[remark.tone])


class Panel(Widget):
    """Panels draw `Text` and never markup, so a name such as [red]Al stays as it is."""

    ALLOW_SELECT = False

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self.scene, self.auto_links = scene, False

    def show(self, scene: Scene) -> None:
        self.scene = scene
        self.refresh()

    def spread(self, left: Text, *rights: Text) -> Text:
        """One line, with the first of `rights` that fits at its far end."""
        for right in rights:
            if (gap := self.size.width - left.cell_len - right.cell_len) > 0:
                return Text.assemble(left, " " * gap, right)
        return left


class Seats(Panel):
    def render(self) -> Text:
        scene, player = self.scene, self.scene.player
        sign = Text(scene.sign, palette.GREY)
        named = Text(f"{scene.house.name}: ", palette.GREY) + sign
        if len(scene.players) == 1:
            name = "" if player.name == "You" else f"{player.name}   "
            return self.spread(Text.assemble((name, "bold"), self._money()), named, sign)
        # The seat in view is always whole. The others give up what they must.
        for longest in (30, 10, 6, 3, 0):
            tabs = Text("  ").join(self._tab(seat, longest) for seat in range(len(scene.players)))
            if tabs.cell_len <= self.size.width:
                break
        return self.spread(tabs, named, sign)

    def _money(self) -> Text:
        player, strong = self.scene.player, f"bold {palette.YELLOW}"
        on_table = money(player.layout.on_table)
        return Text.assemble("Rail ", (money(player.rail), strong), "  Table ", (on_table, strong))

    def _tab(self, seat: int, longest: int) -> Text:
        player = self.scene.players[seat]
        mark = Text(SEAT_MARKS[seat], palette.BLUE)
        dice = " (dice)" if seat == self.scene.shooter and longest > 3 else ""
        if seat == self.scene.seat:
            name = (f" {player.name} ", palette.solid(palette.WHITE, palette.BLACK))
            return Text.assemble(mark, name, dice, " ", self._money())
        name_only = Text(player.name)
        name_only.truncate(max(longest, 2), overflow="ellipsis")
        rail = f" {money(player.rail)}" if longest else ""
        return clickable(
            Text.assemble(mark, name_only, dice, (rail, palette.GREY)), f"seat({seat})"
        )


class Dice(Panel):
    tumbling: Roll | None = None

    def render(self) -> Text:
        roll = self.tumbling or (self.scene.recent[-1].roll if self.scene.recent else None)
        if roll and roll.faces:
            rows = [Text(" ").join(pair) for pair in zip(*map(pieces.die, roll.faces), strict=True)]
        else:
            face = f"total {roll.total}" if roll else "Space to roll"
            blank = palette.solid("#c62828", palette.WHITE)
            rows = [Text(f"{words:^15}", blank) for words in ("", face, "")]
        return Text("\n").join(rows)

    async def on_click(self) -> None:
        await self.run_action("app.roll")


class Dealer(Panel):
    """The last answer: in full if it fits, or else in brief. The log has all of it."""

    def render(self) -> Text:
        width, height = self.size
        remarks = self.scene.answer.remarks
        for text in (Text("\n").join(map(spoken, remarks)), *self._briefly(remarks)):
            lines = list(text.wrap(self.app.console, width))
            if len(lines) <= height:
                return text
        more = Text(" … l for more", palette.GREY)
        lines[height - 1].truncate(width - len(more))
        lines[height - 1] += more
        return Text("\n").join(lines[:height])

    def _briefly(self, remarks: Sequence[Remark]) -> Iterator[Text]:
        """Every seat's bets in a few words each, and failing that, only the sums for company."""
        scene = self.scene
        call = [spoken(remark) for remark in remarks if remark.tone is Tone.STICK]
        rest = [remark for remark in remarks if remark.tone is not Tone.STICK]
        yield Text("\n").join([*call, self._run_on(rest)])
        if settled := scene.answer.settled:
            sums = [
                _tone_of(
                    f"{player.name if len(settled) > 1 else 'In all'} {money(one.net, signed=True)}",
                    one.net,
                )
                for player, one in zip(scene.players, settled, strict=True)
            ]
            rest = [one for one in rest if not one.brief or one.who in ("", scene.player.name)]
            rest.sort(key=lambda remark: bool(remark.brief))
            yield Text("\n").join([*call, self._run_on(sums + rest)])

    def _run_on(self, remarks: Sequence[Remark]) -> Text:
        parts, who = [], ""
        for remark in remarks:
            # A no-break space keeps a bet and its amount on one line.
            words = remark.brief.replace(" ", "\N{NO-BREAK SPACE}") or remark.text
            name = f"{remark.who}: " if remark.who not in ("", who) else ""
            parts.append(Text.assemble((name, "bold"), (words, palette.TONES[remark.tone])))
            who = remark.who
        return Text(" · ", palette.GREY).join(parts)

    async def on_click(self) -> None:
        await self.run_action("app.log")


def _tone_of(words: str, net: int) -> Remark:
    return Remark(words, Tone.WIN if net > 0 else Tone.LOSS if net else Tone.PLAIN)


class Recent(Panel):
    """The last rolls, newest on the right. A point set is [6], made is 6!, and 7| ends a hand."""

    _MARKS = {  # noqa: RUF012
        Line.POINT_SET: ("[{}]", palette.YELLOW),
        Line.POINT_MADE: ("{}!", f"bold {palette.GREEN}"),
        Line.SEVEN_OUT: ("{}|", f"bold {palette.RED}"),
    }

    def render(self) -> Text:
        label = Text(
            f"Roll {self.scene.rolls:,}  " if self.scene.rolls else "No rolls yet", palette.GREY
        )
        rolls = Text()
        for past in reversed(self.scene.recent):
            form, style = self._MARKS.get(past.line, ("{}", palette.WHITE))
            one = Text.assemble((form.format(past.roll.total), style), " ")
            if len(label) + len(one) + len(rolls) > self.size.width:
                break
            rolls = one + rolls
        return Text.assemble(label, rolls)


class Wealth(Panel):
    def render(self) -> Text:
        player = self.scene.player
        ink = palette.GREEN if player.profit > 0 else palette.RED if player.profit else palette.GREY
        profit = money(player.profit, signed=True) if player.profit else "even"
        return Text.assemble(("Wealth ", palette.GREY), money(player.wealth), " ", (profit, ink))

    def show(self, scene: Scene) -> None:
        self.scene = scene
        self.refresh(layout=True)
