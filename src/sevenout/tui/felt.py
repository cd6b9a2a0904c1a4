"""The felt: it shows a scene, keeps a cursor, and says which spot was picked."""

from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from sevenout.rules.bets import Bet, Kind
from sevenout.tui.painting import paint
from sevenout.tui.plan import Flap, Plan, Spot
from sevenout.tui.scene import Scene


class Felt(Widget, can_focus=True):
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1, 0)"),
        Binding("right", "step(1, 0)"),
        Binding("up", "step(0, -1)"),
        Binding("down", "step(0, 1)"),
        Binding("enter", "pick"),
        Binding("h", "flip"),
    ]

    @dataclass
    class Picked(Message):
        bet: Bet
        right_button: bool = False

    class Moved(Message):
        """The cursor is on another spot."""

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self.scene, self.hops = scene, False
        self.cursor: Spot = Bet(Kind.PASS)
        self._strips: list[Strip] = []
        self._lay_out()

    def show(self, scene: Scene) -> None:
        self.scene = scene
        self._repaint()

    def render_line(self, y: int) -> Strip:
        if not self._strips:
            self._strips = paint(self.app.console, self.size, self.plan, self.scene, self.cursor)
        return self._strips[y] if y < len(self._strips) else Strip.blank(self.size.width)

    def on_resize(self) -> None:
        self._lay_out()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._move_to(self.plan.spot_at(event.x, event.y))

    def on_click(self, event: events.Click) -> None:
        if spot := self.plan.spot_at(event.x, event.y):
            self._move_to(spot)
            self.action_pick(right_button=event.button == 3)

    def action_step(self, dx: int, dy: int) -> None:
        if self.cursor in self.plan.spots:
            self._move_to(self.plan.beside(self.cursor, dx, dy))

    def action_pick(self, right_button: bool = False) -> None:
        if isinstance(self.cursor, Flap):
            self.action_flip()
        else:
            self.post_message(self.Picked(self.cursor, right_button))

    def action_flip(self) -> None:
        if Flap.HOPS in self.plan.spots:
            self.hops = not self.hops
            self._lay_out()
            self._move_to(Flap.HOPS)

    def _move_to(self, spot: Spot | None) -> None:
        if spot and spot != self.cursor:
            self.cursor = spot
            self._repaint()
            self.post_message(self.Moved())

    def _lay_out(self) -> None:
        self.plan = Plan(self.scene.house, *self.size, self.hops)
        if self.cursor not in self.plan.spots:
            self.cursor = Flap.HOPS if self.is_mounted else next(iter(self.plan.spots), self.cursor)
            self.post_message(self.Moved())
        self._repaint()

    def _repaint(self) -> None:
        self._strips = []
        self.refresh()
