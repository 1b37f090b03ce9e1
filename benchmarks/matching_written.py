"""Tasks between the model-written schemas of matching_schemas/, for fitting only.

Each table and column is labelled with what it stands for, so any two schemas make a task, related
or not. A line is a table, such as

    CUSMST = customer: CUSNO:i!=id CUSNM=name ADDR1=street/1+address REP:i>STAFF

After a column's name come `:` and its type, `!` if it is in the primary key, `>` and the table
that it refers to, and `=` and its label, which is otherwise its name. `/1` marks one part of the
labelled thing. `+address` says that it would also suit a table of addresses, and a label such as
`order.date` that it belongs to another table's subject.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.matching_tasks import Place, Task
from kg.base.names import key

FOLDER = Path(__file__).with_name("matching_schemas")
COLUMN = re.compile(
    r"(?P<name>\w+)(?::(?P<type>\w))?(?P<primary>!)?(?:>(?P<parent>\w+))?"
    r"(?:=(?:(?P<subject>\w+)\.)?(?P<label>\w+)(?:/(?P<part>\w+))?(?:\+(?P<also>\w+))?)?"
)
TYPES = {
    None: "VARCHAR(80)",
    "b": "BOOLEAN",
    "d": "DATE",
    "i": "INTEGER",
    "m": "TIMESTAMP",
    "n": "NUMERIC(12, 2)",
    "t": "TEXT",
}


class Label(NamedTuple):
    subjects: set[str]
    label: str
    part: str  # empty for the whole


class Schema(NamedTuple):
    file: Path
    labels: dict[Place, Label]

    @property
    def subjects(self) -> set[str]:
        return set().union(*(label.subjects for label in self.labels.values()))


def schemas(folder: Path) -> Iterator[Schema]:
    """Each is written into `folder` as DDL."""
    (folder / "written").mkdir(exist_ok=True)
    for source in sorted(FOLDER.glob("*.txt")):
        for block in source.read_text(encoding="utf-8").strip().split("\n\n"):
            title, *lines = block.splitlines()
            schema = Schema(folder / "written" / f"{title.removeprefix('schema ')}.sql", {})
            schema.file.write_text("".join(_table(line, schema.labels) for line in lines))
            yield schema


def task(source: Schema, target: Schema) -> Task:
    gold = {}
    for place, label in source.labels.items():
        if found := {at for at, other in target.labels.items() if _agree(label, other)}:
            gold[place] = found
    return Task(f"{source.file.stem} to {target.file.stem}", source.file, target.file, gold)


def _agree(one: Label, other: Label) -> bool:
    same_part = one.part == other.part or not one.part or not other.part
    return one.label == other.label and same_part and bool(one.subjects & other.subjects)


def _table(line: str, labels: dict[Place, Label]) -> str:
    table, _, subject, *written = line.replace(": ", " ").split()
    definitions, primary = [], []
    for text in written:
        column = COLUMN.fullmatch(text)
        assert column, text
        subjects = {column["subject"] or subject, column["also"] or subject}
        label = column["label"] or key(column["name"])
        labels[table, column["name"]] = Label(subjects, label, column["part"] or "")
        reference = f' REFERENCES "{column["parent"]}"' if column["parent"] else ""
        definitions.append(f'"{column["name"]}" {TYPES[column["type"]]}{reference}')
        if column["primary"]:
            primary.append(f'"{column["name"]}"')
    if primary:
        definitions.append(f"PRIMARY KEY ({', '.join(primary)})")
    return f'CREATE TABLE "{table}" ({", ".join(definitions)});\n'
