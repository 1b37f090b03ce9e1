"""kg demo"""

import shlex
import tempfile
from importlib import resources
from pathlib import Path
from typing import TYPE_CHECKING

import click

import kg
from kg.commands import progress
from kg.commands.ask import show_answers
from kg.commands.relations import show_evidence
from kg.commands.shared import Rows
from kg.output import export

if TYPE_CHECKING:
    from kg.api import Graph

DATABASE = "demo.db"
OWN_KINDS = ("schema", "glossary", "text", "mentions", "seeds", "triples")


@click.command()
@click.pass_context
def demo(context: click.Context) -> None:
    """Run both jobs on small bundled examples.

    They go into demo.db, unless --db names another database or $KG_DB an unused one.
    """
    database = _database(context.find_root())
    graph = kg.open(database)
    examples = Path(str(resources.files("kg.examples")))
    graph.load_lexicon()

    for name, title in (("clinic", "abbreviated English"), ("uriage", "romaji Japanese")):
        graph.load_schema(examples / f"{name}.sql", name=f"demo-{name}")
        definitions = graph.dictionary(f"demo-{name}")
        _show(f"A dictionary of {title}", definitions, 8, definitions.fields[1:5])

    graph.load_schema(examples / "sales.sql", name="demo-sales")
    try:
        matches = graph.match("demo-uriage", "demo-sales")
        fields = ("source_column", "target_column", "score", "reason")
        _show("The romaji schema matched with an English one", matches, 8, fields)
    except kg.InputError as error:  # the rest of the demo does without its model
        progress.say(f"Matching is left out. {error}")

    try:
        graph.load_text(examples / "documents", name="demo-documents")
        _show("Causes that three short documents state", graph.seeds("causation"), 4)
        _show("Causes that follow from them", graph.infer("causation"), 5)
    except kg.InputError as error:
        progress.say(f"The documents are left out. {error}")
        graph.load_mentions(examples / "mentions.csv", name="demo-mentions")
        graph.load_seeds(examples / "prevention.csv", "prevention", name="demo-seeds")
    hypotheses = graph.infer("prevention")
    _show("Preventions that follow, though nothing states them", hypotheses, 5)
    x, y = hypotheses[0][:2]
    _heading(f"Why {x} may prevent {y}")
    show_evidence(graph.explain("prevention", x, y))
    _heading(f"A question: what helps against {y}?")
    show_answers(graph.ask_remedies(y, top=3))
    _heading("The opening of a report, which goes on with a diagram and quotations")
    click.echo(_opening_of_report(graph))

    _heading("Try next")
    for command in (
        "status",
        "senses demo-clinic",
        "dictionary demo-uriage --format sql",
        "match demo-uriage demo-sales --top 2",
        f"explain prevention {shlex.join(hypotheses[1][:2])}",
        f"ask effects {shlex.quote(x)}",
        "query 'MATCH (x)-[h:HYPOTHESIS]->(y) RETURN x.name, y.name, h.score'",
    ):
        click.echo(f"kg --db {shlex.quote(database)} {command}")
    click.echo(f"kg --db {shlex.quote(database)} brief -o report.html")
    click.echo(f"kg --db {shlex.quote(database)} view")
    click.echo("kg load schema YOUR_DUMP.sql --name mine && kg dictionary mine")
    click.echo("kg load text YOUR_FOLDER && kg infer causation")


def _database(root: click.Context) -> str:
    """The examples' sentences would join a user's own, and change what is inferred from them."""
    if root.get_parameter_source("db") == click.core.ParameterSource.ENVIRONMENT:
        names = [item.name for item in kg.open(root.obj).status() if item.kind in OWN_KINDS]
        if not all(name.startswith("demo-") for name in names):
            progress.say(f"$KG_DB holds your own work, so the examples go into {DATABASE}.")
            return DATABASE
    return str(root.obj or DATABASE)


def _opening_of_report(graph: Graph) -> str:
    """Its title and summary. The demo leaves no file but its database."""
    with tempfile.TemporaryDirectory() as folder:
        graph.brief(output=(path := Path(folder, "report.md")))
        title, summary, *_ = path.read_text("utf-8").split("\n## ")
    return f"{title}\n## {summary}".rstrip()


def _show(title: str, rows: Rows, top: int, fields: tuple[str, ...] = ()) -> None:
    _heading(title)
    chosen = [rows.fields.index(field) for field in fields or rows.fields]
    cells = ([row[at] for at in chosen] for row in rows.tuples(top))
    export.write(fields or rows.fields, cells, "table", None)


def _heading(title: str) -> None:
    progress.pause()
    click.secho(f"\n{title}", bold=True)
