"""Commands on the senses of names and of text."""

from typing import Any

import click

from kg.commands.progress import say
from kg.commands.shared import Rows, encoding_option, given, graph, listing, options
from kg.options import SENSE_METHODS, SenseOptions

DEFAULT = SenseOptions()

sense_options = options(
    click.option("--method", type=click.Choice(SENSE_METHODS, False), default=DEFAULT.method),
    click.option(
        "--context-width",
        type=float,
        help="σc², as a multiple of the contexts' variance.  [default: 1; adaptive: 0.05]",
    ),
    click.option(
        "--sense-width",
        type=float,
        help="σs², as a multiple of the senses' variance.  [default: 0.05; adaptive: 0.1]",
    ),
    click.option("--neighbours", "-k", default=DEFAULT.neighbours, help="For knn."),
    click.option("--tolerance", default=DEFAULT.tolerance, help="EM stops when π changes by less."),
    click.option(
        "--max-iterations",
        type=int,
        help="EM stops here at the latest.  [default: 1,000, falling to 100 on large inputs]",
    ),
)


@click.command()
@click.argument("name")
@listing()
def columns(name: str) -> Rows:
    """List a schema's columns as they were loaded."""
    return graph().columns(name)


@click.command(context_settings={"show_default": True})
@click.argument("name")
@sense_options
def disambiguate(name: str, **options: Any) -> None:
    """Write sense probabilities onto a schema's tokens."""
    done = graph().disambiguate(name, **given(options))
    message = (
        f"{name}: {done.with_senses:,} of {done.tokens:,} tokens have senses, by {done.method}"
    )
    if done.iterations > 1 or not done.converged:
        ending = "settled" if done.converged else "stopped by the limit"
        message += f"; {ending} after {done.iterations} iterations"
    if done.log_likelihood is not None:
        message += f"; L = {done.log_likelihood:,.1f}"
    say(f"{message}.")


@click.command()
@click.argument("name")
@listing()
def senses(name: str) -> Rows:
    """List the best sense of each token of a schema."""
    return graph().senses(name)


@click.command()
@click.argument("word")
@listing()
def lookup(word: str) -> Rows:
    """List the synsets of an English or Japanese word."""
    return graph().lookup(word)


@click.command(context_settings={"show_default": True})
@click.argument("file")
@sense_options
@encoding_option
@listing()
def tag(file: str, **options: Any) -> Rows:
    """Give each content word of English or Japanese text a sense.

    FILE is a document or a folder of them, or the XML of the all-words evaluations.
    """
    return graph().tag(file, **given(options))


COMMANDS = (columns, disambiguate, senses, lookup, tag)
