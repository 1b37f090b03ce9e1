"""Questions about a term."""

from collections.abc import Iterable
from typing import Any

import click

from kg.base.escaping import printable
from kg.commands.shared import Rows, given, graph, listing, options
from kg.options import CHANGES, MOST_STEPS
from kg.output.answers import cited
from kg.records import Answer, Chain

chain_options = options(
    click.option(
        "--steps",
        type=click.IntRange(1, MOST_STEPS),
        metavar="N",
        help=f"The most steps in a chain.  [default: {MOST_STEPS}]",
    ),
    click.option(
        "--source",
        multiple=True,
        metavar="NAME",
        help="Use only this source, folder or document, or a pattern such as '*.pdf'. Repeatable.",
    ),
    click.option("--across", is_flag=True, help="Only answers that no one document holds whole."),
)
change_option = click.option(
    "--change",
    type=click.Choice(CHANGES, False),
    help="Ask about a rise or a fall of the term.  [default: as TERM says it]",
)


def show_answers(answers: Iterable[Answer]) -> None:
    basis = ""
    for answer in answers:
        if answer.basis != basis:
            click.secho(("\n" if basis else "") + answer.basis.title(), underline=True)
            basis = answer.basis
        notes = [
            f"{answer.score:.2f}",
            f"{answer.sources} source{'s' if answer.sources > 1 else ''}",
        ]
        if answer.kind in ("remedy", "blockage"):
            notes.append(answer.kind)
        if answer.disputed:
            notes.append("disputed")
        click.secho(printable(f"{answer.path} ({', '.join(notes)})"), bold=True)
        _show_steps(answer.chains[0], "  ")
        for chain in answer.against[:1]:
            click.echo(printable(f"  against: {chain.path}"))
            _show_steps(chain, "    ")


def _show_steps(chain: Chain, indent: str) -> None:
    for line in dict.fromkeys(map(cited, chain.steps)):  # one sentence may give two steps
        click.echo(printable(indent + line))


@click.group()
def ask() -> None:
    """Ask what causes a thing, what it leads to, or what helps against it."""


@ask.command()
@click.argument("term")
@change_option
@chain_options
@listing(prose=show_answers)
def causes(term: str, **options: Any) -> Rows:
    """Rank what leads to TERM, with quotations."""
    return graph().ask_causes(term, **given(options))


@ask.command()
@click.argument("term")
@change_option
@chain_options
@listing(prose=show_answers)
def effects(term: str, **options: Any) -> Rows:
    """Rank what TERM leads to, with quotations."""
    return graph().ask_effects(term, **given(options))


@ask.command()
@click.argument("term")
@chain_options
@listing(prose=show_answers)
def remedies(term: str, **options: Any) -> Rows:
    """Rank what lowers TERM or one of its causes, with quotations."""
    return graph().ask_remedies(term, **given(options))


@ask.command()
@click.argument("x")
@click.argument("y")
@chain_options
@listing(prose=show_answers)
def link(x: str, y: str, **options: Any) -> Rows:
    """Rank the chains that lead from X to Y, with quotations."""
    return graph().ask_link(x, y, **given(options))
