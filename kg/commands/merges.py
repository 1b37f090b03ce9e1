"""kg merges, kg merge and kg reject merge"""

import click

from kg.commands.progress import say
from kg.commands.reject import reject, undo_option
from kg.commands.shared import Rows, graph, listing


@click.command()
@click.option("--decided", is_flag=True, help="List those that you accepted or rejected.")
@listing()
def merges(decided: bool) -> Rows:
    """List pairs of terms that may name one thing."""
    return graph().merges(decided=decided)


@click.command()
@click.argument("term")
@click.argument("synonym")
@undo_option
def merge(term: str, synonym: str, undo: bool) -> None:
    """Make SYNONYM another name of TERM."""
    done = graph().merge_terms(term, synonym, undo=undo)
    say(f"{'No longer merged:' if undo else 'Merged'} {done.synonym!r} into {done.term!r}.")


@reject.command("merge")
@click.argument("x")
@click.argument("y")
@undo_option
def reject_merge(x: str, y: str, undo: bool) -> None:
    """Keep two terms apart: they are not one thing, nor is one a kind of the other."""
    done = graph().reject_merge(x, y, undo=undo)
    say(f"{done.x!r} and {done.y!r} are {'no longer ' if undo else ''}kept apart.")


COMMANDS = (merges, merge)
