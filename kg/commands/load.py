"""kg load …"""

from typing import Any

import click

from kg.commands.progress import say
from kg.commands.shared import encoding_option, graph, options
from kg.options import SAMPLE_ROWS
from kg.records import Load

UNITS = {
    "lexicon": "senses",
    "glossary": "entries",
    "schema": "columns",
    "text": "documents",
    "patterns": "lines",
}
source_options = options(
    click.option("--name", help="Replaces a source of this name.  [default: the file's name]"),
    encoding_option,
)


@click.group()
def load() -> None:
    """Load a lexicon, a schema, its rows, documents, or what relations are learned from."""


@load.command()
@click.argument("path", required=False)
@source_options
@click.option("--schema", metavar="NAME", help="A glossary holds only for this schema.")
def lexicon(path: str | None, **options: Any) -> None:
    """Load a glossary, or a wordnet in OMW's tab format.

    A glossary has the column token, and any of english, japanese and synset. With no PATH, load
    WordNet 3.0 now rather than on first use.
    """
    report(graph().load_lexicon(path, **options))


@load.command()
@click.argument("source", metavar="FILE|URL")
@source_options
def schema(source: str, **options: Any) -> None:
    """Load tables and columns from DDL, CSV, XLSX or a live database."""
    report(graph().load_schema(source, **options))


@load.command()
@click.argument("paths", metavar="PATH...|URL", nargs=-1, required=True)
@source_options
@click.option(
    "--show",
    multiple=True,
    metavar="TABLE.COLUMN",
    help="Keep its code list or range even if it may be personal. * stands for any text.",
)
@click.option(
    "--header/--no-header",
    default=None,
    help="Whether files name their columns.  [default: they do; stop if one seems not to]",
)
@click.option(
    "--sample",
    type=click.IntRange(1, 10**9),
    default=SAMPLE_ROWS,
    show_default=True,
    metavar="N",
    help="The most rows to read from each table of a server.",
)
def data(paths: tuple[str, ...], **options: Any) -> None:
    """Load a schema with a profile of its rows.

    Reads CSV, XLSX and Parquet files or folders, SQLite, a SQL dump or a live database. The graph
    keeps no rows, and no value that may be personal or secret. See `kg profile` and `kg keys`.
    """
    report(graph().load_data(*paths, **options))


@load.command()
@click.argument("file")
@click.option("--schema", "name", required=True, help="The schema that it was exported from.")
@encoding_option
def dictionary(file: str, name: str, encoding: str | None) -> None:
    """Keep the edits and verified marks of an exported dictionary.

    Change english or japanese, write yes under verified, or empty a cell to undo its edit.
    """
    done = graph().load_dictionary(file, name, encoding=encoding)
    say(f"{name}: {done.edited:,} edited, {done.verified:,} verified, {done.undone:,} undone.")
    if done.behind:
        say(f"Rows that keep an edit made since this export: {done.behind:,}; see `kg edits`.")
    if done.described:
        say(f"Changed descriptions were not read: {done.described:,}; edit english or japanese.")


@load.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@source_options
@click.option("--scheduler", metavar="ADDRESS", help="Work on this Dask cluster.")
@click.option(
    "--shared-folder",
    metavar="FOLDER",
    help="One that its workers have too.  [default: the temporary folder]",
)
def text(paths: tuple[str, ...], **options: Any) -> None:
    """Load documents: text, Markdown, HTML, PDF, DOCX, CSV, XLSX or JSON.

    Each file or folder is a source of its own, unless --name makes them one. Loading it again
    takes in what was added, changed or removed, and keeps the text of a file that has become
    unreadable. With --encoding, a file in a loaded folder joins that folder's source.
    """
    for done in graph().load_text(*paths, **options):
        for message in done.unread:
            say(f"Not read: {message}")
        report(done)


@load.command()
@click.argument("file")
@source_options
def synonyms(file: str, **options: Any) -> None:
    """Load rows of term,synonym, to merge the terms of the text."""
    report(graph().load_synonyms(file, **options))


@load.command()
@click.argument("file")
@click.option("--relation", required=True, help="The relation that the file defines or extends.")
@source_options
def patterns(file: str, relation: str, **options: Any) -> None:
    """Define a relation by patterns or example pairs.

    A line is a pattern such as "X treats Y", or a pair such as "aspirin, headache".
    """
    report(graph().load_patterns(file, relation, **options))


@load.command()
@click.argument("file")
@source_options
def mentions(file: str, **options: Any) -> None:
    """Load rows of x,pattern,y and an optional count."""
    report(graph().load_mentions(file, **options))


@load.command()
@click.argument("file")
@click.option("--relation", required=True, help="The relation that holds between x and y.")
@source_options
def seeds(file: str, relation: str, **options: Any) -> None:
    """Load rows of x,y as known pairs of a relation."""
    report(graph().load_seeds(file, relation, **options))


@load.command()
@click.argument("file")
@source_options
def triples(file: str, **options: Any) -> None:
    """Load rows of head, relation and tail, each as a mention and a seed."""
    report(graph().load_triples(file, **options))


def report(done: Load) -> None:
    unit = UNITS.get(done.kind, done.kind)
    skipped = f"; skipped {done.skipped:,} with the same term twice" if done.skipped else ""
    say(f"{done.name}: {done.size:,} {unit}, {done.outcome}{skipped}.")
