"""Commands that export a mapping, and give a migration the values that it lacks."""

from typing import Any

import click

from kg.commands import progress
from kg.commands.review import schemas
from kg.commands.shared import Rows, graph, listing
from kg.review.migration.options import DIALECT, DIALECTS
from kg.review.options import FORMATS

DIALECT_CHOICE = click.Choice(DIALECTS, case_sensitive=False)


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
@click.option("--dialect", type=DIALECT_CHOICE, help=f"Of the SQL.  [default: {DIALECT}]")
@click.option("--source-namespace", metavar="NAME", help="Where the SQL finds the source's tables.")
@click.option("--target-namespace", metavar="NAME", help="Where the SQL finds the target's tables.")
@click.option(
    "--skip-existing", is_flag=True, help="The SQL leaves out rows whose key the target has."
)
@click.option("--accepted-only", is_flag=True, help="SQL only for the accepted pairs of tables.")
def export(source: str, target: str, form: str | None, output: str | None, **sql: Any) -> None:
    """Write a mapping as a spreadsheet, SSSOM or a SQL migration."""
    if not output:
        graph().match(source, target)  # now, so that no spinner is left among the rows
        progress.pause()
    graph().export_mapping(source, target, output or None, form=form, **sql)
    if output:
        progress.say(f"Wrote {output}.")


@click.command()
@schemas
@click.argument("column")
@click.option("--value", metavar="TEXT", help="A constant, with no SQL quotes.")
@click.option("--sql", metavar="EXPRESSION", help="An expression over the source's columns.")
@click.option("--null", is_flag=True, help="NULL, in spite of a default or a match.")
@click.option("--undo", is_flag=True, help="Forget what the column was given.")
@click.option("--from", "source_table", metavar="TABLE", help="Only for this source table's rows.")
@click.option(
    "--dialect", type=DIALECT_CHOICE, default=DIALECT, help=f"Of --sql.  [default: {DIALECT}]"
)
def fill(
    source: str, target: str, column: str, undo: bool, source_table: str | None, **given: Any
) -> None:
    """Give a target column a lasting constant or expression.

    COLUMN is written TABLE.COLUMN. `kg fills` lists those that need one.
    """
    if (given["value"] is not None) + (given["sql"] is not None) + given["null"] + undo != 1:
        raise click.UsageError("Give one of --value, --sql, --null and --undo.")
    if undo:
        graph().unfill(source, target, column, source_table=source_table)
    else:
        graph().fill(source, target, column, source_table=source_table, **given)
    progress.say(f"{'Forgot' if undo else 'Stored'} the value of {column}.")


@click.command()
@schemas
@listing()
def fills(source: str, target: str) -> Rows:
    """List the required columns with no source, and the given values."""
    return graph().fills(source, target)


@click.command()
@schemas
@click.argument("column", metavar="FROM")
@click.argument("into", metavar="TO")
@click.option("--code", "pairs", nargs=2, multiple=True, metavar="OLD NEW", help="OLD becomes NEW.")
@click.option("--null", "nulls", multiple=True, metavar="OLD", help="OLD becomes NULL.")
@click.option("--undo", is_flag=True, help="Forget the codes given for these columns.")
def recode(
    source: str,
    target: str,
    column: str,
    into: str,
    pairs: tuple[tuple[str, str], ...],
    nulls: tuple[str, ...],
    undo: bool,
) -> None:
    """Say what a source column's codes become in a target column.

    FROM and TO are written TABLE.COLUMN. --code and --null may be repeated.
    """
    given: set[tuple[str, str | None]] = {*pairs, *((code, None) for code in nulls)}
    if undo == bool(given):
        raise click.UsageError("Give either --undo, or codes with --code and --null.")
    if len(dict(given)) < len(given):
        raise click.UsageError("A code is given two meanings; keep one of them.")
    if undo:
        graph().unrecode(source, target, column, into)
    else:
        graph().recode(source, target, column, into, dict(given))
    progress.say(f"{'Forgot' if undo else 'Stored'} the codes of {column}.")


@click.command()
@schemas
@listing()
def codes(source: str, target: str) -> Rows:
    """List how a migration maps codes, the missing ones first."""
    return graph().codes(source, target)


COMMANDS = (export, fill, fills, recode, codes)
