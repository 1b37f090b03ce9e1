"""Pairs that one sentence states and another denies as firmly. No question answers with them."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from kg.brief import findings
from kg.brief.report import Finding
from kg.brief.wording import Wording, counting
from kg.documents.parsing.analysis import CAUSATION, DENIED, GAP, PREVENTION
from kg.documents.relations.explanations import Row
from kg.documents.terms import pairs
from kg.graph.catalog import Catalog
from kg.records import Acceptance


def disputes(
    catalog: Catalog, wanted: Callable[[Acceptance], bool], words: Wording
) -> Iterator[Finding]:
    session = catalog.session
    denied = [
        Acceptance(relation, x, y)
        for relation in (CAUSATION, PREVENTION)
        for x, y in pairs.tuples(session.run("pairs/denied", relation=relation))
    ]
    if not (denied := list(filter(wanted, denied))):
        return
    terms = sorted({term for pair in denied for term in (pair.x, pair.y)})
    stating: dict[tuple[str, str, str], list[Row]] = defaultdict(list)
    denying: dict[tuple[str, str, str], list[Row]] = defaultdict(list)
    rows = session.run("text/stated_between", pair=terms, terms=terms).to_pylist()
    for row in sorted(rows, key=lambda row: -row["weight"]):
        row["text"] = GAP.join(filter(None, (row["context"], row["text"])))
        side = denying if row["polarity"] == DENIED else stating
        side[row["seed"], row["a"], row["b"]].append(row)
    titles = findings.titles(session)
    for pair in denied:
        # A sentence that is read both ways is no dispute.
        denials = {row["text"] for row in denying[pair]}
        statements = [row for row in stating[pair] if row["text"] not in denials]
        if statements and denials:
            documents = len({row["document"] for row in statements})
            finding = findings.of_pair(pair, counting(words.stated_and_denied, documents))
            quotations = [
                findings.of_row(label.format(finding.claim), row, titles)
                for label, row in (
                    (words.supporting, statements[0]),
                    (words.denying, denying[pair][0]),
                )
            ]
            yield finding._replace(documents=documents, quotations=quotations)
