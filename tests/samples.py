"""The stored samples of each format, and all that a database holds."""

import gzip
from pathlib import Path

from kg.base.tables import tuples_of
from kg.graph import copying
from kg.graph.database import FORMAT

FORMATS = Path(__file__).parent / "formats"


def unpack(path, version=FORMAT):
    Path(path).write_bytes(gzip.decompress((FORMATS / f"{version}.db.gz").read_bytes()))
    return path


def contents(graph):
    with copying.read(graph._database) as (tables, rows):
        return {
            (table.name, *ends, *map(repr, row))
            for table, ends in copying.parts(tables)
            for row in tuples_of(rows(table, ends))
        }
