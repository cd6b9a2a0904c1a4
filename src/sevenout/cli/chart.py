"""What all charts share: a checked path, one style, and text that is never markup."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sevenout.errors import CrapsError
from sevenout.wording import with_cents_if_any

if TYPE_CHECKING:
    from matplotlib.figure import Figure

KINDS = (".png", ".svg", ".pdf")

# The Okabe-Ito palette, which colour-blind readers can tell apart.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")


def line_style(index: int) -> dict[str, Any]:
    """A colour for each system, with dashes once the colours run out."""
    turn, colour = divmod(index, len(COLOURS))
    return {"color": COLOURS[colour], "linestyle": ("-", "--", ":", "-.")[turn % 4]}


def dollar_ticks(amount: float, position: object) -> str:
    return with_cents_if_any(amount)


def check_chart_path(path: Path | None) -> None:
    """Refuse a path that cannot take a chart, before the long work starts."""
    if path is None:
        return
    if path.suffix.lower() not in KINDS:
        raise CrapsError(f"Cannot draw {path}: end the name in .png, .svg or .pdf.")
    existed = os.path.lexists(path)
    try:
        path.open("ab").close()
    except OSError as error:
        raise _cannot_write(path, error) from None
    if not existed:
        path.unlink()


def _cannot_write(path: Path, error: OSError) -> CrapsError:
    return CrapsError(f"Cannot write {path}: {error.strerror}. Give --plot another place.")


@contextmanager
def chart(path: Path, width: float = 9, height: float = 5) -> Iterator["Figure"]:
    """Gives a figure to draw on, and saves it."""
    from matplotlib import rcsetup, style
    from matplotlib.figure import Figure

    house_style = {
        "text.parse_math": False,
        "axes.prop_cycle": rcsetup.cycler(color=COLOURS),
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.grid": True,
        "axes.axisbelow": True,
        "axes.titlelocation": "left",
        "axes.titleweight": "bold",
        "grid.color": "#E6E6E6",
        "legend.frameon": False,
    }
    with style.context(house_style, after_reset=True):
        figure = Figure(figsize=(width, height), dpi=150, layout="constrained")
        yield figure
        try:
            figure.savefig(path)
        except OSError as error:
            raise _cannot_write(path, error) from None
