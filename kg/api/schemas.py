"""The names of a schema: their senses, their dictionary, corrections to both, and matches."""

import json
from dataclasses import asdict
from itertools import starmap

import pyarrow as pa
import pyarrow.compute as pc

from kg import records
from kg.base.tables import extended, tuples_of
from kg.errors import check_text
from kg.graph.catalog import Catalog
from kg.options import LANGUAGES, SenseOptions, check_choice
from kg.output.listing import Listing
from kg.schemas.steps import MATCHES, SENSES


def columns(catalog: Catalog, name: str) -> Listing[records.Column]:
    catalog.schema(name)
    return Listing(records.Column, catalog.session.run("names/columns", name=name))


def disambiguate(catalog: Catalog, name: str, options: SenseOptions) -> records.Disambiguation:
    summary = SENSES.ensure(catalog, name, asdict(options)).summary
    fields = ("tokens", "size", "iterations", "converged", "likelihood")
    return records.Disambiguation(options.method, *(summary[field] for field in fields))


def senses(catalog: Catalog, name: str) -> Listing[records.TokenSense]:
    return Listing(records.TokenSense, _in_order(catalog, name, "names/senses"))


def dictionary(catalog: Catalog, name: str) -> Listing[records.Definition]:
    from kg.loaders.dictionary import STAMPED, stamp

    rows = _in_order(catalog, name, "names/definitions")
    rows = rows.filter(pc.greater(rows["column_position"], 0))
    stamps = starmap(stamp, tuples_of(rows.select(["table", "column", "verified", *STAMPED])))
    lists = rows["allowed"].to_pylist()
    shown = {each: ", ".join(json.loads(each or "[]")) for each in set(lists)}
    allowed = pa.array([shown[each] for each in lists], pa.string())
    return Listing(
        records.Definition, extended(rows.drop("allowed"), allowed=allowed, stamp=list(stamps))
    )


def comments(catalog: Catalog, name: str, language: str) -> list[str]:
    from kg.schemas.dictionary.comments import statements

    check_choice("language", language, LANGUAGES)
    return list(statements(_in_order(catalog, name, "names/definitions").to_pylist(), language))


def doubts(catalog: Catalog, name: str) -> Listing[records.Doubt]:
    from kg.schemas.dictionary.doubts import listed

    SENSES.ensure(catalog, name)
    return listed(catalog.session, name)


def lookup(catalog: Catalog, word: str) -> Listing[records.Synset]:
    from kg.lexicon import wordnets

    check_text(word)
    return wordnets.lookup(catalog, word)


def pins(catalog: Catalog, name: str) -> Listing[records.Pin]:
    from kg.schemas.dictionary import decisions

    if name not in catalog.pins:
        catalog.schema(name)
    return Listing.of(records.Pin, decisions.pins(catalog, name))


def conventions(catalog: Catalog, name: str) -> Listing[records.Convention]:
    return Listing(records.Convention, _in_order(catalog, name, "decisions/conventions"))


def match(catalog: Catalog, source: str, target: str, top: int | None) -> Listing[records.Match]:
    from kg.schemas.matching import stored

    MATCHES.ensure_pair(catalog, source, target, top)
    return stored.listed(catalog, source, target, top)


def match_tables(
    catalog: Catalog, source: str, target: str, top: int | None
) -> Listing[records.TableMatch]:
    from kg.schemas.matching import stored

    MATCHES.ensure_pair(catalog, source, target, top)
    return stored.listed_tables(catalog, source, target, top)


def _in_order(catalog: Catalog, name: str, query: str) -> pa.Table:
    SENSES.ensure(catalog, name)
    rows = catalog.session.run(query, name=name)
    order = [field for field in rows.column_names if field.endswith("position")]
    return rows.sort_by([(field, "ascending") for field in order])
