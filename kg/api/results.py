"""Every kind of stored result, and making those that a query or a view is about to read."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from kg.documents.relations.steps import HYPOTHESES, RULES, ensure_hypotheses
from kg.documents.terms import pairs
from kg.graph.catalog import ARROW, Catalog
from kg.graph.database import Database
from kg.graph.steps import retire_outdated
from kg.schemas.keys.step import KEYS
from kg.schemas.steps import MATCHES, SENSES

STEPS = {step.kind: step for step in (HYPOTHESES, KEYS, MATCHES, RULES, SENSES)}


def retire(catalog: Catalog) -> None:
    retire_outdated(catalog, STEPS.values())


@contextmanager
def deciding(database: Database) -> Iterator[Catalog]:
    """A write of a user's decision, which takes out the results that it outdates."""
    with database.writing() as session:
        catalog = Catalog(session)
        yield catalog
        retire(catalog)


def make(catalog: Catalog, command: str, about: Mapping[str, Any]) -> None:
    """What a command stores, for the `schema`, `target` or `relation` given, or else for all."""
    schemas = [name for name, source in catalog.sources.items() if source.kind == "schema"]
    chosen = [about["schema"]] if "schema" in about else schemas
    if command == "load lexicon":
        from kg.lexicon.lexicon import load_wordnet

        load_wordnet(catalog)
    elif command == "dictionary":
        for name in chosen:
            SENSES.ensure(catalog, name)
    elif command == "keys":
        for name in chosen:
            KEYS.ensure(catalog, name)
    elif command == "match":
        for name in chosen:
            targets = [about["target"]] if "target" in about else _targets(catalog, name, schemas)
            for target in targets:
                MATCHES.ensure_pair(catalog, name, target)
    elif command == "rules":
        RULES.ensure(catalog, about["relation"])
    elif command == "infer":
        ensure_hypotheses(catalog, pairs.relations(catalog.session))


def _targets(catalog: Catalog, source: str, schemas: list[str]) -> list[str]:
    """Those that it was matched with; if it never was, every other schema."""
    catalog.schema(source)
    others = [name for name in schemas if name != source]
    return [name for name in others if source + ARROW + name in MATCHES.subjects(catalog)] or others
