"""Progress on stderr: a spinner on a terminal, plain lines elsewhere."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from kg.base.escaping import printable

if TYPE_CHECKING:
    from rich.status import Status


class Progress(logging.Handler):
    spinner: Status | None = None

    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno > logging.INFO or not sys.stderr.isatty():
            say(record.getMessage())
            return
        from rich.console import Console
        from rich.text import Text

        message = Text(printable(record.getMessage()))
        self.spinner = self.spinner or Console(stderr=True).status(message)
        self.spinner.update(message)
        self.spinner.start()


_handler = Progress()


@contextmanager
def shown() -> Iterator[None]:
    logger = logging.getLogger("kg")
    level = logger.level
    logger.setLevel(logging.INFO)
    logger.addHandler(_handler)
    try:
        yield
    finally:
        pause()
        logger.removeHandler(_handler)
        logger.setLevel(level)


def pause() -> None:
    """Clear the spinner, before anything else is written."""
    if _handler.spinner:
        _handler.spinner.stop()
        _handler.spinner = None


def say(message: str) -> None:
    pause()
    click.echo(printable(message), err=True)
