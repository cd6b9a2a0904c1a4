"""Reading the text files that users bring."""

from pathlib import Path

import webencodings

from sevenout.errors import CrapsError


def read_text(path: Path, most_bytes: int) -> str:
    """The text of a file that is UTF-8, or says what it is with a byte-order mark."""
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise CrapsError(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > most_bytes:
        raise CrapsError(f"{path} is too large: the limit is {most_bytes:,} bytes.")
    text: str = webencodings.decode(data, "utf-8")[0]
    if "\0" in text:
        raise CrapsError(f"{path} is not a text file. Save it as plain text or CSV, in UTF-8.")
    return text
