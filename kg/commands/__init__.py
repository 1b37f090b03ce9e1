"""The `kg` command: a thin skin on the Python API."""

from typing import Any

import click

from kg.commands import (
    cypher,
    database,
    demo,
    dictionary,
    evaluate,
    load,
    matching,
    progress,
    reject,
    relations,
    review,
    senses,
    view,
)
from kg.errors import KgError


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            with progress.shown():
                return super().invoke(ctx)
        except KgError as error:
            raise click.ClickException(str(error)) from error
        except BrokenPipeError:
            raise  # click ends quietly
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(where + (error.strerror or str(error))) from error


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
    load.load,
    *senses.COMMANDS,
    *dictionary.COMMANDS,
    matching.match,
    *review.COMMANDS,
    *relations.COMMANDS,
    *reject.COMMANDS,
    evaluate.evaluate,
    *cypher.COMMANDS,
    view.view,
    *database.COMMANDS,
):
    main.add_command(command)
