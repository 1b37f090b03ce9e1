"""Hypotheses that a user found right. They are marks: no rule or score rests on them."""

from kg.base.tables import rows_of
from kg.graph.catalog import Catalog, digest
from kg.records import Acceptance


def stored(catalog: Catalog) -> dict[str, Acceptance]:
    """By key. A pair holds under the names that a later synonym gives its terms."""
    rows = catalog.session.run("acceptances/list").to_pylist()
    now: dict[str, str] = {}
    if catalog.has_text and (names := [r[end] for r in rows if not r["present"] for end in "xy"]):
        from kg.documents.terms.naming import stored_names

        now = dict(zip(names, stored_names(catalog.session, names), strict=True))
    return {
        row["key"]: Acceptance(row["relation"], *(now.get(row[end], row[end]) for end in "xy"))
        for row in rows
    }


def add(catalog: Catalog, pair: Acceptance) -> None:
    remove(catalog, pair)
    catalog.session.add_nodes("Acceptance", rows_of(kg_key=digest(*pair), **pair._asdict()))


def remove(catalog: Catalog, pair: Acceptance) -> bool:
    keys = [key for key, each in stored(catalog).items() if each == pair]
    for key in keys:
        catalog.session.run("acceptances/remove", key=key)
    return bool(keys)
