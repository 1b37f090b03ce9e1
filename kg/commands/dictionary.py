"""The data dictionary, and the commands that correct it."""

from collections.abc import Iterable
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

import click

from kg.commands.progress import say
from kg.commands.shared import Rows, graph, listing, options
from kg.options import LANGUAGES
from kg.output import export
from kg.records import Definition

place_options = options(
    click.option("--table", default="", help="Only in this table."),
    click.option("--column", default="", help="Only in columns of this name."),
)


class Statement(NamedTuple):
    sql: str


def _on_screen(definitions: Iterable[Definition]) -> None:
    """Without the stamp, or the last columns where they are empty."""
    rows = list(definitions)
    hidden = {f for f in ("allowed", "verified") if not any(getattr(row, f) for row in rows)}
    fields = [field for field in Definition._fields if field not in {*hidden, "stamp"}]
    export.write(fields, map(attrgetter(*fields), rows), "table", None)


def _unloaded_edits(file: Path, name: str, **_: object) -> bool:
    from kg.loaders.dictionary import read_dictionary

    if file.suffix.lower() not in (".csv", ".xlsx"):
        return False
    stamped = [row for row in read_dictionary(file) if row.changed is not None]
    if not any(row.changed or row.verified is not None for row in stamped):
        return False
    done = graph().load_dictionary(file, name, store=False)
    return any((done.edited, done.verified, done.undone, done.described))


@click.command()
@click.argument("name")
@click.option(
    "--language",
    type=click.Choice(LANGUAGES, False),
    default=LANGUAGES[0],
    show_default=True,
    help="Of the COMMENT ON statements that --format sql writes.",
)
@listing(sql=True, prose=_on_screen, filled_in=_unloaded_edits)
def dictionary(name: str, language: str, as_sql: bool) -> Rows:
    """Say what each column of a schema means, in English and Japanese.

    Save it as .xlsx or .csv, correct it, and load it with `kg load dictionary`.
    """
    from kg.output.listing import Listing

    if as_sql:
        return Listing.of(Statement, map(Statement, graph().comments(name, language)))
    return graph().dictionary(name)


def _meanings(file: Path, **_: object) -> object:
    from kg.loaders.glossary import read_glossary

    return read_glossary(file)


@click.command()
@click.argument("name")
@listing(filled_in=_meanings)
def doubts(name: str) -> Rows:
    """List the tokens to check, by how many definitions each may spoil.

    Save the list, fill in english or japanese, and load it with `kg load lexicon`.
    """
    return graph().doubts(name)


@click.command()
@click.argument("name")
@click.argument("token")
@click.option("--english", default="", help="What it stands for.")
@click.option("--japanese", default="", help="What it stands for in Japanese.")
@click.option("--synset", default="", help="Its sense, such as 04565375-n; see `kg lookup`.")
@place_options
def pin(name: str, token: str, **options: str) -> None:
    """Fix what a token means in a schema."""
    done = graph().pin(name, token, **options)
    say(f"Pinned {done.token} as {' '.join(filter(None, done[1:4]))}.")


@click.command()
@click.argument("name")
@click.argument("token")
@place_options
def unpin(name: str, token: str, **options: str) -> None:
    """Remove a pin."""
    graph().unpin(name, token, **options)
    say(f"Unpinned {token}.")


@click.command()
@click.argument("name")
@listing()
def pins(name: str) -> Rows:
    """List a schema's pins."""
    return graph().pins(name)


@click.command()
@click.argument("name")
@listing()
def edits(name: str) -> Rows:
    """List the definitions that people typed or verified."""
    return graph().edits(name)


@click.command()
@click.argument("name")
@place_options
@click.option("--all", "everything", is_flag=True, help="In the whole schema.")
def unedit(name: str, table: str, column: str, everything: bool) -> None:
    """Undo edits and verified marks."""
    undone = graph().unedit(name, table=table, column=column, everything=everything)
    say(f"{name}: {undone:,} undone.")


COMMANDS = (dictionary, doubts, edits, unedit, pin, unpin, pins)
