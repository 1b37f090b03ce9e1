"""Commands on the database as a whole."""

import click

from kg.commands.progress import say
from kg.commands.shared import Rows, graph, listing
from kg.records import Copied


@click.command()
@listing()
def status() -> Rows:
    """List the sources, relations and stored results."""
    items = graph().status()
    if not items:
        say("The database is empty; start with `kg demo` or `kg load`.")
    return items


@click.command()
@click.argument("name")
def drop(name: str) -> None:
    """Remove a source or a relation's seeds, and what rests on them."""
    say(f"Dropped {', '.join(graph().drop(name))}.")


@click.command()
@click.argument("target", metavar="PATH|URL")
def copy(target: str) -> None:
    """Copy the whole knowledge base to an empty file or server."""
    _report("Copied", graph().copy(target))


@click.command()
@click.argument("file", metavar="FILE.zip")
def backup(file: str) -> None:
    """Save the whole knowledge base in a form that needs no engine."""
    _report("Saved", graph().backup(file))


@click.command()
@click.argument("file", metavar="FILE.zip")
def restore(file: str) -> None:
    """Fill a new or empty database from a backup."""
    _report("Restored", graph().restore(file))


def _report(verb: str, done: Copied) -> None:
    say(f"{verb} {done.nodes:,} nodes and {done.edges:,} edges.")


COMMANDS = (status, drop, copy, backup, restore)
