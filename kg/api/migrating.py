"""The migration from one schema to another: its script, and the values that the user gives it."""

import logging
from collections.abc import Mapping
from pathlib import Path

from kg.api.reviewing import Review
from kg.base.names import fold, place
from kg.errors import InputError, NotFoundError
from kg.graph.catalog import Catalog
from kg.graph.database import Database
from kg.graph.steps import answer
from kg.options import check_choice
from kg.output import export
from kg.output.listing import Listing
from kg.review import mapping
from kg.review.columns import Name, Names, dotted
from kg.review.decisions import Decisions
from kg.review.migration import conversions, expressions
from kg.review.migration.dialects import BY_NAME, Misfit
from kg.review.migration.given import Fill, Given, Recoding
from kg.review.migration.options import DIALECT, DIALECTS, SqlOptions
from kg.review.migration.pairs import Match
from kg.review.migration.plan import Plan, columns_named
from kg.review.migration.records import Code, Filling
from kg.review.migration.schema import Schema, is_computed, named, read_schema
from kg.review.migration.script import Script
from kg.review.migration.selects import Namespaces
from kg.review.options import FORMATS
from kg.review.records import ColumnName
from kg.review.table_names import TableNames
from kg.schemas.keys import stored as stored_keys
from kg.schemas.keys.step import KEYS
from kg.schemas.matching.stored import table_pairs
from kg.schemas.steps import MATCHES
from kg.schemas.tables import Column

log = logging.getLogger(__name__)


class Migration:
    def __init__(self, database: Database, source: str, target: str) -> None:
        self._database, self._source, self._target = database, source, target

    def export(self, output: Path | None, form: str | None, options: SqlOptions) -> None:
        if form is not None:
            check_choice("form", form, FORMATS)
        is_about_sql = options != SqlOptions()
        form = export.form_for(output, form, FORMATS, default="sql" if is_about_sql else "csv")
        if form != "sql":
            if is_about_sql:
                raise InputError(f"Options such as the dialect go with SQL, not with {form}.")
            Review(self._database, self._source, self._target).export(output, form)
            return
        plan = self._plan(options)
        namespaces = Namespaces(options.source_namespace, options.target_namespace)
        lines = list(Script(plan, namespaces).lines())
        export.write((), zip(lines), "sql", output)
        if held := sum(move.is_held for move in plan.moves):
            count = f"{held:,} of {len(plan.moves):,}"
            log.warning("Statements held back: %s. The top of the script says why.", count)
        elif not plan.moves:
            log.warning("No tables correspond; name a pair with `kg decide --accept-table`.")

    def fills(self) -> Listing[Filling]:
        return Listing.of(Filling, self._plan(SqlOptions()).fillings())

    def codes(self) -> Listing[Code]:
        return Listing.of(Code, self._plan(SqlOptions()).codes())

    def fill(
        self,
        column: ColumnName,
        value: str | float | None,
        sql: str | None,
        null: bool,
        source_table: str | None,
        dialect: str,
    ) -> None:
        check_choice("dialect", dialect, DIALECTS)
        if (value is not None) + (sql is not None) + null != 1:
            raise InputError("Give exactly one of value, sql and null.")
        kind = "null" if null else "constant" if sql is None else "expression"
        text = sql or ("" if value is None else str(value))

        def store(catalog: Catalog) -> None:
            source, target = self._schemas(catalog)
            found, table = _fillable(target, column), ""
            if source_table is not None:
                names = TableNames(source.name, (each.name for each in source.tables.values()))
                table = names.find(source_table)[0]
            if kind == "expression":
                _check_expression(text, dialect, source, table)
            else:
                _check_constant(None if null else text, found)
            catalog.need_write()
            given = Given(catalog.session, self._source, self._target)
            given.store_fills(
                [*given.fills, Fill(found.table, found.name, table, kind, text, dialect)]
            )

        answer(self._database, store)

    def unfill(self, column: ColumnName, source_table: str | None) -> None:
        def store(catalog: Catalog) -> None:
            given = Given(catalog.session, self._source, self._target)
            kept = [
                fill
                for fill in given.fills
                if not _is_called(fill[:2], column)
                or (source_table is not None and fold(fill.source_table) != fold(source_table))
            ]
            if len(kept) == len(given.fills):
                raise self._not_given("value", column, "fills")
            catalog.need_write()
            given.store_fills(kept)

        answer(self._database, store)

    def recode(self, column: ColumnName, into: ColumnName, codes: Mapping[str, str | None]) -> None:
        if not isinstance(codes, Mapping) or not codes:
            raise InputError("Give the codes as a mapping from the source's to the target's.")

        def store(catalog: Catalog) -> None:
            source, target = self._schemas(catalog)
            ours, theirs = _column(source, column), _fillable(target, into)
            added = []
            for old, new in codes.items():
                if "\0" in str(old):
                    raise InputError(f"SQL cannot hold the code {old!r}.")
                text = "" if new is None else str(new)
                _check_constant(None if new is None else text, theirs)
                names = ours.table, ours.name, theirs.table, theirs.name
                added.append(Recoding(*names, str(old).strip(), text, new is None))
            catalog.need_write()
            given = Given(catalog.session, self._source, self._target)
            given.store_recodings([*given.recodings, *added])

        answer(self._database, store)

    def unrecode(self, column: ColumnName, into: ColumnName) -> None:
        def store(catalog: Catalog) -> None:
            given = Given(catalog.session, self._source, self._target)
            kept = [
                each
                for each in given.recodings
                if not (_is_called(each[:2], column) and _is_called(each[2:4], into))
            ]
            if len(kept) == len(given.recodings):
                raise self._not_given("code", column, "codes")
            catalog.need_write()
            given.store_recodings(kept)

        answer(self._database, store)

    def _plan(self, options: SqlOptions) -> Plan:
        dialect = options.dialect or DIALECT
        check_choice("dialect", dialect, DIALECTS)

        def plan(catalog: Catalog) -> Plan:
            session, names = catalog.session, (self._source, self._target)
            MATCHES.ensure_pair(catalog, *names)
            source, target = self._schemas(catalog, with_keys=True)
            matches = [
                Match(
                    source.columns[link.source.key],
                    target.columns[link.target.key],
                    link.score or 0,
                    link.manual,
                    link.part,
                )
                for link in mapping.links(session, Decisions(catalog, *names))
                if link.target.key
            ]
            pairs, given = table_pairs(session, *names), Given(session, *names)
            if options.accepted_only:
                pairs = [pair for pair in pairs if pair.accepted]
            return Plan(
                source, target, pairs, matches, given, BY_NAME[dialect], options.skip_existing
            )

        return answer(self._database, plan)

    def _schemas(self, catalog: Catalog, with_keys: bool = False) -> list[Schema]:
        if self._source == self._target:
            raise InputError(
                f"Both schemas are {self._source!r}; name the source, then the target."
            )
        schemas = []
        for name in (self._source, self._target):
            catalog.schema(name)
            tables, keys = read_schema(catalog.session, name, is_source=name == self._source), []
            if with_keys:
                KEYS.ensure(catalog, name)
                keys = stored_keys.read(catalog.session, name, tables)
            schemas.append(Schema(name, tables, keys))
        return schemas

    def _not_given(self, what: str, column: ColumnName, command: str) -> NotFoundError:
        name = column if isinstance(column, str) else dotted(column)
        listing = f"`kg {command} {self._source} {self._target}` lists them"
        return NotFoundError(f"No {what} was given for {name!r}; {listing}.")


def _is_called(name: Name, written: ColumnName) -> bool:
    """Without the schema, which may have lost the column since."""
    if isinstance(written, str):
        return fold(written) in (fold(dotted(name)), fold('"{}"."{}"'.format(*name)))
    return place(*name) == place(*written)


def _column(schema: Schema, name: ColumnName) -> Column:
    columns = {(column.table, column.name): column for column in schema.columns.values()}
    return columns[Names(schema.name, columns).find(name)]


def _fillable(schema: Schema, name: ColumnName) -> Column:
    column = _column(schema, name)
    if is_computed(column):
        raise InputError(f"The database computes {named(column)}, so it takes no value.")
    return column


def _check_constant(text: str | None, column: Column) -> None:
    if text is None and column.not_null:
        raise InputError(f"{named(column)} is NOT NULL; give it a value.")
    try:
        if text is not None:
            conversions.constant(text, column, BY_NAME[DIALECT])
    except Misfit as misfit:
        raise InputError(f"{misfit}.") from None


def _check_expression(text: str, dialect: str, source: Schema, table: str) -> None:
    moved = [each for each in source.tables.values() if table in ("", each.name)]
    for column in expressions.source_columns(expressions.parse(text, dialect)):
        name = expressions.name_of(column)
        if not any(columns_named(source, *name, moved)):
            raise NotFoundError(
                f"{table or source.name} has no column {'.'.join(filter(None, name))!r}; "
                "a text in SQL needs single quotes."
            )
