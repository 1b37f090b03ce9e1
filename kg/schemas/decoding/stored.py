"""Conventions in the graph: those that a schema was read by, and those that the user has set."""

from collections.abc import Sequence

from kg.base.names import key
from kg.base.tables import rows_of, tuples_of
from kg.errors import InputError, NotFoundError
from kg.graph.catalog import Catalog, digest, unknown
from kg.graph.session import Session
from kg.options import CONVENTIONS, check_choice
from kg.records import Convention

LANGUAGES = ("english", "japanese")


def store(session: Session, name: str, conventions: Sequence[Convention]) -> None:
    if not conventions:
        return
    fields = dict(zip(Convention._fields, zip(*conventions, strict=True), strict=True))
    fields["table_name"] = fields.pop("table")
    positions = range(len(conventions))
    keys = [f"{position}@{name}" for position in positions]
    columns = {field: list(values) for field, values in fields.items()}
    session.add_nodes(
        "Convention", rows_of(kg_key=keys, position=positions, origin=name, **columns)
    )


def corrections(session: Session, name: str) -> list[Convention]:
    rows = sorted(tuples_of(session.run("decisions/given_conventions", name=name)))
    return [Convention(*row)._replace(basis="given") for row in rows]


def correct(catalog: Catalog, name: str, wanted: Convention) -> Convention:
    """It replaces an earlier one for the same letters and table, or for the language."""
    catalog.schema(name)
    wanted = _normal(wanted)._replace(basis="given")
    if wanted.meaning and wanted.kind != "type":
        raise InputError("Only a type has a --meaning; for any other token, use `kg pin`.")
    if wanted.kind != "language":
        _check_place(catalog.session, name, wanted)
    catalog.session.run("decisions/remove_given_convention", key=_key(name, wanted))
    fields = dict(zip(("kind", "token", "meaning", "table_name"), wanted, strict=False))
    row = rows_of(kg_key=_key(name, wanted), source=name, **fields)
    catalog.session.add_nodes("GivenConvention", row)
    return wanted


def forget(catalog: Catalog, name: str, wanted: Convention) -> None:
    wanted = _normal(wanted)
    given = {(each[:2], _key(name, each)) for each in corrections(catalog.session, name)}
    if (wanted[:2], _key(name, wanted)) not in given:
        raise NotFoundError(
            f"You have set no such convention for {name}; `kg conventions {name}` lists them."
        )
    catalog.session.run("decisions/remove_given_convention", key=_key(name, wanted))


def _normal(wanted: Convention) -> Convention:
    check_choice("kind", wanted.kind, CONVENTIONS)
    wanted = wanted._replace(token=key(wanted.token), meaning=wanted.meaning.strip().lower())
    if wanted.kind == "language":
        check_choice("language", wanted.token, LANGUAGES)
        if wanted.table:
            raise InputError("A language holds for the whole schema; leave out --table.")
    return wanted


def _key(name: str, convention: Convention) -> str:
    letters = "" if convention.kind == "language" else convention.token
    return digest(name, letters, convention.table.casefold())


def _check_place(session: Session, name: str, wanted: Convention) -> None:
    columns = session.run("names/columns", name=name).select(["table", "column"])
    places = list(tuples_of(columns))
    if wanted.table:
        tables = {table for table, _ in places}
        places = [place for place in places if place[0].casefold() == wanted.table.casefold()]
        if not places:
            raise unknown("table", wanted.table, tables, f"`kg columns {name}` lists them.")
    texts = {text for place in places for text in place}
    if not wanted.token or not any(key(text).startswith(wanted.token) for text in texts):
        raise NotFoundError(
            f"No name there begins with {wanted.token!r}; `kg columns {name}` lists them."
        )
