"""WITH and RETURN: values, aggregates, and orders that leave no tie."""

from typing import NamedTuple

from benchmarks.conformance.draft import SCALARS, Draft, Scope, Variable, named
from benchmarks.conformance.expressions import expression, operand

SORTABLE = {*SCALARS, "node"}
# Averages differ in their last digits with the order of the rows, so they are only returned.
INEXACT = ["avg({})", "avg({})", "avg(DISTINCT {})", "stDev({})", "percentileCont({}, 0.5)"]


class Item(NamedTuple):
    text: str
    name: str
    variable: Variable


class Projection(NamedTuple):
    text: str  # without WITH or RETURN
    scope: Scope
    ordered: bool


def projection(draft: Draft, scope: Scope, *, last: bool, sorted_input: bool = False) -> Projection:
    """`last` is for the query's own RETURN. `sorted_input` says that the rows come in order."""
    aggregated = draft.chance(0.6 if sorted_input else 0.42)
    size = draft.pick([0, 1, 1, 1, 2] if aggregated else [1, 2, 2, 3, 4])
    items = [_value(draft, scope, last) for _ in range(size)]
    if not last and (nodes := named(scope, "node")) and draft.chance(0.7):
        node = draft.pick(nodes)
        items = [Item(node, node, scope[node]), *items[1:]]
    # Equal bags in different orders are different keys.
    distinct = not aggregated and draft.chance(0.22)
    if aggregated or distinct:
        items = [item for item in items if not item.variable.kind.endswith("_bag")]
    if not items:
        aggregated, distinct = True, False
    if aggregated:
        items += [aggregate(draft, scope, last, sorted_input) for _ in range(draft.pick([1, 2, 3]))]
    items = list({item.name: item for item in items}.values())
    if last and draft.chance(0.06):
        items = _shadowing(scope, items)
    columns = [
        item.text if item.text == item.name else f"{item.text} AS {item.name}" for item in items
    ]
    text = ("DISTINCT " if distinct else "") + ", ".join(columns)
    result = {item.name: item.variable for item in items}
    if all(item.variable.kind in SORTABLE for item in items) and draft.chance(0.6):
        shadowed = any(item.name in scope and item.text != item.name for item in items)
        hidden = {} if aggregated or distinct or shadowed else scope
        return Projection(f"{text} {order(draft, result, hidden)}", result, True)
    return Projection(text, result, False)


def order(draft: Draft, columns: Scope, hidden: Scope) -> str:
    """By every column, so that only equal rows tie, and perhaps first by a value in `hidden`."""
    keys = [f"{name}.kg_key" if each.kind == "node" else name for name, each in columns.items()]
    draft.random.shuffle(keys)
    if (nodes := named(hidden, "node")) and draft.chance(0.3):
        keys.insert(0, f"{draft.pick(nodes)}.{draft.pick(['name', 'frequency', 'kg_key'])}")
    text = "ORDER BY " + ", ".join(
        key + draft.pick(["", "", " DESC", " DESC", " ASC"]) for key in keys
    )
    if draft.chance(0.12):
        text += f" SKIP {draft.constant(draft.pick([0, 1, 2]))}"
    if draft.chance(0.6):
        text += f" LIMIT {draft.constant(draft.pick([1, 3, 5, 10, 25]))}"
    return text


def aggregate(draft: Draft, scope: Scope, last: bool, sorted_input: bool = False) -> Item:
    def argument(kind: str) -> str:
        return expression(draft, scope, kind, draft.pick([0, 0, 0, 1]))

    distinct = "DISTINCT " if draft.chance(0.35) else ""
    nodes, label = named(scope, "node"), ""
    function = draft.pick(
        ["count", "count", "count", "sum", "extreme", "collect", "collect", "other"]
    )
    if sorted_input and draft.chance(0.5):
        function = "collect"
    if function == "count":
        counted = [*named(scope, "node", "edge", "path"), ""]
        kind = "int"
        text = f"count({distinct}{draft.pick(counted) or argument(draft.pick(SCALARS))})"
        if draft.chance(0.35):
            text = "count(*)"
    elif function == "sum":
        kind = draft.pick(["int", "float"])
        text = f"sum({distinct}{argument(kind)})"
        if kind == "float" and not last:  # the sum of nothing is the integer 0
            text = f"toFloat({text})"
    elif function == "extreme":
        kind = draft.pick(["int", "float", "text"])
        text = f"{draft.pick(['min', 'max'])}({argument(kind)})"
    elif function == "collect" and nodes and draft.chance(0.2):
        node = draft.pick(nodes)
        kind, label, text = "node_bag", scope[node].label, f"collect({distinct}{node})"
    elif function == "collect":
        item = draft.pick(["text", "text", "int"])
        kind, text = (
            item + ("s" if sorted_input else "_bag"),
            f"collect({distinct}{argument(item)})",
        )
        if sorted_input and draft.chance(0.3):
            text += f"[..{draft.pick([1, 3])}]"
    elif last and draft.chance(0.7):
        kind, text = "number", draft.pick(INEXACT).format(argument(draft.pick(["int", "float"])))
    else:
        kind = "int"
        text = draft.pick(
            [
                "size(collect(DISTINCT {int}))",
                "max({int}) - min({int})",
                "count(*) - count({int})",
                "100 * count({int}) / (count(*) + 1)",
                "sum(CASE WHEN {int} IS NULL THEN 1 ELSE 0 END)",
            ]
        ).format(int=operand(draft, scope, "int", 0))
    return Item(text, draft.name("agg"), Variable(kind, label))


def _value(draft: Draft, scope: Scope, last: bool) -> Item:
    if scope and draft.chance(0.22 if last else 0.45):
        name = draft.pick(list(scope))
        return Item(name, name, scope[name])
    kinds = [*SCALARS, *SCALARS, "text", "ints", "texts", "text_bag", "int_bag"]
    kind = draft.pick([*kinds, "number", "map", "map"] if last else kinds)
    text = expression(draft, scope, kind, draft.pick([0, 0, 1, 1, 2]))
    return Item(text, draft.name("col"), Variable(kind))


def _shadowing(scope: Scope, items: list[Item]) -> list[Item]:
    """Name the first column as a variable that it hides: `t.name AS t`."""
    free = [name for name in scope if name not in {item.name for item in items}]
    return [items[0]._replace(name=free[0]), *items[1:]] if free else items
