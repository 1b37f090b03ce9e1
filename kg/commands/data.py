"""kg profile, kg keys"""

import click

from kg.commands.shared import Rows, graph, listing


@click.command()
@click.argument("name")
@listing()
def profile(name: str) -> Rows:
    """Show what each column holds, from the rows that `load data` read.

    The values are a code list or a range. There are none where they may be personal or secret.
    """
    return graph().profile(name)


@click.command()
@click.argument("name")
@listing()
def keys(name: str) -> Rows:
    """List the foreign keys of a schema: declared, or found from names and values.

    The rows of a key of several columns have the same number.
    """
    return graph().keys(name)


COMMANDS = (profile, keys)
