"""kg's own queries give the same rows on the embedded engine as on Neo4j, and the same writes.

Each file of cypher/ is found and run. A new one fails until PARAMETERS has its parameters and it
finds something in the graph of awkward_graph.py.
"""

import re
from collections import Counter
from contextlib import contextmanager, nullcontext, suppress
from itertools import groupby, pairwise
from pathlib import Path
from types import NoneType, SimpleNamespace

import awkward_graph
import pytest
import servers
from awkward_graph import BATCH, KEYS, PATTERNS, A, B, C

import kg.cypher
from kg.base.tables import tuples_of
from kg.graph import copying, database, layout
from kg.graph.queries import statements
from kg.graph.session import Session
from kg.graph.values import Element, Rows
from kg.view import neighbours

FOLDER = Path(kg.cypher.__file__).parent
OF_ONE_ENGINE = ("schema/", "server/")
NAMES = [path.relative_to(FOLDER).with_suffix("").as_posix() for path in FOLDER.rglob("*.cypher")]
FILES = sorted(name for name in NAMES if not name.startswith(OF_ONE_ENGINE))
WRITING = [
    name
    for name in FILES
    if re.search(r"\b(CREATE|MERGE|SET|REMOVE|DELETE)\b", "".join(statements(name)))
]
READING = [name for name in FILES if name not in WRITING]
TABLES = {table.name for table in layout.tables()}

# A value for each parameter, by its name.
PARAMETERS = {
    **dict.fromkeys(["key", "name", "origin", "source", "schema", "column", "relation"], A),
    **dict.fromkeys(["x", "term", "word", "lemma", "language", "synset"], A),
    **dict.fromkeys(["y", "target", "linked"], B),
    **dict.fromkeys(["kind", "subject", "method", "settings", "fingerprint", "summary"], "new"),
    **dict.fromkeys(["whole", "any_sense", "many_patterns"], True),
    **dict.fromkeys(["classed", "by_hypernym", "counted"], False),
    **dict.fromkeys(["score", "least", "below", "certainty"], 0.3),
    "bases": [A, B],
    "location": "new",
    "state": "off",
    "text": A,
    "format": 99,
    "rank": 3,
    "reader": 1,
    "readings": [{"key": key, "language": A, "analysis": B, "reading": key} for key in KEYS[:300]],
    "first": 2,
    "last": 20,
    "top": 300,
    "keys": [*KEYS[:6], A, "absent"],
    "terms": [*KEYS[:6], "absent"],
    "pair": [A, B],
    "pairs": [{"a": a, "b": b} for a in KEYS[:3] for b in [*KEYS[:30], "absent"]],
    "sign": -1,
    "relations": [A, B],
    "pattern": PATTERNS[0],
    "patterns": PATTERNS[:2],
    "forms": ["path", "general", "loaded"],
    "slice": {"first": B, "last": KEYS[5]},
    "rules": [{"key": key, "generated": n, "score": n / 7} for n, key in enumerate(KEYS[:200])],
}
# Where a file means something else by a name.
EXCEPTIONS = {
    "derived/update_terms": {
        "terms": [
            {"name": key, "frequency": n, "weight": n / 7, "spellings": key}
            | {"synset": ["", A][n % 2], "probability": 0.5}
            for n, key in enumerate(KEYS)
        ]
    },
}
# A file is run again for each of these that changes one of its parameters.
SWITCHES = [
    {},
    {"classed": True, "any_sense": False, "counted": True, "top": 2500},
    {"classed": True, "by_hypernym": True, "whole": False, "many_patterns": False},
]
# And a file that only reads, for these too: other ends, a self-loop, and what does not exist.
PLACES = [
    {"x": B, "y": A, "term": B, "word": B, "lemma": B, "synset": KEYS[7], "key": B, "name": B},
    {"x": A, "y": A, "text": "éclair", "column": f"{A}.{B}"},
    {"x": KEYS[3], "y": C, "key": "absent", "name": "absent", "schema": B, "target": A},
]


def cases(name):
    wanted = sorted(set(re.findall(r"\$(\w+)", "".join(statements(name)))))
    found = []
    for variant in SWITCHES if name in WRITING else SWITCHES + PLACES:
        values = PARAMETERS | variant | EXCEPTIONS.get(name, {})
        missing = [parameter for parameter in wanted if parameter not in values]
        assert not missing, f"{name} has no case; add {missing} to PARAMETERS"
        case = {parameter: values[parameter] for parameter in wanted}
        if case not in found:
            found.append(case)
    return found


def comparable(value):
    """Hashable, without an engine's ids or the last bits of a sum, and with 1 apart from true."""
    if isinstance(value, dict):
        return tuple(sorted((key, comparable(item)) for key, item in value.items()))
    if isinstance(value, list | tuple):
        return tuple(map(comparable, value))
    if isinstance(value, bool):
        return ("boolean", value)
    return round(value, 11) if isinstance(value, float) else value


def holds_elements(value):
    if isinstance(value, list | dict) and not isinstance(value, Element):
        return any(map(holds_elements, value.values() if isinstance(value, dict) else value))
    return isinstance(value, Element)


def assert_same(embedded, server, what):
    """Of two Counters of rows."""
    extra, missing = embedded - server, server - embedded
    if extra or missing:
        pytest.fail(
            f"{what}\n{extra.total()} rows only on the embedded engine: {list(extra)[:3]}\n"
            f"{missing.total()} of {server.total()} only on the server: {list(missing)[:3]}"
        )


def assert_safe_order(columns, order):
    """In merging sorted blocks, the embedded engine compares numbers only with the text after them.

    So it ignores those after the last text, and those before a text that is NULL in both rows.
    That shows only on many rows, or by the chance of its threads, so the shape itself is refused.
    """
    kinds = [set(map(type, column)) for column in columns if set(column) != {None}]
    if any(str in kind for kind in kinds):
        assert str in kinds[-1], f"ORDER BY{order} has a text, so end it with one, such as a kg_key"
    for before, kind in pairwise(kinds):
        if str in kind and str not in before:
            assert NoneType not in kind, f"In ORDER BY{order}, coalesce the text after a number"


class Both(Session):
    """Reads from both engines, and fails unless Neo4j could have given the embedded one's rows."""

    add_nodes = add_edges = tables = declare = None

    def __init__(self, embedded, server):
        self.embedded, self.server = embedded, server
        self.rows_seen = 0

    def execute(self, cypher, parameters):
        expected = self.server.records(cypher, parameters)
        if holds_elements(expected):  # kg fetches these, and never reads them as Arrow
            table, rows = None, self.embedded.records(cypher, parameters)
        else:
            table = self.embedded.execute(cypher, parameters)
            rows = Rows(table.column_names, tuples_of(table))
        self._check(rows, expected, cypher, parameters)
        return table

    def records(self, cypher, parameters, top=None):
        rows = self.embedded.records(cypher, parameters)
        self._check(rows, self.server.records(cypher, parameters), cypher, parameters)
        return rows

    def _check(self, rows, expected, cypher, parameters):
        self.rows_seen += len(rows)
        what = f"{cypher}\nwith {str(parameters)[:500]}"
        assert rows.fields == expected.fields
        found, ties = comparable(rows.tuples()), self._ties(expected, cypher, parameters)
        if ties is None or len(found) != len(expected):
            assert_same(Counter(found), Counter(comparable(expected.tuples())), what)
            return
        at = 0
        for tie in ties:
            part = Counter(found[at : at + tie.total()])
            if at + tie.total() > len(found):  # a LIMIT may keep any rows of the last tie
                tie &= part
            assert_same(part, tie, f"{what}\nin order, from row {at}")
            if (at := at + part.total()) == len(found):
                break

    def _ties(self, rows, cypher, parameters):
        """Neo4j's rows before the final LIMIT, in runs that the final ORDER BY leaves open."""
        before, _, last = cypher.rpartition("RETURN")
        ending = r"(?s)(.*?)(?:ORDER BY(.*?))?(?:LIMIT (\S+))?\s*"
        columns, order, limit = re.fullmatch(ending, last).groups()
        if not (order or limit):
            return None
        fields, keys, blanks, hidden = rows.fields, [], set(), ""
        for item in re.split(r",(?![^(]*\))", order) if order else []:
            key = re.sub(r" (ASC|DESC)$", "", item.strip())
            if blank := re.fullmatch(r"coalesce\((\S+), ''\)", key):  # RETURN cannot read an alias
                key = blank[1]
                blanks.add(len(keys))
            if key.strip("`") in fields:
                keys.append(key.strip("`"))
            else:
                keys.append(f"sort_key_{len(keys)}")
                hidden += f", {key} AS {keys[-1]}"
        if hidden or limit:
            ordering = f"ORDER BY {order}" if order else ""
            rows = self.server.records(f"{before}RETURN{columns}{hidden} {ordering}", parameters)

        def sorted_by(row):
            return [(row[key] or "") if n in blanks else row[key] for n, key in enumerate(keys)]

        assert_safe_order(list(zip(*map(sorted_by, rows), strict=True)), order)
        runs = groupby(rows, sorted_by)
        return [Counter(comparable([row[f] for f in fields]) for row in run) for _, run in runs]


class RolledBack(Exception):
    pass


@contextmanager
def trial(engine):
    """A write that is thrown away."""
    with suppress(RolledBack), engine.writing() as session:
        yield session
        raise RolledBack


def contents(session, labels):
    """The rows of some tables, as a copy of the knowledge base reads them."""
    found = Counter()
    with copying.read(SimpleNamespace(name="", reading=lambda: nullcontext(session))) as graph:
        for table, ends in copying.parts(layout.tables()):
            if table.name == "Meta" and "Meta" in labels:  # which a copy leaves out
                found.update(("Meta", *row) for row in tuples_of(session.run("catalog/format")))
            elif table.name in labels:
                rows = tuples_of(graph.rows(table, ends))
                found.update((table.name, ends, *row) for row in rows)
    return found


def within_reach(name):
    """The tables that a file names, and the edges that would go with their nodes."""
    text = "".join(statements(name))
    named = set(re.findall(r"[:|]`?(\w+)", text))
    if "DETACH" in text:
        named |= {t.name for t in layout.tables() if any(named & set(ends) for ends in t.ends)}
    return named


@pytest.fixture(scope="module")
def engines(neo4j_server, tmp_path_factory):
    servers.wipe(neo4j_server)
    both = database.at(tmp_path_factory.mktemp("own") / "kg.db"), database.at(neo4j_server)
    for engine in both:
        with engine.writing() as session:
            awkward_graph.store(session)
    yield both
    servers.wipe(neo4j_server)


@pytest.fixture(scope="module")
def stored(engines):
    with engines[0].reading() as session:
        return contents(session, TABLES)


@pytest.fixture
def both(engines):
    with engines[0].reading() as embedded, engines[1].reading() as server:
        yield Both(embedded, server)


def test_every_file_has_a_case():
    assert READING and WRITING
    assert set(EXCEPTIONS) <= set(FILES)
    assert all(map(cases, FILES))


def test_the_graph_is_awkward(both):
    def count(match):
        return both.records(f"MATCH {match} RETURN count(*) AS n", {})[0]["n"]

    for kind in ("MENTION", "SEED"):
        edge = f"(a:Term)-[e:{kind}]->(b:Term)"
        assert count(f"{edge} WITH a, count(*) AS edges WHERE edges > {BATCH}")
        assert count(f"{edge} WITH a, b, count(*) AS edges WHERE edges > 1")
        assert count(f"{edge} WHERE a.kg_key = b.kg_key")
        assert count(f"{edge} WHERE e.score IS NULL")


@pytest.mark.parametrize("name", READING)
def test_a_file_reads_the_same_rows(both, name):
    for parameters in cases(name):
        if "column" in parameters:  # a keyword of the embedded engine, which the cookbook renames
            [statement] = statements(name)
            parameters["column_"] = parameters.pop("column")
            both.execute(statement.replace("$column", "$column_"), parameters)
        else:
            both.run(name, **parameters)
    assert both.rows_seen, f"{name} finds nothing; give it parameters or a graph in which it does"


@pytest.mark.parametrize("name", WRITING)
def test_a_file_writes_the_same_graph(engines, stored, name):
    labels, changed = within_reach(name), False
    before = Counter({row: count for row, count in stored.items() if row[0] in labels})
    for parameters in cases(name):
        after = []
        for engine in engines:
            with trial(engine) as session:
                session.run(name, **parameters)
                after.append(contents(session, labels))
        assert_same(*after, f"{name} with {str(parameters)[:500]}")
        changed |= after[0] != before
    assert changed, f"{name} changes nothing; give it parameters or a graph in which it does"


def test_a_copy_reads_the_same_graph(engines, stored):
    with engines[1].reading() as session:
        assert_same(stored, contents(session, TABLES), "A copy")
    assert {row[0] for row in stored} == TABLES


@pytest.mark.parametrize(
    "label", sorted({label for table in layout.tables() for ends in table.ends for label in ends})
)
def test_a_node_has_the_same_neighbours(both, label):
    for key in (A, B):
        scene = neighbours.scene(both, label, key)
        neighbours.expand(both, scene, list(scene.boxes))
        assert scene.lines or label == "Sense"  # which is drawn as a line
