"""What a knowledge base holds, in a few lines."""

from collections.abc import Iterator

from kg import records
from kg.api.results import STEPS
from kg.base.tables import tuples_of
from kg.documents.terms import pairs
from kg.errors import QueryError
from kg.graph.catalog import ARROW, Catalog
from kg.graph.session import Session


def items(catalog: Catalog) -> Iterator[records.Item]:
    for source in catalog.sources.values():
        yield records.Item(source.name, source.kind, source.size, source.relation)
    for name, state in catalog.settings.items():
        yield records.Item(name, "setting", None, state)
    for relation, seeds in pairs.relations(catalog.session).items():
        yield records.Item(relation, "relation", seeds, "")
    for name, pins in catalog.pins.items():
        yield records.Item(name, "pins", len(pins), "")
    for name, size in sorted(tuples_of(catalog.session.run("edits/counts"))):
        yield records.Item(name, "edits", size, "")
    for pair, reviews in catalog.reviews.items():
        yield records.Item(ARROW.join(pair), "decisions", len(reviews), "")
    if catalog.rejections:
        yield records.Item("", "rejections", len(catalog.rejections), "")
    if accepted := len(catalog.session.run("acceptances/list")):
        yield records.Item("", "acceptances", accepted, "")
    for result in catalog.results.values():
        current = STEPS[result.kind].current(catalog, result.subject)
        detail = result.options["method"] + ("" if current else ", outdated")
        size = result.summary["size"] if current else None
        yield records.Item(result.subject, result.kind, size, detail)


def check(session: Session) -> None:
    """Every command reads these nodes first, so a malformed one would lock the user out."""
    try:
        catalog = Catalog(session)
        list(items(catalog))
        whole = all(None not in row for row in (*catalog.sources.values(), *catalog.rejections))
    except TypeError, ValueError, KeyError, AttributeError, QueryError:
        whole = False
    if not whole:
        raise QueryError(
            "The query would leave a Source, Result, Pin, Review or Rejection node that kg cannot "
            "read, so nothing was changed. Change those through kg's commands."
        )
