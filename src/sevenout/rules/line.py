"""The line bet's rule. The classic programs, the puck, and every pass and come bet follow it."""

from enum import Enum

BOX_NUMBERS = (4, 5, 6, 8, 9, 10)
CRAPLESS_NUMBERS = (2, 3, 4, 5, 6, 8, 9, 10, 11, 12)


class Line(Enum):
    """What one roll means to a line bet."""

    NATURAL = "natural"
    CRAPS = "craps"
    POINT_SET = "point set"
    POINT_MADE = "point made"
    SEVEN_OUT = "seven out"
    NO_DECISION = "no decision"

    @property
    def wins(self) -> bool:
        return self in (Line.NATURAL, Line.POINT_MADE)

    @property
    def loses(self) -> bool:
        return self in (Line.CRAPS, Line.SEVEN_OUT)


def roll_line(
    point: int | None, total: int, numbers: tuple[int, ...] = BOX_NUMBERS
) -> tuple[Line, int | None]:
    """What a total does to a line bet, and the point afterwards. `numbers` can become points."""
    if point is None:
        if total in numbers:
            return Line.POINT_SET, total
        return (Line.NATURAL if total in (7, 11) else Line.CRAPS), None
    if total == point:
        return Line.POINT_MADE, None
    if total == 7:
        return Line.SEVEN_OUT, None
    return Line.NO_DECISION, point
