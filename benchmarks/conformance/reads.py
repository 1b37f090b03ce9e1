"""Queries that read: a chain of clauses, each over the variables that the one before leaves."""

from benchmarks.conformance import patterns
from benchmarks.conformance.draft import SCALARS, Draft, Query, Scope, Variable, named
from benchmarks.conformance.expressions import condition, expression
from benchmarks.conformance.projections import aggregate, order, projection

MOST_ROWS = 2500  # by the patterns' estimate


class Chain:
    """With `exact`, every node and edge is sure to have its label, as a write needs."""

    def __init__(self, draft: Draft, *, exact: bool = False) -> None:
        self.draft, self.exact = draft, exact
        self.clauses: list[str] = []
        self.scope: Scope = {}
        self.rows = 1.0
        self.sorted = False

    def add(self, clause: str, scope: Scope, growth: float = 1) -> None:
        self.clauses.append(clause)
        self.scope, self.rows, self.sorted = scope, self.rows * growth, False

    def start(self) -> None:
        draft = self.draft
        if draft.chance(0.14):
            found = draft.pick([patterns.triangle, patterns.shortest])(draft)
            self.add(f"MATCH {found.text}", found.scope, found.growth)
        elif draft.chance(0.07):
            self.unwind()
        else:
            self.match()

    def extend(self) -> None:
        steps = [self.project, self.project, self.project, self.unwind]
        if self.rows < MOST_ROWS / 2:
            steps += [self.match, self.match, self.optional, self.optional, self.call]
        self.draft.pick(steps)()

    def match(self, keyword: str = "MATCH") -> None:
        draft, room = self.draft, MOST_ROWS / self.rows
        steps = draft.pick([1, 1, 1, 2] if named(self.scope, "node") else [0, 1, 1, 1, 2, 2, 3])
        text, scope, growth = patterns.pattern(
            draft, self.scope, room, steps=steps, exact=self.exact
        )
        if not self.exact and draft.chance(0.45 if "*" in text else 0.1):
            path = draft.name("p")
            text, scope = f"{path} = {text}", scope | {path: Variable("path")}
        if growth * 3 < room and draft.chance(0.12):
            second = patterns.pattern(draft, scope, room / growth, steps=1, exact=self.exact)
            text, scope, growth = f"{text}, {second.text}", second.scope, growth * second.growth
        elif growth * 60 < room and draft.chance(0.15):  # a product, for a join by value
            second = patterns.pattern(draft, {}, 1, steps=0, exact=True)
            text, scope, growth = (
                f"{text}, {second.text}",
                scope | second.scope,
                growth * second.growth,
            )
        if draft.chance(0.42):
            text += f" WHERE {condition(draft, scope)}"
        self.add(f"{keyword} {text}", scope, growth)

    def optional(self) -> None:
        self.match("OPTIONAL MATCH")

    def project(self) -> None:
        draft = self.draft
        if self.scope and draft.chance(0.15):
            kind, name = draft.pick(SCALARS), draft.name("col")
            value = expression(draft, self.scope, kind, 1)
            self.add(f"WITH *, {value} AS {name}", self.scope | {name: Variable(kind)})
            return
        text, scope, ordered = projection(draft, self.scope, last=False, sorted_input=self.sorted)
        if draft.chance(0.2):
            text += f" WHERE {condition(draft, scope)}"
        self.add(f"WITH {text}", scope)
        self.sorted = ordered
        if ordered and " LIMIT " in text.rpartition("ORDER BY")[2]:
            self.rows = min(self.rows, 25)

    def unwind(self) -> None:
        draft, name = self.draft, self.draft.name("item")
        sources = [(f"nodes({p})", Variable("node", "Term")) for p in named(self.scope, "path")]
        for source in named(self.scope, "node_bag", "edges"):
            kind, label = self.scope[source]
            sources.append((source, Variable("edge" if kind == "edges" else "node", label)))
        if sources:
            source, variable = draft.pick(sources)
        else:
            variable = Variable(draft.pick(["int", "text"]))
            kind = variable.kind + draft.pick(["s", "_bag"])
            source = expression(draft, self.scope, kind, draft.pick([0, 1]))
        self.add(f"UNWIND {source} AS {name}", self.scope | {name: variable}, 3)

    def call(self) -> None:
        """A subquery for each row: an aggregate, or its first few rows."""
        draft, inner = self.draft, Chain(self.draft)
        imported = named(self.scope, "node")[-1:]
        inner.scope, inner.rows = {name: self.scope[name] for name in imported}, self.rows
        inner.match()
        if draft.chance(0.5):
            text, name, variable = aggregate(draft, inner.scope, last=False)
            returned, growth = f"{text} AS {name}", 1
        else:
            name, variable = draft.name("col"), Variable(draft.pick(SCALARS))
            value = expression(draft, inner.scope, variable.kind, 0)
            returned = f"{value} AS {name} {order(draft, {name: variable}, {})}"
            growth = max(1, round(inner.rows / self.rows))
        opening = f"CALL ({''.join(imported)}) {{"
        if draft.chance(0.5):
            opening = f"CALL {{ WITH {imported[0]}" if imported else "CALL {"
        text = f"{opening} {inner.clauses[0]} RETURN {returned} }}"
        self.add(text, self.scope | {name: variable}, growth)


def read(draft: Draft) -> Query:
    if draft.chance(0.06):
        return _union(draft)
    chain = Chain(draft)
    if draft.chance(0.97):
        chain.start()
        for _ in range(draft.pick([0, 0, 0, 1, 1, 1, 2, 2, 3])):
            chain.extend()
    text, columns, ordered = projection(draft, chain.scope, last=True, sorted_input=chain.sorted)
    bags = frozenset(name for name, each in columns.items() if each.kind.endswith("_bag"))
    return Query(" ".join([*chain.clauses, f"RETURN {text}"]), draft.parameters, ordered, bags)


def _union(draft: Draft) -> Query:
    columns = {draft.name("col"): Variable(draft.pick(SCALARS)) for _ in range(draft.pick([1, 2]))}
    parts = []
    for _ in range(draft.pick([2, 2, 3])):
        chain = Chain(draft)
        chain.start()
        items = [
            f"{expression(draft, chain.scope, variable.kind, draft.pick([0, 0, 1]))} AS {name}"
            for name, variable in columns.items()
        ]
        parts.append(" ".join([*chain.clauses, f"RETURN {', '.join(items)}"]))
    text = draft.pick([" UNION ", " UNION ALL "]).join(parts)
    if draft.chance(0.7):
        return Query(text, draft.parameters)
    returned = f"{', '.join(columns)}, count(*) AS n {order(draft, columns, {})}"
    return Query(f"CALL () {{ {text} }} RETURN {returned}", draft.parameters, ordered=True)
