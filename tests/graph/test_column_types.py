"""A column without values has the same type from both engines."""

import re
from importlib import resources
from pathlib import Path

import pyarrow as pa

from kg.errors import QueryError
from kg.graph import column_types
from kg.graph.embedded import EmbeddedDatabase
from kg.graph.queries import statements

ROOT = Path(str(resources.files("kg.cypher") / "catalog")).parent
NOT_TABLES = ("cookbook", "schema", "server")


def test_each_querys_columns_have_the_types_that_their_names_give():
    """If this fails for a new column, list it in kg/graph/column_types.py."""
    wrong, checked = [], 0
    with EmbeddedDatabase("").empty() as session:
        for path in sorted(ROOT.glob("*/*.cypher")):
            name = f"{path.parent.name}/{path.stem}"
            if path.parent.name in NOT_TABLES or "RETURN" not in statements(name)[-1]:
                continue
            cypher = statements(name)[-1]
            cypher = re.sub(r"LIMIT \$\w+", "LIMIT 1", cypher)
            cypher = re.sub(r"(?<=UNWIND )\$\w+|(?<=IN )\$\w+", "['']", cypher)
            cypher = re.sub(r"\$\w+", "NULL", cypher)
            try:
                schema = session.execute(cypher, {}).schema
            except QueryError:  # a few cannot be planned without real parameters
                continue
            checked += 1
            wrong += [
                (name, field.name, str(field.type))
                for field in schema
                if not pa.types.is_struct(field.type)  # nodes and edges come as records
                and field.type != column_types.named(field.name, schema.names)
            ]
    assert wrong == [] and checked > 50
