"""kg download"""

import click

import kg
from kg.commands.progress import say


@click.command()
@click.argument("folder", required=False)
def download(folder: str | None) -> None:
    """Fetch every lexicon and model now, to work with no network later.

    For another machine, give a FOLDER, copy it there, and name it in $KG_DOWNLOADS.
    """
    path = kg.download(folder)
    say(f"Every lexicon and model is in {path}.")
    if folder:
        say("Set KG_DOWNLOADS to that folder, or to a copy of it, and kg needs no network.")
