"""The data dictionary, and the commands that correct it."""

from pathlib import Path
from typing import NamedTuple

import click

from kg.commands.progress import say
from kg.commands.shared import Rows, graph, listing, options
from kg.options import LANGUAGES

place_options = options(
    click.option("--table", default="", help="Only in this table."),
    click.option("--column", default="", help="Only in columns of this name."),
)


class Statement(NamedTuple):
    sql: str


@click.command()
@click.argument("name")
@click.option(
    "--language",
    type=click.Choice(LANGUAGES, False),
    default=LANGUAGES[0],
    show_default=True,
    help="Of the COMMENT ON statements that --format sql writes.",
)
@listing(sql=True)
def dictionary(name: str, language: str, as_sql: bool) -> Rows:
    """Say what each column of a schema means, in English and Japanese."""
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
    """List unknown and doubtful tokens by the columns they affect.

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


COMMANDS = (dictionary, doubts, pin, unpin, pins)
