"""The entry point: it finds the command, and turns every failure into a message and exit code."""

import io
import os
import sys
from collections.abc import Iterable
from importlib import import_module
from typing import Annotated

import typer

from sevenout import __version__
from sevenout.errors import CrapsError, printable

# Each is a module of this package that holds a function of the same name.
COMMANDS = ("stats", "play", "table", "odds", "rules", "systems", "replay", "analyze")


def _show_version(asked: bool) -> None:
    if asked:
        print(f"sevenout {__version__}")
        raise typer.Exit


def _craps(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Craps: practise at a true casino table, and learn what a betting system really does.

    Example: craps analyze iron-cross --min 15 --bankroll 300 --hours 3
    """


def build_app(commands: Iterable[str] = COMMANDS) -> typer.Typer:
    app = typer.Typer(
        callback=_craps,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    for name in commands:
        app.command(name)(getattr(import_module(f"sevenout.cli.{name}"), name))
    return app


def main() -> None:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    # Loading only the command that was named keeps the classic programs quick to start.
    named = [word for word in sys.argv[1:2] if word in COMMANDS]
    try:
        try:
            build_app(named or COMMANDS)(prog_name="craps")
        finally:
            sys.stdout.flush()
    except CrapsError as error:
        print(*map(printable, str(error).split("\n")), sep="\n", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        # Python flushes standard output once more as it exits, which would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            print(
                f"Cannot write {error.filename or 'the output'}: {error.strerror}.", file=sys.stderr
            )
        sys.exit(1)
