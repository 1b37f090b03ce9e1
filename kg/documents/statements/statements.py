"""Each place where the text states or denies a relation, as a row with its words and sentence."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from kg.base import workers
from kg.base.tables import extended, rows_of
from kg.documents.parsing.analysis import CAUSATION, DOWN, GAP, HEDGED, PREVENTION
from kg.documents.statements.context import Context, Line, Resolved
from kg.documents.statements.counting import HEDGE, ONE_SENTENCE, Counts
from kg.documents.statements.documents import sentence_key
from kg.documents.statements.parses import reading_from
from kg.documents.terms.naming import Names
from kg.graph.session import Session
from kg.loaders.files import MAX_NAME_LENGTH
from kg.loaders.sentences import PARAGRAPH_START

FROM_CONTEXT = 0.8  # what is left of a statement's weight if another sentence names a side
# A long sentence is a disclaimer if so many different documents have it, or fewer but most of them.
MANY_DOCUMENTS, FEW_DOCUMENTS, DISCLAIMER_BYTES = 20, 5, 50
PART = 1000  # documents

# The properties of a STATEMENT edge from a to b. docs/graph.md describes them.
STATEMENT = pa.schema(
    dict.fromkeys(["a", "b", "relation", "x_change", "y_change", "polarity"], "string")
    | {"sign": "int64", "seed": "string", "score": "double", "weight": "double"}
    | {"pattern": "string", "x_slot": "int64", "by_reader": "bool"}
    | {"x_text": "string", "y_text": "string", "x_start": "int64", "y_start": "int64"}
    | {"document": "string", "position": "int64", "page": "int64"}
    | dict.fromkeys(["sentence", "text", "context"], "string")
    | {"first_synset": "string", "first_meaning": "int64"}
    | {"second_synset": "string", "second_meaning": "int64"}
)
SENSES = STATEMENT.names[-4:]
# Before its terms have senses, a row tells instead where each is named.
_UNTAGGED = pa.schema(
    [field for field in STATEMENT if field.name not in SENSES]
    + [(f"{side}_sentence", pa.string()) for side in "xy"]
    + [(f"{side}_offset", pa.int64()) for side in "xy"]
)
_FRAGMENT = ["relation", "x_change", "y_change", "polarity", "sign", "score", "x_text", "y_text"]
_FRAGMENT += ["document", "position", "page", "text", "context"]


def of_reader(session: Session, counts: Counts) -> tuple[pa.Table, pa.Table]:
    """The reader's statements, where a side may have no name; and the titles, as sentences."""
    documents = session.run("text/documents")
    places = session.run("text/places").sort_by(
        [("document", "ascending"), ("position", "ascending")]
    )
    sentences = session.run("text/readings")
    sentences = sentences.take(pc.index_in(places["sentence"], sentences["key"]))
    places = extended(places, text=sentences["text"], reading=sentences["reading"])
    fields = ["sentence", "text", "opens", "reading", "position", "page"]
    lists = places.group_by("document", use_threads=False).aggregate([(f, "list") for f in fields])
    documents = documents.take(pc.index_in(lists["document"], documents["key"]))
    rows = extended(lists, **{f: documents[f] for f in ("name", "title", "reading")})
    read = partial(_of_documents, counts.names, _disclaimers(rows, places), counts.stock)
    [found] = workers.over_rows(read, rows, PART, "Read in context")
    titles = documents["title"].to_pylist()
    keys = pa.array(map(sentence_key, titles), pa.string())
    return found, rows_of(key=keys, text=documents["title"], document=documents["name"])


def _disclaimers(documents: pa.Table, places: pa.Table) -> set[str]:
    """Their keys. Copies of one document count as one."""
    different = {tuple(keys) for keys in documents["sentence_list"].to_pylist()}
    counts = Counter(key for keys in different for key in set(keys))
    least = min(MANY_DOCUMENTS, max(FEW_DOCUMENTS, len(different) / 2))
    long = places.filter(pc.greater_equal(pc.binary_length(places["text"]), DISCLAIMER_BYTES))
    return {key for key in long["sentence"].to_pylist() if counts[key] >= least}


def _of_documents(
    names: Names,
    disclaimers: Collection[str],
    stock: Collection[tuple[str, int]],
    documents: pa.Table,
) -> list[pa.Table]:
    rows = []
    for document in documents.to_pylist():
        lines = _lines(document)
        keys = [sentence_key(document["title"]), *document["sentence_list"]]
        positions, pages = [0, *document["position_list"]], [None, *document["page_list"]]
        name_of = partial(names.of, document=document["name"])
        by_line = defaultdict(list)
        for each in Context(lines).statements():
            is_repeated = all(keys[at] in disclaimers for at in (each.x.line, each.y.line))
            if not is_repeated and not _is_stock(each, keys[each.line], stock):
                by_line[each.line].append(_row(each, lines, keys, name_of))
        for at, own in by_line.items():
            place = {"document": document["document"], "position": positions[at], "page": pages[at]}
            rows += [row | place for row in _sharing(own)]
    return [pa.Table.from_pylist(rows, _UNTAGGED)]


def _lines(document: dict[str, Any]) -> list[Line]:
    """A sentence that was stored without its structure counts as a paragraph."""
    lines = [Line(document["title"], "", reading_from(document["reading"]))]
    columns = (document[f"{field}_list"] for field in ("text", "opens", "reading"))
    for text, opens, reading in zip(*columns, strict=True):
        lines.append(Line(text, PARAGRAPH_START if opens is None else opens, reading_from(reading)))
    return lines


def _is_stock(found: Resolved, sentence: str, stock: Collection[tuple[str, int]]) -> bool:
    """Whether both its sides are in one sentence, and one holds a phrase of a form letter."""
    if found.x.line != found.y.line:
        return False
    sides = (found.x.event, found.y.event)
    return any((sentence, at) in stock for side in sides for at in range(side.start, side.stop))


def _row(
    found: Resolved, lines: Sequence[Line], keys: Sequence[str], name_of: Callable[[str, str], str]
) -> dict[str, Any]:
    statement, line = found.statement, found.line
    earlier = sorted({found.x.line, found.y.line, found.lead} - {line})
    starts, length = {}, 0
    for at in (*earlier, line):
        starts[at] = length
        length += len(lines[at].text) + len(GAP)
    sign, seed = signed(statement.relation, found.x.event.change, found.y.event.change)
    weight = ONE_SENTENCE * statement.score
    if statement.polarity == HEDGED:
        weight *= HEDGE
    if earlier:
        weight *= FROM_CONTEXT
    row = statement._asdict() | {"sign": sign, "seed": seed, "weight": weight, "by_reader": True}
    row |= {"sentence": keys[line], "text": lines[line].text}
    row["context"] = GAP.join(lines[at].text for at in earlier)
    for side, end, (at, event) in (("x", "a", found.x), ("y", "b", found.y)):
        written = lines[at].text[event.start : event.stop]
        row[end] = name_of(event.name, written)[:MAX_NAME_LENGTH] if event.name else ""
        row[f"{side}_change"], row[f"{side}_text"] = event.change, written
        row[f"{side}_start"] = starts[at] + event.start
        row[f"{side}_sentence"], row[f"{side}_offset"] = keys[at], event.start
    return row


def signed(relation: str, x_change: str, y_change: str) -> tuple[int, str]:
    """1 if more x means more y, else -1; and the relation of which that makes (x, y) a seed.

    "Higher rates reduce investment" is a seed of prevention. "Calcium prevents a fall in bone
    mass" is no seed, since keeping a thing up is not causing it.
    """
    falls = [relation == PREVENTION, x_change == DOWN, y_change == DOWN]
    if sum(falls) % 2:
        return -1, PREVENTION
    return 1, CAUSATION if relation == CAUSATION else ""


def _sharing(rows: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """One line's distinct statements. In "A and B cause C and D" the pairs share one claim."""
    distinct: dict[tuple[object, ...], dict[str, Any]] = {}
    for row in rows:
        x, y = row["a"] or row["x_text"], row["b"] or row["y_text"]
        if x and y and x != y:
            distinct.setdefault((x, y, row["sign"]), row)
    effects, causes = Counter(x for x, *_ in distinct), Counter(y for _, y, _ in distinct)
    for (x, y, _), row in distinct.items():
        yield row | {"weight": round(row["weight"] / min(effects[x], causes[y]), 6)}


def are_joined(rows: pa.Table) -> pa.ChunkedArray:
    return pc.and_(pc.not_equal(rows["a"], ""), pc.not_equal(rows["b"], ""))


def uses(rows: pa.Table) -> pa.Table:
    """Where the x of each row is named, and then each y, in the form of occurrences."""
    parts = []
    for side, end in (("x", "a"), ("y", "b")):
        start = rows[f"{side}_offset"]
        stop = pc.add(start, pc.utf8_length(rows[f"{side}_text"]))
        spans = {
            "first_start": start,
            "first_stop": stop,
            "second_start": start,
            "second_stop": stop,
        }
        parts.append(rows_of(a=rows[end], b=rows[end], sentence=rows[f"{side}_sentence"], **spans))
    return pa.concat_tables(parts)


def with_senses(rows: pa.Table, tagged_uses: pa.Table) -> pa.Table:
    of_x, of_y = tagged_uses[: len(rows)], tagged_uses[len(rows) :]
    columns = {field: (of_x if field.startswith("first") else of_y)[field] for field in SENSES}
    return extended(rows, **columns).select(STATEMENT.names).cast(STATEMENT)


def of_patterns(session: Session, occurrences: pa.Table) -> pa.Table:
    """Occurrences, with x in a and with a relation, score and x_slot, at each of their places."""
    if not len(occurrences):
        return STATEMENT.empty_table()
    places = session.run("text/places").drop_columns("opens")
    texts = session.run("text/texts").rename_columns(["sentence", "text"])
    placed = occurrences.join(texts, "sentence", join_type="inner")
    rows = placed.join(places, "sentence", join_type="inner").to_pylist()
    for row in rows:
        ends = ("first", "second") if row["x_slot"] == 1 else ("second", "first")
        for side, end in zip("xy", ends, strict=True):
            row[f"{side}_start"] = row[f"{end}_start"]
            row[f"{side}_text"] = row["text"][row[f"{end}_start"] : row[f"{end}_stop"]]
        row |= {"x_change": "", "y_change": "", "context": "", "by_reader": False}
        row |= {"seed": row["relation"], "weight": row["weight"] * row["score"]}
        row["sign"] = {CAUSATION: 1, PREVENTION: -1}.get(row["relation"])
    return pa.Table.from_pylist(rows, STATEMENT)


def store_fragments(session: Session, rows: pa.Table, renamed: Mapping[str, str]) -> None:
    """The statements with a side that has no name. They are listed, but join nothing."""
    session.run("text/remove_fragments")
    x, y = ([renamed.get(name, name) for name in rows[end].to_pylist()] for end in "ab")
    keys = [str(number) for number in range(len(rows))]
    if keys:
        session.add_nodes("Fragment", extended(rows.select(_FRAGMENT), kg_key=keys, x=x, y=y))
