"""The chains that answer questions, as rows of `explain`."""

from collections.abc import Iterator
from itertools import pairwise

from kg.documents.parsing.analysis import ARROWS, CAUSATION, DOWN
from kg.documents.questions.answers import Questions
from kg.documents.questions.links import RELATIONS
from kg.documents.questions.readings import KIND_OF
from kg.graph.catalog import Catalog
from kg.output.answers import source
from kg.records import Chain, Evidence, Step


def chains(catalog: Catalog, relation: str, x: str, y: str) -> list[Chain]:
    """Those of the relation's sign, and those that end as it says: y comes about, or goes down."""
    if relation not in RELATIONS.values() or catalog.rejects(relation, x, y):
        return []
    return [
        answer.chains[0]
        for answer in Questions(catalog).chains(x, y)
        if relation == RELATIONS[answer.chains[0].sign]
        or (relation == CAUSATION) == (answer.y_change != DOWN)
    ]


def added(shown: list[Evidence], found: list[Chain]) -> list[Evidence]:
    """The rows of the rules, and then those of the chains that they leave out."""
    covered = {(row.bridge,) if row.bridge else () for row in shown}
    new = (chain for chain in found if tuple(step.y for step in chain.steps[:-1]) not in covered)
    return shown + [row for chain in new for row in _rows(chain)]


def _rows(chain: Chain) -> Iterator[Evidence]:
    """One for each bridging term, with the step before it as mention and the step after as seed."""
    first = chain.steps[0]
    if KIND_OF in chain.path.partition(" → ")[0]:  # the names tell that step, and no sentence
        named = chain.path.partition(" → ")[0]
        quoted = ("", "", first.quotation, source(first))
        yield Evidence(chain.path, None, 1, chain.score, first.x, named, _said(first), *quoted)
    elif len(chain.steps) == 1:
        quoted = (first.quotation, source(first), "", "")
        yield Evidence("", None, 1, chain.score, "", _said(first), first.polarity, *quoted)
    for before, after in pairwise(chain.steps):
        said = (_said(before), _said(after))
        quoted = (before.quotation, source(before), after.quotation, source(after))
        yield Evidence(chain.path, None, 1, chain.score, before.y, *said, *quoted)


def _said(step: Step) -> str:
    parts = (step.x, ARROWS.get(step.x_change), "→", step.y, ARROWS.get(step.y_change))
    return " ".join(filter(None, parts))
