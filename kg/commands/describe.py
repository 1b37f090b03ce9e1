"""kg describe, and kg load sentences"""

from collections.abc import Iterable
from pathlib import Path

import click

from kg.commands.load import load
from kg.commands.progress import say
from kg.commands.shared import Rows, encoding_option, graph, listing
from kg.output import export
from kg.records import Description

language_option = click.option(
    "--language",
    type=click.Choice(["english", "japanese"], case_sensitive=False),
    default="english",
    show_default=True,
)


def _on_screen(rows: Iterable[Description]) -> None:
    """Without the stamp."""
    export.write(Description._fields[:-1], (row[:-1] for row in rows), "table", None)


def _unloaded_edits(file: Path, name: str, **_: object) -> bool:
    is_sheet = file.suffix.lower() in (".csv", ".xlsx")
    return is_sheet and graph().load_sentences(file, name, store=False) > 0


@click.command()
@click.argument("name")
@language_option
@listing(prose=_on_screen, filled_in=_unloaded_edits)
def describe(name: str, language: str) -> Rows:
    """Say in a sentence what each table and column of a schema holds.

    Save them as .xlsx or .csv, reword them, and load them with `kg load sentences`.
    """
    return graph().describe(name, language=language)


@load.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--schema", required=True, help="The schema that the sentences describe.")
@encoding_option
def sentences(file: Path, schema: str, encoding: str | None) -> None:
    """Keep the sentences that people changed in an export of `kg describe`."""
    count = graph().load_sentences(file, schema, encoding=encoding)
    say(f"Changed {count:,} sentence{'' if count == 1 else 's'} of {schema}.")
