import json

import pytest


@pytest.fixture
def table(craps):
    """The JSON answers of `craps table` to some lines: table("pass 10; roll", "--seed", 1)."""

    def say(lines, *flags):
        run = craps("table", "--format", "json", *flags, typed=lines.replace("; ", "\n") + "\n")
        assert run.code == 0, run.err
        return [json.loads(line) for line in run.out.splitlines()]

    return say
