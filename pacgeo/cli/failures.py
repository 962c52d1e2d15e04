"""Turning an exception into one line and an exit status."""

import contextlib
import sys
from collections.abc import Iterator
from pathlib import Path

import click


class Misuse(click.ClickException):
    """Any error that is not a finding. Click prints its message, with no traceback."""

    exit_code = 2


@contextlib.contextmanager
def using_config(file: Path) -> Iterator[None]:
    """Around work on the book that `file` configures: exit with 1 on findings, or else with 2."""
    try:
        yield
    except (click.ClickException, OSError) as error:
        from pacgeo.site.building.modes import Failed

        if isinstance(error, Failed):
            click.echo(error.message)
            sys.exit(1)
        reason = error.message if isinstance(error, click.ClickException) else error
        raise Misuse(f"{file}: {reason}") from None
    except Exception as error:
        from pacgeo.site.rivals import blame

        if line := blame(error):
            raise Misuse(f"{file}: {line}") from None
        raise


@contextlib.contextmanager
def writing(file: Path | str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Misuse(f"cannot write {file}: {error.strerror}") from None
