"""Queries that change the graph, with the same effect in whatever order their rows come.

So a value that is set is a constant, or depends only on the one node or edge that gets it.
"""

from typing import Any

from benchmarks.conformance import graph
from benchmarks.conformance.draft import Draft, Query, Scope, Variable, fields, named, values
from benchmarks.conformance.expressions import condition
from benchmarks.conformance.patterns import EDGES, LABELS, TERM_EDGES
from benchmarks.conformance.projections import order
from benchmarks.conformance.reads import Chain

UPDATES = {
    "int": ["@ + 1", "coalesce(@, 0) + 10", "@ * 2", "@ / 2"],
    "float": ["@ / 2", "coalesce(@, 0.0) + 0.25", "1 - @", "round(@, 1)"],
    "text": ["toUpper(@)", "@ + '!'", "coalesce(@, '未定')", "left(@, 3)"],
    "bool": ["NOT @", "@ IS NULL"],
}


def write(draft: Draft) -> Query:
    if draft.chance(0.25):
        text = draft.pick([_create_new, _merge_nodes, _merge_nodes, _from_rows, _prune])(draft)
    else:
        chain = Chain(draft, exact=True)
        chain.match()
        if draft.chance(0.2):
            chain.match()
        changes = [
            _set,
            _set,
            _update,
            _update,
            _remove,
            _delete,
            _delete,
            _link,
            _attach,
            _foreach,
        ]
        text = " ".join([*chain.clauses, draft.pick(changes)(draft, chain.scope)])
    return Query(text, draft.parameters, write=True)


def _set(draft: Draft, scope: Scope) -> str:
    name, label = _target(draft, scope)
    if draft.chance(0.25):
        clause = f"SET {name} += {_map(draft, label)}"
    else:
        clause = f"SET {_assignments(draft, name, label)}"
    return clause + _ending(draft, name)


def _update(draft: Draft, scope: Scope) -> str:
    name, label = _target(draft, scope)
    field, kind = draft.pick(list(fields(label).items()))
    value = draft.pick(UPDATES[kind]).replace("@", f"{name}.{field}")
    first = f"WITH DISTINCT {name}"
    if kind == "int" and draft.chance(0.5):
        first, value = f"WITH {name}, count(*) AS n", "n"
    elif scope[name].kind == "node" and draft.chance(0.4):
        first += f" {order(draft, {name: scope[name]}, {})}"
    return f"{first} SET {name}.{field} = {value}{_ending(draft, name)}"


def _remove(draft: Draft, scope: Scope) -> str:
    name, label = _target(draft, scope)
    target = f"{name}.{draft.pick(list(fields(label)))}"
    clause = draft.pick([f"REMOVE {target}", f"REMOVE {target}", f"SET {target} = null"])
    return clause + _ending(draft, name)


def _delete(draft: Draft, scope: Scope) -> str:
    name = draft.pick(named(scope, "node") + named(scope, "edge") * 3)
    clause = f"{'DETACH ' if scope[name].kind == 'node' else ''}DELETE {name}"
    if draft.chance(0.3):
        clause = f"WITH DISTINCT {name} {clause}"
    return clause + draft.pick(["", " RETURN count(*) AS deleted"])


def _link(draft: Draft, scope: Scope) -> str:
    """An edge between nodes that were matched."""
    nodes = named(scope, "node")
    options = [
        (a, kind, b)
        for start, kind, end in EDGES
        for a in nodes
        for b in nodes
        if (scope[a].label, scope[b].label) == (start, end) and fields(kind)
    ]
    if not options:
        return _attach(draft, scope)
    a, kind, b = draft.pick([each for each in options if each[0] != each[2]] or options)
    edge, first = draft.name("e"), f"WITH DISTINCT {', '.join(dict.fromkeys([a, b]))} "
    if draft.chance(0.45):
        clause = f"CREATE ({a})-[{edge}:{kind} {_map(draft, kind)}]->({b})"
        return draft.pick(["", first]) + clause + _ending(draft, edge)
    wanted = f" {_map(draft, kind, most=1)}" if draft.chance(0.5) else ""
    clause = f"MERGE ({a})-[{edge}:{kind}{wanted}]->({b}){_actions(draft, edge, kind)}"
    return first + clause + _ending(draft, edge)


def _attach(draft: Draft, scope: Scope) -> str:
    """A new neighbour for each node that was matched."""
    old, new = draft.pick(named(scope, "node")), draft.name("n")
    start, kind, end = draft.pick([ends for ends in EDGES if scope[old].label in ends])
    outgoing = start == scope[old].label
    label = end if outgoing else start
    key = f"'new:' + {old}.kg_key"
    node = f"({new}:{label} {_map(draft, label, key=key)})"
    edge = f"-[:{kind} {_map(draft, kind)}]-" if fields(kind) else f"-[:{kind}]-"
    edge = f"{edge}>" if outgoing else f"<{edge}"
    keyword = draft.pick(["CREATE", "CREATE", "MERGE"])
    return f"WITH DISTINCT {old} {keyword} ({old}){edge}{node}{_ending(draft, new)}"


def _foreach(draft: Draft, scope: Scope) -> str:
    name, label = _target(draft, scope)
    if draft.chance(0.4):
        first = f"WITH DISTINCT {name}, CASE WHEN {condition(draft, {name: scope[name]}, 0)}"
        change = _assignments(draft, name, label)
        return f"{first} THEN [1] ELSE [] END AS once FOREACH (x IN once | SET {change})"
    change = draft.pick([f"SET {_assignments(draft, 'x', label)}", "DETACH DELETE x"])
    return f"WITH collect(DISTINCT {name}) AS found FOREACH (x IN found | {change})"


def _create_new(draft: Draft) -> str:
    start, kind, end = draft.pick([ends for ends in EDGES if fields(ends[1])])
    text = f"CREATE (a:{start} {_map(draft, start, key=draft.constant('new:a'))})"
    if draft.chance(0.7):
        text += f"-[:{kind} {_map(draft, kind)}]->"
        text += f"(:{end} {_map(draft, end, key=draft.constant('new:b'))})"
    return text + _ending(draft, "a")


def _merge_nodes(draft: Draft) -> str:
    label = draft.pick(LABELS)
    keys = [*draft.random.sample(values(label, "kg_key"), 2), "new:a", "新規"]
    if draft.chance(0.5):
        first, key = "", draft.constant(draft.pick(keys))
    else:  # a key may come twice, and then matches what its first row made
        first, key = f"UNWIND {draft.constant(draft.random.choices(keys, k=4))} AS key ", "key"
    ending = draft.pick(["", " RETURN count(*) AS merged", " RETURN n.kg_key AS merged"])
    return f"{first}MERGE (n:{label} {{kg_key: {key}}}){_actions(draft, 'n', label)}{ending}"


def _from_rows(draft: Draft) -> str:
    """A list of maps in a parameter, as programs load their data."""
    names = draft.random.sample(graph.TERMS, 4)
    rows: list[dict[str, Any]] = [
        {"key": f"new:{number}", "name": name, "score": draft.pick([0.5, 0.125, None])}
        for number, name in enumerate(names)
    ]
    kind = draft.pick(TERM_EDGES)
    changes = [
        "CREATE (t:Term {kg_key: row.key, name: row.name, weight: row.score})",
        "MATCH (t:Term {name: row.name}) SET t.weight = row.score",
        "MATCH (t:Term {name: row.name}), (hub:Term {name: 'virus'}) "
        f"MERGE (hub)-[e:{kind}]->(t) SET e.score = row.score",
    ]
    return f"UNWIND {draft.parameter(rows)} AS row {draft.pick(changes)}{_ending(draft, 't')}"


def _prune(draft: Draft) -> str:
    label = draft.pick(["Term", "Term", "Word", "Table", "Document"])
    lonely = draft.pick(["NOT (n)--()", "COUNT { (n)--() } = 0", "NOT EXISTS { (n)--() }"])
    if draft.chance(0.5):
        lonely += f" AND ({condition(draft, {'n': Variable('node', label)}, 0)})"
    return f"MATCH (n:{label}) WHERE {lonely} DELETE n"


def _target(draft: Draft, scope: Scope) -> tuple[str, str]:
    """A node or an edge that has properties, and its label."""
    names = named(scope, "node") + named(scope, "edge") * 3
    name = draft.pick([name for name in names if fields(scope[name].label)])
    return name, scope[name].label


def _settings(draft: Draft, label: str, most: int) -> list[tuple[str, str]]:
    size = draft.random.randint(1, min(most, len(fields(label))))
    chosen = draft.random.sample(list(fields(label)), size)
    return [(field, draft.constant(draft.pick(values(label, field)))) for field in chosen]


def _assignments(draft: Draft, name: str, label: str) -> str:
    return ", ".join(f"{name}.{field} = {value}" for field, value in _settings(draft, label, 2))


def _map(draft: Draft, label: str, *, key: str = "", most: int = 3) -> str:
    settings = ([("kg_key", key)] if key else []) + _settings(draft, label, most)
    return "{" + ", ".join(f"{field}: {value}" for field, value in settings) + "}"


def _actions(draft: Draft, name: str, label: str) -> str:
    events = [event for event in ("CREATE", "MATCH") if draft.chance(0.7)]
    return "".join(f" ON {event} SET {_assignments(draft, name, label)}" for event in events)


def _ending(draft: Draft, name: str) -> str:
    counts = f" RETURN count(*) AS total, count(DISTINCT {name}) AS changed"
    return draft.pick(["", "", counts, f" RETURN {name}"])
