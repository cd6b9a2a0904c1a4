"""Drawing the felt: the lettering, the chips and the puck, as large as the room allows."""

from collections.abc import Iterator
from itertools import product

from rich.console import Console
from rich.text import Text
from textual.geometry import Region, Size
from textual.renderables.digits import Digits
from textual.strip import Strip

from sevenout.rules.bets import ODDS, Bet, Kind, flat_of
from sevenout.tui import lettering, palette, pieces
from sevenout.tui.canvas import Canvas
from sevenout.tui.plan import UNDER_THE_FLAP, Flap, Plan, Spot
from sevenout.tui.scene import Scene

SEAT_MARKS = "¹²³⁴⁵⁶⁷⁸"


def paint(console: Console, size: Size, plan: Plan, scene: Scene, cursor: Spot) -> list[Strip]:
    canvas = Canvas(console, *size, palette.FELT)
    canvas.fill(plan.centre, palette.FELT_DARK)
    canvas.outline(plan.boxes, palette.LINE)
    for number, region in plan.numbers.items():
        _paint_number(canvas, console, region, number, number == scene.player.layout.point)
    nets = _nets(scene)
    for spot, region in plan.spots.items():
        if spot == cursor or nets.get(spot, 0) > 0:
            canvas.fill(region, palette.FELT_LIT if spot == cursor else palette.FELT_PAID)
        if isinstance(spot, Flap):
            rows = _flap(scene, is_open=bool(UNDER_THE_FLAP & plan.spots.keys()))
        elif spot == Bet(Kind.DONT_COME):
            rows = _corner(scene, region, spot, nets.get(spot, 0))
        else:
            rows = next(
                rows
                for rows in _ways(scene, region, spot, nets.get(spot, 0))
                if _fits(rows, region)
            )
        top = region.y + (region.height - len(rows) + (len(rows) > 1)) // 2
        for y, row in enumerate(rows, start=top):
            canvas.centre(region, y, row)
        _paint_marks(canvas, scene, region, spot, rows, top, spot == cursor)
    if scene.player.layout.point is None:
        corner = plan.spots.get(Bet(Kind.DONT_COME)) or plan.spots.get(Bet(Kind.COME))
        if corner:
            canvas.write(corner.x + 1, corner.y, pieces.puck(on=False))
    return canvas.strips()


def _nets(scene: Scene) -> dict[Spot, int]:
    """What each spot has just won or lost."""
    settled = scene.answer.settled
    return {one.wager.bet: one.net for one in settled[scene.seat].decisions} if settled else {}


def _paint_number(canvas: Canvas, console: Console, region: Region, number: int, on: bool) -> None:
    canvas.fill(region, palette.FELT_DARK)
    name = {6: "SIX", 9: "NINE"}.get(number, str(number))
    rows = [name if region.width >= 10 else str(number)]
    if region.height >= 3:
        digits = Digits(str(number), style="bold")
        rows = [
            "".join(part.text for part in line) for line in console.render_lines(digits, pad=False)
        ]
    width = len(rows[0])
    puck = pieces.puck(on=True)
    # The number stays in the middle of its box unless the puck needs the room.
    x = region.x + min((region.width - width) // 2, region.width - width - len(puck) * on)
    for y, row in enumerate(rows, start=region.y):
        canvas.write(max(x, region.x), y, Text(row, f"bold {palette.YELLOW}"))
    if on:
        canvas.write(x + width, region.y + len(rows) // 2, puck)


def _fits(rows: list[Text], region: Region) -> bool:
    return len(rows) <= region.height and all(len(row) <= region.width for row in rows)


def _chips(scene: Scene, bet: Bet, net: int, width: int) -> list[Text]:
    """The chips on a spot and what they just did, from the fullest form to the barest."""
    layout = scene.player.layout
    ink = palette.GREEN if net > 0 else palette.RED
    result = Text(pieces.short_money(net, width, signed=True) if net else "", f"bold {ink}")
    if not (wager := layout.wager(bet)):
        return [result]
    if not wager.works(scene.house, layout.point):
        return [pieces.idle_chip(wager.stake, room) for room in (width, min(width, 6))]
    chip = pieces.chip(wager.stake, width)
    note = result or Text("on" if wager.working else "", palette.WHITE)
    return [chip + note, chip]


def _ways(scene: Scene, region: Region, bet: Bet, net: int) -> Iterator[list[Text]]:
    """Ways to fill a spot, best first. The last fits anywhere."""
    house, layout = scene.house, scene.player.layout
    names, chips = lettering.names(house, bet), _chips(scene, bet, net, region.width)
    details = lettering.details(house, layout, bet) or [Text()]
    pays = lettering.small_print(house, layout, bet)
    # These spots of a number are blank until a bet has travelled there.
    waits = (bet.kind in ODDS and not layout.wager(flat_of(bet))) or bet.kind is Kind.DONT_COME
    if lettering.is_in_a_box(bet) and waits and not chips[0]:
        yield [Text("·", palette.FAINT)]
    for detail, chip, name in product(details, chips, names):
        if region.height > 1:
            yield _stack(name, detail, pays, chip)
            yield (
                _stack(_beside(name, chip), detail, pays)
                if detail and pays
                else _stack(_beside(name, pays), detail, chip)
            )
            yield _stack(_beside(name, chip), detail) if detail else _stack(name, chip)
        elif not (lettering.is_in_a_box(bet) and chip and region.width < 13):
            yield [_beside(name, detail, chip)]
    yield from ([chip] for chip in chips if chip)
    yield [(chips[-1] or names[-1])[: region.width]]


def _stack(*rows: Text) -> list[Text]:
    return [row for row in rows if row]


def _beside(*parts: Text) -> Text:
    return Text(" ").join(_stack(*parts))


def _corner(scene: Scene, region: Region, bet: Bet, net: int) -> list[Text]:
    """The don't come box is tall and narrow, and the puck rests at the top of it."""
    name = lettering.names(scene.house, bet)[0]
    dont, come, bar, number = name.split(" ")
    return [Text(), dont, come, _beside(bar, number), _chips(scene, bet, net, region.width)[-1]]


def _flap(scene: Scene, is_open: bool) -> list[Text]:
    wagers = scene.player.layout.wagers
    hidden = sum(wager.stake for wager in wagers if wager.bet in UNDER_THE_FLAP)
    name = Text("« BACK" if is_open else "HOPS »", f"bold {palette.BLUE}")
    return [name + pieces.chip(hidden, 6) if hidden and not is_open else name]


def _paint_marks(
    canvas: Canvas,
    scene: Scene,
    region: Region,
    spot: Spot,
    rows: list[Text],
    top: int,
    chosen: bool,
) -> None:
    """The cursor, and the seat of everyone else who has chips here."""
    y = top + (len(rows) - 1) // 2
    margin = (region.width - len(rows[y - top])) // 2
    others = "".join(
        SEAT_MARKS[seat]
        for seat, player in enumerate(scene.players)
        if seat != scene.seat and isinstance(spot, Bet) and player.layout.wager(spot)
    )
    room = region.width - len(rows[0]) - (region.width - len(rows[0])) // 2
    if others := others[: region.width if top > region.y else room]:
        canvas.write(region.right - len(others), region.y, Text(others, palette.BLUE))
    if chosen:
        canvas.write(
            region.x - (margin == 0 and region.x > 0), y, Text("►", f"bold {palette.YELLOW}")
        )
