"""Whether an engine's answer is the expected one.

Rows are dicts. A node or an edge is a dict of its `_label` and its properties, and a path is a
dict of its `_nodes` and `_rels`, as kg gives them.
"""

import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from benchmarks.conformance.draft import Query
from kg.errors import QueryError

Row = dict[str, Any]
Run = Callable[[str, dict[str, Any]], Iterable[Mapping[str, Any]]]

TOLERANCE = 1e-9
VERDICTS = ("same", "differs", "refused", "crashed")
# The whole graph, in Cypher that the store itself answers rightly.
CONTENTS = (
    "MATCH (n) RETURN n",
    "MATCH (a)-[e]->(b) RETURN a.kg_key AS source, e, b.kg_key AS target",
)


class Answer(NamedTuple):
    rows: list[Row]
    graph: list[Row] | None = None  # the rows of CONTENTS after a write


class Outcome(NamedTuple):
    verdict: str
    detail: str = ""


def answer(query: Query, run: Run, read: Run | None = None) -> Answer:
    """After a write, the graph is read through `read`, or else through `run`."""
    rows = [plain(row) for row in run(query.cypher, query.parameters)]
    if not query.write:
        return Answer(rows)
    graph = [plain(row) for cypher in CONTENTS for row in (read or run)(cypher, {})]
    for row in graph:  # after a write, kg fills in what its own queries need
        if "e" in row:
            row["e"].pop("first", None)
        elif row["n"]["_label"] == "Term":
            row["n"].setdefault("name", row["n"].get("kg_key"))
    return Answer(rows, graph)


def check(query: Query, expected: Answer, run: Run, read: Run | None = None) -> Outcome:
    """A QueryError counts as a refusal, and any other error as a crash."""
    try:
        found = answer(query, run, read)
    except QueryError as error:
        return Outcome("refused", str(error))
    except Exception as error:
        return Outcome("crashed", f"{type(error).__name__}: {error}")
    if problem := difference(expected.rows, found.rows, ordered=query.ordered, bags=query.bags):
        return Outcome("differs", problem)
    if problem := difference(expected.graph or [], found.graph or []):
        return Outcome("differs", f"the graph afterwards: {problem}")
    return Outcome("same")


def difference(
    expected: list[Row], found: list[Row], *, ordered: bool = False, bags: Iterable[str] = ()
) -> str | None:
    """In the columns named by `bags`, the order within a list does not count."""
    expected, found = _with_sorted(expected, set(bags)), _with_sorted(found, set(bags))
    if ordered and _equal(expected, found):
        return None
    missing, extra = _unmatched(expected, found)
    if missing or extra:
        return (
            f"{len(expected)} rows expected, {len(found)} found; "
            f"{len(missing)} missing {missing[:2]!r:.300}; {len(extra)} extra {extra[:2]!r:.300}"
        )
    if ordered:
        at = next(n for n, row in enumerate(expected) if not _equal(row, found[n]))
        return f"out of order: row {at + 1} should be {expected[at]!r:.300}, not {found[at]!r:.300}"
    return None


def plain(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    return [plain(item) for item in value] if isinstance(value, list) else value


def _with_sorted(rows: list[Row], bags: set[str]) -> list[Row]:
    return [
        {
            name: sorted(value, key=_key) if name in bags and isinstance(value, list) else value
            for name, value in row.items()
        }
        for row in rows
    ]


def _unmatched(expected: list[Row], found: list[Row]) -> tuple[list[Row], list[Row]]:
    """The rows that only the first has, and those that only the second has."""
    unused: dict[str, list[Row]] = {}
    for row in found:
        unused.setdefault(_key(row), []).append(row)
    missing = []
    for row in expected:
        if twins := unused.get(_key(row)):
            twins.pop()
        else:
            missing.append(row)
    extra = [row for rows in unused.values() for row in rows]
    # Two floats within the tolerance may still have been rounded to different keys.
    while missing:
        twin = next((n for n, row in enumerate(extra) if _equal(missing[-1], row)), None)
        if twin is None:
            break
        del missing[-1], extra[twin]
    return missing, extra


def _key(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ",".join(f"{key!r}:{_key(value[key])}" for key in sorted(value)) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(_key, value)) + "]"
    return f"{value + 0.0:.9e}" if isinstance(value, float) else repr(value)


def _equal(a: Any, b: Any) -> bool:
    if type(a) is not type(b):
        return False
    if isinstance(a, dict):
        return a.keys() == b.keys() and all(_equal(a[key], b[key]) for key in a)
    if isinstance(a, list):
        return len(a) == len(b) and all(map(_equal, a, b, strict=False))
    if isinstance(a, float):
        both_nan = math.isnan(a) and math.isnan(b)
        return both_nan or math.isclose(a, b, rel_tol=TOLERANCE, abs_tol=TOLERANCE)
    return bool(a == b)
