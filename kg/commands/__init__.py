"""The `kg` command: a thin skin on the Python API."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from kg.commands import (
    ask,
    brief,
    conventions,
    cypher,
    data,
    database,
    demo,
    describe,
    dictionary,
    download,
    evaluate,
    load,
    matching,
    merges,
    migration,
    progress,
    publish,
    reject,
    relations,
    review,
    senses,
    view,
)
from kg.errors import KgError
from kg.passwords import without_passwords


@contextmanager
def _errors_as_messages() -> Iterator[None]:
    try:
        yield
    except KgError as error:
        raise click.ClickException(str(error)) from error
    except click.exceptions.NoArgsIsHelpError:
        raise
    except click.UsageError as error:  # click repeats the arguments that it refuses
        raise click.UsageError(without_passwords(error.format_message()), error.ctx) from None
    except BrokenPipeError:
        raise  # click ends quietly
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        message = where + (error.strerror or str(error))
        raise click.ClickException(without_passwords(message)) from error


class Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _errors_as_messages():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _errors_as_messages(), progress.shown():
            return super().invoke(ctx)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--db",
    envvar="KG_DB",
    metavar="PATH|URL",
    help="A file, or bolt://HOST.  [default: $KG_DB, else kg.db]",
)
@click.version_option(package_name="kg")
@click.pass_context
def main(context: click.Context, db: str | None) -> None:
    """Explain cryptic column names, and infer relations that no document states.

    Start with `kg demo`.
    """
    context.obj = db


for command in (
    demo.demo,
    download.download,
    load.load,
    *data.COMMANDS,
    *senses.COMMANDS,
    *dictionary.COMMANDS,
    describe.describe,
    publish.publish,
    *conventions.COMMANDS,
    matching.match,
    *review.COMMANDS,
    *migration.COMMANDS,
    *relations.COMMANDS,
    ask.ask,
    brief.brief,
    *merges.COMMANDS,
    *reject.COMMANDS,
    evaluate.evaluate,
    *cypher.COMMANDS,
    view.view,
    *database.COMMANDS,
):
    main.add_command(command)
