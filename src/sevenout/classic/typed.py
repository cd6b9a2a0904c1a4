"""Reading numbers as people type them."""

import re
from decimal import Decimal

# Commas count only between thousands, so that 1,5 is never taken for 15.
_NUMBER = re.compile(r"[-+]?((\d{1,3}([,_]\d{3})+|\d+)(\.\d*)?|\.\d+)(e[-+]?\d{1,3})?", re.ASCII)


def read_number(text: str) -> Decimal | None:
    """Read a number exactly.

    Pre: none.
    Post: returns the value of text such as 50, -1.5, 1,000 or 2e9, or None for anything else.
    """
    text = text.strip().lower().replace("\N{MINUS SIGN}", "-")
    return Decimal(text.replace(",", "")) if _NUMBER.fullmatch(text) else None


def read_dollars(text: str) -> Decimal | None:
    """Read an amount of money exactly.

    Pre: none.
    Post: as `read_number`, but a dollar sign may stand before or after the digits.
    """
    return read_number(re.sub(r"^([-+]?)\$ *|\$$", r"\1", text.strip(), count=1))
