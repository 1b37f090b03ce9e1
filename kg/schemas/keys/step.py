"""The stored result that is a schema's foreign keys."""

from collections.abc import Mapping
from typing import Any

from kg.graph.catalog import Catalog
from kg.graph.session import Session
from kg.graph.steps import Options, Step


class Keys(Step):
    """Declared keys are edges from the load on. Those of an earlier format become edges here."""

    kind = "keys"

    def inputs(self, catalog: Catalog, subject: str) -> object:
        return catalog.fingerprints(lambda source: source.name == subject)

    def compute(self, catalog: Catalog, subject: str, options: Options) -> Mapping[str, Any]:
        from kg.schemas import tables
        from kg.schemas.keys import finding, stored

        schema = tables.read(catalog.session, subject)
        keys = list(stored.declared(schema))
        keys += finding.found(schema, keys)
        catalog.session.run("keys/remove", name=subject, bases=["declared", "found"])
        stored.add(catalog.session, keys)
        return {"size": len(keys)}

    def clear(self, session: Session, subjects: list[str]) -> None:
        for name in subjects:
            session.run("keys/remove", name=name, bases=["found"])

    def check(self, catalog: Catalog, subject: str) -> None:
        catalog.schema(subject)

    def last_options(self, catalog: Catalog, subject: str) -> Options:
        return {"method": "names and values"}


KEYS = Keys()
