"""The conventions that kg learned from a schema's names, and correcting them."""

import click

from kg.commands.progress import say
from kg.commands.shared import Rows, graph, listing
from kg.options import CONVENTIONS


@click.command()
@click.argument("name")
@listing()
def conventions(name: str) -> Rows:
    """List a schema's language, prefixes and other habits."""
    return graph().conventions(name)


@click.command()
@click.argument("name")
@click.argument("kind", type=click.Choice(CONVENTIONS, False), metavar="KIND")
@click.argument("token")
@click.option("--meaning", default="", help="Of a type: the word to end its names with.")
@click.option("--table", default="", help="Only in this table.")
@click.option("--undo", is_flag=True, help="Forget it, and go by what is learned.")
def convention(name: str, kind: str, token: str, meaning: str, table: str, undo: bool) -> None:
    """Correct one of a schema's conventions.

    \b
    KIND is one of:
      prefix    TOKEN opens names and is left out of their definitions
      type      TOKEN opens names and gives the kind of value, its --meaning
      plain     TOKEN is no prefix
      language  TOKEN is english, which rules out romaji, or japanese
    """
    if undo:
        graph().forget_convention(name, kind, token, table=table)
        say(f"Forgot {kind} {token}.")
    else:
        done = graph().set_convention(name, kind, token, meaning=meaning, table=table)
        say(f"Set {' '.join(filter(None, done[:3]))}.")


COMMANDS = (conventions, convention)
