"""A mapping in SSSOM's TSV format, with its metadata embedded."""

from collections.abc import Iterable, Iterator
from urllib.parse import quote

from kg.base.escaping import inert, printable
from kg.loaders.definitions import own_name
from kg.review.columns import Column, dotted
from kg.review.mapping import Link

FIELDS = (
    "subject_id",
    "subject_label",
    "predicate_id",
    "object_id",
    "object_label",
    "mapping_justification",
    "confidence",
    "comment",
)


def lines(source: str, target: str, links: Iterable[Link]) -> Iterator[str]:
    yield "#curie_map:"
    yield f'#  source: "urn:kg:schema:{_encoded(source)}:"'
    yield f'#  target: "urn:kg:schema:{_encoded(target)}:"'
    yield f'#mapping_set_id: "urn:kg:mapping:{_encoded(source)}:{_encoded(target)}"'
    yield '#license: "https://w3id.org/sssom/license/unspecified"'
    yield "#mapping_tool: kg"
    yield "\t".join(FIELDS)
    for link in links:
        if link.target.key:
            cells = (
                *_entity("source", link.source),
                "skos:exactMatch",
                *_entity("target", link.target),
                "semapv:ManualMappingCuration" if link.manual else "semapv:CompositeMatching",
                f"{link.score:.6f}",
                _cell(link.reason),
            )
            yield "\t".join(cells)


def _entity(prefix: str, column: Column) -> tuple[str, str]:
    path = filter(None, (column.namespace, own_name(column.namespace, column.table), column.column))
    return f"{prefix}:{'/'.join(map(_encoded, path))}", _cell(dotted(column.name))


def _encoded(name: str) -> str:
    return quote(name, safe="")


def _cell(text: str) -> str:
    """Text that neither a parser nor a spreadsheet acts on; the identifiers hold exact names."""
    text = inert(printable(text).strip())
    return '"' + text.replace('"', '""') + '"' if '"' in text or "#" in text else text
