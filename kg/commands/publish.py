"""kg publish"""

from pathlib import Path

import click

from kg.commands.describe import language_option
from kg.commands.progress import say
from kg.commands.shared import graph
from kg.options import PUBLISHED_FORMATS


@click.command()
@click.argument("name")
@click.option(
    "--format",
    "form",
    type=click.Choice(PUBLISHED_FORMATS, case_sensitive=False),
    help="[default: html, or by the suffix of --output]",
)
@click.option(
    "--output",
    "-o",
    required=True,
    type=click.Path(path_type=Path),
    help="A folder for html or markdown; or a .md, .yml, .dbml or .mmd file.",
)
@language_option
def publish(name: str, form: str | None, output: Path, language: str) -> None:
    """Write a schema's dictionary as a site, as Markdown, or for dbt, DBML or Mermaid.

    An existing dbt file keeps all that people wrote in it.
    """
    say(f"Wrote {graph().publish(name, output, format=form, language=language)}.")
