"""Reading money as people type them."""

import re
from decimal import Decimal

from sevenout.counts import read_number


def read_dollars(text: str) -> Decimal | None:
    """Read an amount of money exactly.

    Pre: none.
    Post: returns the value of text such as 50, -1.5, $1,000 or 2e9, or None for anything else.
    """
    return read_number(re.sub(r"^([-+]?)\$ *|\$$", r"\1", text.strip(), count=1))
