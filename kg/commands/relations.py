"""Commands on a relation."""

from collections.abc import Iterable, Sequence
from itertools import starmap
from typing import Any

import click

from kg.base.escaping import printable
from kg.commands.shared import Rows, given, graph, listing, options
from kg.documents.parsing.analysis import ARROWS, ASSERTED, GAP
from kg.options import BRIDGES, CLASSES, IMPLICIT, PATTERNS, RULE_METHODS
from kg.records import Evidence, Statement

shape_options = options(
    click.option(
        "--min-support",
        type=int,
        metavar="M",
        help="Seeds that a rule must regenerate.  [default: suited to the number of seeds]",
    ),
    click.option(
        "--classes",
        type=click.Choice(CLASSES, False),
        help="Word classes on a rule's slots.  [default: none for smoothed, else em]",
    ),
    click.option(
        "--patterns",
        type=click.Choice(PATTERNS, False),
        help="Which of the text's patterns.  [default: general for smoothed, else surface]",
    ),
    click.option(
        "--bridges",
        type=click.Choice(BRIDGES, False),
        help="Whether a bridging term must keep its sense.  "
        "[default: same-sense for smoothed, else any]",
    ),
)
rule_options = options(
    click.option(
        "--method",
        type=click.Choice(RULE_METHODS, False),
        help=f"How rules and pairs are scored.  [default: {RULE_METHODS[0]}]",
    ),
    shape_options,
)
implicit_option = click.option(
    "--implicit",
    type=click.Choice(IMPLICIT, False),
    metavar="|".join(IMPLICIT),
    help="Only pairs that share a sentence, that share none, or that never come within four.",
)
evidence_option = click.option(
    "--evidence", is_flag=True, help="Add a column with the sentences and where they stand."
)


def show_statements(rows: Iterable[Sequence[Any]]) -> None:
    for each in starmap(Statement, rows):
        sides = ((each.x, each.x_change, each.x_text), (each.y, each.y_change, each.y_text))
        x, y = (
            f"{name or f'“{text}”?'} {ARROWS.get(change, '')}".rstrip()
            for name, change, text in sides
        )
        notes = each.relation if each.polarity == ASSERTED else f"{each.relation}, {each.polarity}"
        click.secho(printable(f"{x} → {y} ({notes})"), bold=True)
        quotation = GAP.join(filter(None, (each.context, each.sentence)))
        click.echo(printable(f"  “{quotation}” ({each.document})"))


@click.command()
@click.argument("relation", required=False)
@click.option("--about", metavar="TERM", help="Only those with this term on either side.")
@listing(prose=show_statements)
def statements(relation: str | None, about: str | None) -> Rows:
    """List each place where the text states or denies a relation."""
    return graph().statements(relation, about=about)


@click.command()
@click.argument("relation")
@click.option("--denied", is_flag=True, help="The pairs that the text denies instead.")
@evidence_option
@listing()
def seeds(relation: str, denied: bool, evidence: bool) -> Rows:
    """List the pairs that the text states or a file gives."""
    return graph().seeds(relation, denied=denied, evidence=evidence)


@click.command()
@click.argument("relation")
@listing()
def patterns(relation: str) -> Rows:
    """List the patterns by which the text states a relation."""
    return graph().patterns(relation)


@click.command()
@click.argument("relation")
@rule_options
@listing()
def rules(relation: str, **options: Any) -> Rows:
    """Learn and list the rules of a relation."""
    return graph().rules(relation, **given(options))


@click.command()
@click.argument("relation")
@rule_options
@implicit_option
@click.option("--about", metavar="TERM", help="Only pairs with this term, or a kind of it.")
@click.option(
    "--source",
    multiple=True,
    metavar="NAME",
    help="Only pairs that follow from this source, folder or document. Repeatable.",
)
@click.option("--across", is_flag=True, help="Only pairs that follow from no single document.")
@evidence_option
@listing(limited=True)
def infer(relation: str, **options: Any) -> Rows:
    """Rank the pairs that the rules imply and no seed states."""
    return graph().infer(relation, **given(options))


@click.command("infer-all")
@rule_options
@click.option("--top", "best", type=int, metavar="K", help="Of each relation.  [default: 20,000]")
@listing(own_top=True)
def infer_all(best: int | None, **options: Any) -> Rows:
    """Learn the rules of every relation, and rank the hypotheses of each."""
    return graph().infer_all(**given({"top": best, **options}))


def show_evidence(rows: Iterable[Sequence[Any]]) -> None:
    for path in starmap(Evidence, rows):
        if path.bridge and not path.type:
            title = f"Through {path.bridge}, in the chain {path.pattern}"
            legs = [
                (path.mention, path.mention_sentence, path.mention_source),
                (path.seed, path.seed_sentence, path.seed_source),
            ]
        elif path.type:
            title = f'Through {path.bridge}, by the type {path.type} rule "{path.pattern}"'
            legs = [
                (f"mention: {path.mention}", path.mention_sentence, path.mention_source),
                (f"seed:    {path.seed}", path.seed_sentence, path.seed_source),
            ]
        else:
            how = f'in the pattern "{path.pattern}"' if path.pattern else "in its context"
            title = f"{path.seed.title()}, {how}"
            legs = [(path.mention, path.mention_sentence, path.mention_source)]
        click.secho(printable(f"{title} ({path.score:.2f})"), bold=True)
        for claim, sentence, source in legs:
            click.echo(printable(f"  {claim}"))
            if sentence:
                click.echo(printable(f"    “{sentence}” ({source})"))
        for sense in path.senses:
            click.echo(printable(f"  sense:   {sense}"))


@click.command()
@click.argument("relation")
@click.argument("x")
@click.argument("y")
@rule_options
@listing(prose=show_evidence)
def explain(relation: str, x: str, y: str, **options: Any) -> Rows:
    """Show the rules, bridging terms and sentences behind a pair.

    With no options, the rules are those that `rules` or `infer` last learned.
    """
    return graph().explain(relation, x, y, **given(options))


@click.command("join-synonyms")
@click.argument("state", type=click.Choice(["on", "off"], False))
def join_synonyms(state: str) -> None:
    """Merge the text's terms of one sense, as a new database does, or keep them apart."""
    graph().join_synonyms(state == "on")


COMMANDS = (statements, seeds, patterns, rules, infer, infer_all, explain, join_synonyms)
