"""kg match"""

import click

from kg.commands.shared import Rows, graph, listing


@click.command()
@click.argument("source")
@click.argument("target")
@listing(own_top=True)
@click.option("--top", "best", type=int, metavar="K", help="The best K for every source column.")
@click.option("--tables", is_flag=True, help="Which tables correspond, instead of columns.")
def match(source: str, target: str, best: int | None, tables: bool) -> Rows:
    """Propose which tables and columns of two schemas correspond.

    Without --top, give the confident mapping, with "no match" where there is none.
    """
    if tables:
        return graph().match_tables(source, target, top=best)
    return graph().match(source, target, top=best)
