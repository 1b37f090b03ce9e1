"""Where a pattern's variable got its value, found by looking back through the clauses before it."""

from kg.graph.user_cypher.tokens import Statement, unquoted


def may_be_null(statement: Statement, name: str, place: int) -> bool:
    """Whether it has a value at this place already, other than from a plain MATCH."""
    uses = {at for at, token in enumerate(statement.tokens) if unquoted(token) == name}
    is_optional = False
    while place >= 0:
        clause = statement.clause_of(place)
        if statement.word(clause) == "WHERE" and _is_own_match(statement, clause, uses):
            return False
        while clause >= 0 and statement.word(clause) != "UNION":
            word, end = statement.word(clause), min(statement.clause_end(clause), place)
            if _defines(statement, clause, end, uses):
                return True
            if word in ("MATCH", "MERGE", "CREATE") and _in_pattern(statement, clause, end, uses):
                if statement.word(clause - 1) != "OPTIONAL":
                    return False
                is_optional = True
            is_over = statement.clause_end(clause) <= place
            if word == "WITH" and is_over and not _carries(statement, clause, name):
                return is_optional
            clause = statement.clause_of(clause)
        place = statement.bracket_around(place)
        if any(place < at < statement.partners.get(place, 0) for at in _looped(statement, uses)):
            return True
        if statement.word(place) == "{" and not _is_seen_within(statement, place, uses):
            break
    return is_optional


def _is_own_match(statement: Statement, where: int, uses: set[int]) -> bool:
    """Within its own WHERE, even what an OPTIONAL MATCH binds is not NULL."""
    match = statement.clause_of(where)
    return statement.word(match) == "MATCH" and _in_pattern(statement, match, where, uses)


def _defines(statement: Statement, clause: int, end: int, uses: set[int]) -> bool:
    """By AS, or as a column of a subquery."""
    if statement.word(clause) == "CALL" and statement.word(end - 1) == "}":
        inner = [
            at
            for at in statement.clauses
            if statement.bracket_around(at) == statement.partners[end - 1]
        ]
        items = [
            item for at in inner if statement.word(at) == "RETURN" for item in statement.items(at)
        ]
        return any(item.stop - 1 in uses and statement.word(item.stop - 2) != "." for item in items)
    return any(
        clause < at < end and statement.word(at - 1) == "AS" and statement.clause_of(at) == clause
        for at in uses
    )


def _in_pattern(statement: Statement, clause: int, end: int, uses: set[int]) -> bool:
    return any(clause < at < end and statement.word(at - 1) in ("(", "[") for at in uses)


def _carries(statement: Statement, clause: int, name: str) -> bool:
    return any(unquoted(statement.written(item)) in (name, "*") for item in statement.items(clause))


def _looped(statement: Statement, uses: set[int]) -> list[int]:
    """As in [x IN …] and any(x IN …)."""
    return [at for at in uses if statement.word(at + 1) == "IN" and statement.word(at - 1) in "([,"]


def _is_seen_within(statement: Statement, brace: int, uses: set[int]) -> bool:
    """A CALL sees only what it imports."""
    if statement.word(brace - 1) == "CALL":
        return statement.word(brace + 1) == "WITH"
    opening = statement.partners.get(brace - 1, 0)
    if statement.word(brace - 1) == ")" and statement.word(opening - 1) == "CALL":
        return statement.word(opening + 1) == "*" or any(opening < at < brace for at in uses)
    return True
