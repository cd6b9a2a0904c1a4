"""A grid of cells to draw the felt on."""

from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.geometry import Region
from textual.strip import Strip

# By which neighbours a line runs on to: up 1, down 2, left 4, right 8.
_JOINTS = " │││─╯╮┤─╰╭├─┴┬┼"


class Canvas:
    def __init__(self, console: Console, width: int, height: int, ground: str) -> None:
        self._console = console
        self._bounds = Region(0, 0, width, height)
        self._cells = [[Segment(" ", Style(bgcolor=ground))] * width for _ in range(height)]

    def fill(self, region: Region, ground: str) -> None:
        region = region.intersection(self._bounds)
        for y in region.line_range:
            blank = Segment(" ", Style(bgcolor=ground))
            self._cells[y][region.x : region.right] = [blank] * region.width

    def write(self, x: int, y: int, text: Text) -> None:
        for letters, style, _ in self._console.render(
            text, self._console.options.update(width=999)
        ):
            for letter in letters.rstrip("\n"):
                self._put(x, y, letter, style)
                x += 1

    def centre(self, region: Region, y: int, text: Text) -> None:
        text = text[: region.width]
        self.write(region.x + (region.width - len(text)) // 2, y, text)

    def outline(self, boxes: list[Region], colour: str) -> None:
        """Rule a line round each box. Boxes one cell apart share theirs."""
        joints: dict[tuple[int, int], int] = {}

        def join(x: int, y: int, way: int) -> None:
            joints[x, y] = joints.get((x, y), 0) | way

        for box in boxes:
            for x in range(box.x - 1, box.right):
                for y in (box.y - 1, box.bottom):
                    join(x, y, 8)
                    join(x + 1, y, 4)
            for y in range(box.y - 1, box.bottom):
                for x in (box.x - 1, box.right):
                    join(x, y, 2)
                    join(x, y + 1, 1)
        style = Style(color=colour)
        for (x, y), ways in joints.items():
            self._put(x, y, _JOINTS[ways], style)

    def strips(self) -> list[Strip]:
        return [Strip(Segment.simplify(row), self._bounds.width) for row in self._cells]

    def _put(self, x: int, y: int, letter: str, style: Style | None) -> None:
        if self._bounds.contains(x, y):
            under = self._cells[y][x].style
            self._cells[y][x] = Segment(letter, under and under.background_style + style)
