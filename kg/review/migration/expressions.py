"""The user's SQL expressions. Only their syntax trees are written out, never their text."""

from collections.abc import Iterator

import sqlglot
from sqlglot import exp

from kg.base.names import fold
from kg.errors import InputError
from kg.review.migration.dialects import BY_NAME

_STATEMENTS = (exp.DML, exp.DDL, exp.Drop, exp.Command, exp.Into)
_BLANKS = (exp.Placeholder, exp.Parameter)
_MANY_ROWS = (exp.Explode, exp.Unnest, exp.GenerateSeries)
_UNSTEADY = (exp.Query, exp.Window, exp.Anonymous, exp.Rand, exp.Uuid, exp.NextValueFor)


def parse(text: str, dialect: str) -> exp.Expr:
    """One expression, which gives one value for each row and changes nothing."""
    title = BY_NAME[dialect].title

    def refused(why: str) -> InputError:
        return InputError(f"{text!r} is not one SQL expression of {title}: {why}.")

    try:
        trees = sqlglot.parse(text, read=BY_NAME[dialect].in_sqlglot)
    except sqlglot.ParseError as error:
        near = error.errors[0].get("highlight") if error.errors else ""
        raise refused(f"it cannot be read at {near!r}" if near else "it cannot be read") from None
    except sqlglot.TokenError:
        raise refused("a quote or a comment is not closed") from None
    except RecursionError:
        raise refused("it is nested too deeply") from None
    if len(trees) != 1 or trees[0] is None or "\0" in text:
        raise refused("give exactly one")
    tree = trees[0]
    if isinstance(tree, exp.Select):
        raise refused("put a query in parentheses")
    is_value = isinstance(tree, exp.Condition | exp.Subquery | exp.Interval | exp.AtTimeZone)
    if not is_value or tree.is_star or tree.find(*_STATEMENTS):
        raise refused("it is no value; a plain text is given as a constant")
    if tree.find(*_BLANKS):
        raise refused("it has a parameter")
    for node in tree.find_all(exp.AggFunc, *_MANY_ROWS):
        if not node.find_ancestor(exp.Select, exp.Window):
            raise refused("it would change the number of rows")
    return tree


def source_columns(tree: exp.Expr) -> Iterator[exp.Column]:
    """Those of the row that is moved. In a subquery, they name a table outside it."""
    inner = {fold(each.alias_or_name) for each in tree.find_all(exp.Table, exp.Subquery)}
    for column in tree.find_all(exp.Column):
        if not column.find_ancestor(exp.Select) or fold(column.table) not in {"", *inner}:
            yield column


def name_of(column: exp.Column) -> tuple[str, str]:
    """The table, which may be empty, and the column."""
    return ".".join(part.name for part in column.parts[:-1]), column.name


def is_steady(tree: exp.Expr) -> bool:
    """Whether it surely gives a row the same value in a later statement."""
    return not tree.find(*_UNSTEADY)
