"""Commands that review, report and export a mapping."""

from pathlib import Path
from typing import Any

import click

from kg.commands import progress
from kg.commands.shared import Rows, encoding_option, graph, listing, options
from kg.review.options import FORMATS, PARTS, PROPOSALS
from kg.review.records import Decided

schemas = options(click.argument("source"), click.argument("target"))
top_option = click.option(
    "--top", "best", default=PROPOSALS, show_default=True, metavar="K", help="For each column."
)
table_options = options(
    click.option("--tables", is_flag=True, help="The pairs of tables, instead of columns."),
    click.option("--table", metavar="NAME", help="One source table, and then its columns."),
)
PAIR: dict[str, Any] = {"nargs": 2, "multiple": True, "metavar": "FROM TO"}
COLUMN: dict[str, Any] = {"multiple": True, "metavar": "FROM"}


@click.command()
@schemas
@top_option
@table_options
def review(source: str, target: str, best: int, tables: bool, table: str | None) -> None:
    """Accept, reject or add matches, one column or table at a time."""

    def show(line: str) -> None:
        progress.pause()
        click.echo(line)

    _summarise(graph().review(source, target, top=best, tables=tables, table=table, show=show))


def _unstored(file: Path, source: str, target: str, **_: object) -> bool:
    done = graph().load_decisions(source, target, file, restore=True, store=False)
    return bool(done.stored or done.removed)


@click.command()
@schemas
@listing(own_top=True, filled_in=_unstored)
@top_option
@table_options
def sheet(source: str, target: str, best: int, tables: bool, table: str | None) -> Rows:
    """List proposals with a decision column, to review in a spreadsheet.

    Save it with --output FILE.xlsx, fill it in, and read it with `kg decide --file`.
    """
    return graph().sheet(source, target, top=best, tables=tables, table=table)


@click.command()
@schemas
@click.option("--accept", **PAIR, help="These columns match, proposed or not.")
@click.option("--reject", **PAIR, help="These columns do not match.")
@click.option("--no-match", **COLUMN, help="This source column has no match.")
@click.option("--undo", **COLUMN, help="Forget the decisions about this source column.")
@click.option("--accept-table", "accept_tables", **PAIR, help="These tables correspond.")
@click.option("--reject-table", "reject_tables", **PAIR, help="These tables do not correspond.")
@click.option(
    "--exclude-table", "exclude_tables", **COLUMN, help="This source table has no counterpart."
)
@click.option(
    "--exclude-target",
    "exclude_targets",
    multiple=True,
    metavar="TO",
    help="This target table has no counterpart.",
)
@click.option(
    "--undo-table",
    "undo_tables",
    multiple=True,
    metavar="NAME",
    help="Forget the decisions about this source table, or this excluded target.",
)
@click.option("--file", metavar="FILE", help="Read a filled sheet, or saved decisions.")
@click.option("--restore", is_flag=True, help="Keep the file's decisions about absent columns.")
@click.option("--accept-all", is_flag=True, help="The file is a known mapping: accept every row.")
@encoding_option
def decide(source: str, target: str, file: str | None, **given: Any) -> None:
    """Store decisions about matches, from options or a file.

    A column is written TABLE.COLUMN. The options that take names may be repeated.
    """
    reading = {name: given.pop(name) for name in ("restore", "accept_all", "encoding")}
    if bool(file) == any(given.values()):
        raise click.UsageError("Give either --file, or decisions such as --accept and --reject.")
    if file:
        _summarise(graph().load_decisions(source, target, file, **reading))
    elif any(reading.values()):
        raise click.UsageError("--restore, --accept-all and --encoding go with --file.")
    else:
        _summarise(graph().decide(source, target, **given))


@click.command()
@schemas
@listing()
def decisions(source: str, target: str) -> Rows:
    """List the decisions about two schemas' matches.

    Save the list, and read it elsewhere with `kg decide --file FILE --restore`.
    """
    return graph().decisions(source, target)


@click.command()
@schemas
@click.option("--only", type=click.Choice(PARTS, False), help="One part of the report.")
@listing()
def report(source: str, target: str, only: str | None) -> Rows:
    """List unmapped columns, type conflicts and schema changes."""
    return graph().report(source, target, only=only)


@click.command()
@schemas
@click.option(
    "--format",
    "form",
    type=click.Choice(FORMATS, False),
    help="[default: csv, or by the suffix of --output]",
)
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False),
    help="Write to a .xlsx, .csv, .json, .tsv (SSSOM) or .sql file.",
)
def export(source: str, target: str, form: str | None, output: str | None) -> None:
    """Write a mapping as a spreadsheet, SSSOM or draft SQL."""
    if not output:
        graph().match(source, target)  # now, so that no spinner is left among the rows
        progress.pause()
    graph().export_mapping(source, target, output or None, form=form)
    if output:
        progress.say(f"Wrote {output}.")


def _summarise(done: Decided) -> None:
    progress.say(
        f"Decisions: {done.stored:,} stored, {done.removed:,} removed, {done.total:,} in all."
    )
    if done.missing:
        progress.say(f"Kept, though the present dumps lack their names: {done.missing:,}.")


COMMANDS = (review, sheet, decide, decisions, report, export)
