"""kg brief"""

from pathlib import Path

import click

from kg.commands.progress import say
from kg.commands.shared import graph


@click.command()
@click.argument("term", required=False)
@click.option(
    "--output",
    "-o",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The .html, .md, .docx or .xlsx file to write.",
)
@click.option(
    "--top",
    type=click.IntRange(1, 1000),
    default=10,
    show_default=True,
    metavar="N",
    help="How many findings each part lists.",
)
@click.option(
    "--language",
    type=click.Choice(["english", "japanese"], case_sensitive=False),
    help="Of the headings.  [default: that of most sentences]",
)
def brief(term: str | None, output: Path, top: int, language: str | None) -> None:
    """Write a report on a term, or on all the documents.

    It has the main causes, effects and remedies, the leads and the disputes, with a diagram and
    a quotation for each.
    """
    count = graph().brief(term, output=output, top=top, language=language)
    say(f"Wrote {count:,} finding{'' if count == 1 else 's'} to {output}.")
