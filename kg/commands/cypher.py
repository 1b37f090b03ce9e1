"""kg query, kg cookbook and kg shell"""

import sys
from collections.abc import Iterable, Sequence
from typing import Any

import click

from kg.commands.shared import Rows, encoding_option, graph, listing
from kg.records import Recipe


def _pairs(_: click.Context, __: click.Parameter, texts: tuple[str, ...]) -> dict[str, str]:
    for text in texts:
        if "=" not in text:
            raise click.BadParameter(f"{text!r} is not NAME=VALUE.")
    return {name: value for name, _, value in (text.partition("=") for text in texts)}


parameter_option = click.option(
    "--param",
    "typed",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_pairs,
    help="The value of $NAME: JSON, or else text.",
)
write_option = click.option("--write", is_flag=True, help="Allow changes to the graph, and files.")
timeout_option = click.option(
    "--timeout", type=float, metavar="SECONDS", help="Stop a query that takes longer."
)


@click.command()
@click.argument("cypher", required=False, metavar="CYPHER|NAME")
@click.option("--file", "-f", type=click.Path(dir_okay=False), help="Read the query from a file.")
@encoding_option
@parameter_option
@write_option
@timeout_option
@listing(decimals=None, graphml=True, limited=True)
def query(
    cypher: str | None, file: str | None, encoding: str | None, typed: dict[str, str], **more: Any
) -> Rows:
    """Run Cypher, or a query of `kg cookbook` by its name; - reads Cypher from stdin."""
    from kg.graph import cookbook
    from kg.loaders.files import decode, read_bytes

    if (cypher is None) == (file is None):
        raise click.UsageError("Give one of CYPHER, NAME and --file.")
    text = cypher or ""
    if file:
        text = decode(read_bytes(file), file, encoding)
    elif cypher == "-":
        text = decode(sys.stdin.buffer.read(), "stdin", encoding)
    return graph().query(text, cookbook.parsed(text, typed), **more)


def show_recipes(rows: Iterable[Sequence[Any]]) -> None:
    recipes = [Recipe(*row) for row in rows]
    if len(recipes) == 1:
        click.echo(recipes[0].cypher, nl=False)
        return
    for recipe in recipes:
        click.echo(f"{click.style(recipe.name, bold=True)}  {recipe.parameters}".rstrip())
        click.echo(f"    {recipe.question}")


@click.command("cookbook")
@click.argument("name", required=False)
@listing(prose=show_recipes)
def list_recipes(name: str | None) -> Rows:
    """List the queries that `kg query NAME` runs, or show the Cypher of one."""
    from kg.graph import cookbook
    from kg.output.listing import Listing

    return Listing.of(Recipe, [cookbook.recipe(name)]) if name else graph().cookbook()


@click.command()
@write_option
@timeout_option
def shell(write: bool, timeout: float | None) -> None:
    """Type Cypher, with history and completion."""
    from kg.commands.shell import Shell

    with graph() as opened:
        Shell(opened, write, timeout).run()


COMMANDS = (query, list_recipes, shell)
