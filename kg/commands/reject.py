"""kg reject …, and kg accept"""

from typing import Any

import click

from kg.commands.progress import say
from kg.commands.relations import evidence_option
from kg.commands.shared import Rows, given, graph, listing
from kg.records import Rejection

undo_option = click.option("--undo", is_flag=True, help="Take the decision back.")


@click.group()
def reject() -> None:
    """Rule something out for good, and retract what rested on it."""


@reject.command()
@click.argument("relation")
@click.argument("x")
@click.argument("y")
@undo_option
def seed(relation: str, x: str, y: str, undo: bool) -> None:
    """Say that the relation does not hold between X and Y."""
    _report(graph().reject_pair(relation, x, y, undo=undo), undo)


reject.add_command(seed, "hypothesis")


@reject.command()
@click.argument("relation")
@click.argument("pattern")
@click.option("--type", type=click.IntRange(1, 3), help="Only the rules of this type.")
@click.option("--x-slot", type=click.IntRange(1, 2), help="Only those with X in this slot.")
@undo_option
def rule(relation: str, pattern: str, **options: Any) -> None:
    """Rule out the rules of a pattern that `kg rules` lists."""
    _report(graph().reject_rule(relation, pattern, **given(options)), options["undo"])


@reject.command()
@click.argument("relation")
@click.argument("pattern")
@undo_option
def pattern(relation: str, pattern: str, undo: bool) -> None:
    """Take no seeds from a pattern that `kg patterns` lists."""
    _report(graph().reject_pattern(relation, pattern, undo=undo), undo)


@reject.command()
@click.argument("term")
@undo_option
def term(term: str, undo: bool) -> None:
    """Keep a term out of every seed, rule and hypothesis."""
    _report(graph().reject_term(term, undo=undo), undo)


@click.command()
@listing()
def rejections() -> Rows:
    """List what has been rejected."""
    return graph().rejections()


@click.command()
@click.argument("relation")
@click.argument("x")
@click.argument("y")
@undo_option
def accept(relation: str, x: str, y: str, undo: bool) -> None:
    """Mark the hypothesis that the relation holds between X and Y as right."""
    pair = graph().accept_pair(relation, x, y, undo=undo)
    say(f"{'No longer accepted:' if undo else 'Accepted'} {pair.x} → {pair.y}.")


@click.command()
@click.argument("relation", required=False)
@evidence_option
@listing()
def acceptances(relation: str | None, evidence: bool) -> Rows:
    """List the hypotheses that have been accepted."""
    return graph().acceptances(relation, evidence=evidence)


def _report(done: Rejection, undo: bool) -> None:
    what = done.pattern or " → ".join(filter(None, (done.x, done.y)))
    say(f"{'Restored' if undo else 'Rejected'} the {done.kind} {what}.")


COMMANDS = (reject, rejections, accept, acceptances)
