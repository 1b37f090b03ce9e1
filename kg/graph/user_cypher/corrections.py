"""A statement in other words, which mean the same in Cypher and which ArcadeDB answers rightly.

Each correction removes a difference from Neo4j that benchmarks.conformance found. It may add
columns whose names start with ADDED, and those are no part of the answer.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from kg.errors import QueryError
from kg.graph.layout import quoted
from kg.graph.user_cypher import scopes
from kg.graph.user_cypher.patterns import chains
from kg.graph.user_cypher.tokens import Statement, is_name

ADDED = "kg_added_"
TYPE_OF = ADDED + "type_"  # and a column's number
_WRITING = {"CREATE", "MERGE", "SET", "REMOVE", "DELETE", "DETACH", "FOREACH"}
_OPERATORS = {
    "AND",
    "OR",
    "NOT",
    "IN",
    "IS",
    "NULL",
    "TRUE",
    "FALSE",
    "STARTS",
    "ENDS",
    "WITH",
    "CONTAINS",
}


class Edit(NamedTuple):
    start: int  # the places of the tokens that it replaces
    stop: int
    text: str


def corrected(statement: Statement, *, with_types: bool) -> str:
    """Raises QueryError if there are no such words."""
    _check_properties(statement)
    corrections: list[Callable[[Statement], Iterator[Edit]]] = [
        _paths_before_their_filters,
        _subqueries_in_full,
        _patterns_as_subqueries,
        _null_matches_nothing,
        _conditions_as_values,
        _loops_before_counting,
        _filter_after_paging,
        _finish_before_writing,
        _exact_percentile,
        _whole_arithmetic,
    ]
    for correction in [_types_of_columns, *corrections] if with_types else corrections:
        text = statement.text
        edits = sorted(correction(statement), key=lambda edit: (edit.start, edit.stop))
        for start, stop, new in reversed(edits):
            text = f"{text[: statement.offset(start)]} {new} {text[statement.offset(stop) :]}"
        if text != statement.text:
            statement = Statement(text)
    return statement.text


def _insert(at: int, text: str) -> Edit:
    return Edit(at, at, text)


def _types_of_columns(statement: Statement) -> Iterator[Edit]:
    """The binding gives a date or a time as text, so its type must come beside it."""
    for at in statement.clauses:
        if statement.word(at) == "RETURN" and at in statement.outer:
            for number, item in enumerate(statement.items(at)):
                has_name = statement.word(item.stop - 2) == "AS"
                value = statement.written(slice(item.start, item.stop - 2) if has_name else item)
                if value != "*":
                    added = f", valueType({value}) AS {TYPE_OF}{number}"
                    yield _insert(statement.clause_end(at), added)


def _paths_before_their_filters(statement: Statement) -> Iterator[Edit]:
    """In MATCH p = … WHERE …, the engine may test p before it has a value."""
    for match in statement.clauses:
        where, paths = statement.clause_end(match), _path_variables(statement, match)
        if not paths or statement.word(where) != "WHERE":
            continue
        parts = [p for p in statement.conditions(where) if paths & {*statement.tokens[p]}]
        if parts and any("SHORTESTPATH" in word for word in statement.words[match:where]):
            raise QueryError(
                "A file cannot look for the shortest path that meets a condition. Write "
                "MATCH p = (a)-[*..4]-(b) WHERE … RETURN p ORDER BY length(p) LIMIT 1; or, to "
                "test the shortest of all paths, put WITH * before the WHERE."
            )
        if parts and statement.word(match - 1) != "OPTIONAL":
            yield from (Edit(part.start, part.stop, "true") for part in parts)
            later = " AND ".join(map(statement.written, parts))
            yield _insert(statement.clause_end(where), f"WITH * WHERE {later}")


def _path_variables(statement: Statement, clause: int) -> set[str]:
    """Those of a MATCH that hold a path, or its list of edges."""
    if statement.word(clause) != "MATCH":
        return set()
    end = statement.clause_end(clause)
    paths = {
        statement.tokens[part.start]
        for part in statement.parts(clause + 1, end, ",")
        if statement.word(part.start + 1) == "="
    }
    within = [chain for chain in chains(statement, {}) if clause < chain.place < end]
    return paths | {e.variable for chain in within for e in chain.edges if e.most_steps > 1}


def _check_properties(statement: Statement) -> None:
    """In a pattern's {…}, the engine would take an edge's property, or a later node's, for NULL."""
    found = chains(statement, {})
    edges = {edge.variable for chain in found for edge in chain.edges}
    for chain in found:
        for at in range(chain.place, chain.end):
            name = statement.tokens[at]
            is_later = name in chain.variables and name not in statement.tokens[:at]
            in_map = statement.word(statement.bracket_around(at)) == "{"
            if statement.word(at + 1) == "." and in_map and (name in edges or is_later):
                raise QueryError(
                    f"On a file, a pattern cannot use a property of {name} here; compare it in "
                    "WHERE, or name it first in WITH."
                )


def _subqueries_in_full(statement: Statement) -> Iterator[Edit]:
    """COUNT { (a)-->() } gets its MATCH, so that the other corrections find it."""
    for at in (*statement.places("COUNT", "{"), *statement.places("EXISTS", "{")):
        if statement.word(at + 2) == "(" or statement.word(at + 3) == "=":
            yield _insert(at + 2, "MATCH")


def _patterns_as_subqueries(statement: Statement) -> Iterator[Edit]:
    """The engine misreads many a pattern within an expression, but not the same in a subquery."""
    for chain in chains(statement, {}):
        in_clause = statement.word(statement.enclosing_clause(chain.place)) in ("MATCH", "MERGE")
        if in_clause or not chain.edges or "SHORTESTPATH" in statement.word(chain.place - 2):
            continue
        before = chain.place - (3 if statement.word(chain.place - 1) == "=" else 1)
        if statement.word(before) == "[" and statement.word(chain.end) in ("WHERE", "|"):
            close = statement.partners.get(before, chain.end)
            value = statement.parts(chain.end, close, "|")[-1]
            yield Edit(before, before + 1, "COLLECT { MATCH")
            yield Edit(value.start - 1, value.start, "RETURN")
            yield Edit(close, close + 1, f"AS {ADDED}value }}")
        else:
            if statement.words[chain.place - 2 : chain.place] == ["EXISTS", "("]:
                yield Edit(chain.place - 2, chain.place - 1, "")
            yield from (_insert(chain.place, "EXISTS { MATCH"), _insert(chain.end, "}"))


def _null_matches_nothing(statement: Statement) -> Iterator[Edit]:
    """In a pattern, the engine would take a variable that is NULL for a new one."""
    doubtful = defaultdict(list)  # for each MATCH
    for chain in chains(statement, {}):
        match = statement.enclosing_clause(chain.place)
        for name in chain.variables if statement.word(match) == "MATCH" else ():
            if scopes.may_be_null(statement, name, match):
                doubtful[match].append(f"{quoted(name)} IS NOT NULL")
    for match, conditions in doubtful.items():
        flag, end = f"{ADDED}{match}", statement.clause_end(match)
        start = match - 1 if statement.word(match - 1) == "OPTIONAL" else match
        yield _insert(start, f"WITH *, {' AND '.join(conditions)} AS {flag}")
        if statement.word(end) == "WHERE":
            yield _insert(end + 1, f"{flag} AND (")
            yield _insert(statement.clause_end(end), ")")
        else:
            yield _insert(end, f"WHERE {flag}")


def _conditions_as_values(statement: Statement) -> Iterator[Edit]:
    """The engine may test a compound condition in part, or before its variables are bound.

    One that is a value in a comparison it computes whole, and last.
    """
    for at in statement.clauses:
        if statement.word(at) == "WHERE" and statement.clause_of(at) >= 0:
            for part in statement.conditions(at):
                words = set(statement.words[part])
                is_compound = words & {"(", "[", "OR", "XOR", "CASE"}
                if words & {"{", "WHERE"} or (is_compound and len(_names(statement, part)) > 1):
                    yield _insert(part.start, "(CASE WHEN")
                    yield _insert(part.stop, "THEN true ELSE false END) = true")


def _names(statement: Statement, places: slice) -> set[str]:
    """Its variables, and perhaps some other words."""
    return {
        statement.tokens[at]
        for at in range(places.start, places.stop)
        if is_name(statement.tokens[at]) and statement.words[at] not in _OPERATORS
        if statement.word(at - 1) != "." and statement.word(at + 1) != "("
    }


def _loops_before_counting(statement: Statement) -> Iterator[Edit]:
    """Straight after (a)-->(a), the engine would count all the edges of a."""
    for chain in chains(statement, {}):
        match = statement.enclosing_clause(chain.place)
        if len(set(chain.variables)) < len(chain.variables) and statement.word(match) == "MATCH":
            end = statement.clause_end(match)
            if statement.word(end) == "WHERE":
                end = statement.clause_end(end)
            if statement.word(end) in ("WITH", "RETURN"):
                yield _insert(end, "WITH *")


def _filter_after_paging(statement: Statement) -> Iterator[Edit]:
    """In WITH … LIMIT 3 WHERE …, the engine would filter first."""
    for at in statement.places("WHERE"):
        if statement.word(statement.clause_of(at)) in ("SKIP", "OFFSET", "LIMIT"):
            yield _insert(at, "WITH *")


def _finish_before_writing(statement: Statement) -> Iterator[Edit]:
    """The engine would change the graph while it still matches. A sort takes all rows first."""
    for at in statement.clauses:
        before = statement.word(statement.clause_of(at))
        if statement.word(at) in _WRITING and before and before not in _WRITING:
            yield _insert(at, "WITH * ORDER BY 0")


def _whole_arithmetic(statement: Statement) -> Iterator[Edit]:
    """In COUNT { … } % 2 = 0, the engine would overlook the two characters beside the subquery.

    So it would beside a CASE, but not beside a function.
    """
    subqueries = [*statement.places("COUNT", "{"), *statement.places("COLLECT", "{")]
    operands = [(at, statement.partners.get(at + 1, at)) for at in subqueries]
    cases = []
    for at in sorted([*statement.places("CASE"), *statement.places("END")]):
        if statement.word(at) == "CASE":
            cases.append(at)
        elif cases:
            operands.append((cases.pop(), at))
    for first, last in operands:
        if {statement.word(first - 1), statement.word(last + 1)} & {*"+-*/%^"}:
            yield from (_insert(first, "coalesce("), _insert(last + 1, ", null)"))


def _exact_percentile(statement: Statement) -> Iterator[Edit]:
    """Where a percentile falls on one of the values, Neo4j gives that value, even an integer."""
    for at in statement.places("PERCENTILECONT", "("):
        close = statement.partners.get(at + 1, at)
        if len(parts := statement.parts(at + 2, close, ",")) == 2:
            value, share = map(statement.written, parts)
            yield Edit(
                at,
                close + 1,
                f"CASE WHEN (({share}) * (count({value}) - 1)) % 1 = 0 "
                f"THEN percentileDisc({value}, {share}) ELSE percentileCont({value}, {share}) END",
            )
