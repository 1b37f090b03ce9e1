"""A pair that a user accepted, with the evidence that the documents hold today."""

from contextlib import suppress

from kg.brief import findings
from kg.brief.report import Finding
from kg.brief.wording import Wording
from kg.documents.questions.answers import Questions
from kg.documents.relations import explanations
from kg.documents.relations.steps import RULES
from kg.errors import NotFoundError
from kg.graph.catalog import Catalog
from kg.records import Acceptance


def finding(catalog: Catalog, questions: Questions, pair: Acceptance, words: Wording) -> Finding:
    """By a chain of causes if there is one, and else by the rule that `kg explain` gives."""
    with suppress(NotFoundError):  # its documents may have been dropped since
        for answer in questions.chains(pair.x, pair.y):
            if findings.pair_of(answer) == pair:
                return findings.of_answer(answer, words)
        return _by_rule(catalog, pair, words)
    return findings.of_pair(pair, words.unsupported)


def _by_rule(catalog: Catalog, pair: Acceptance, words: Wording) -> Finding:
    rules = RULES.ensure(catalog, pair.relation)
    standing, traces, _ = explanations.explain(catalog, rules, pair.x, pair.y, top=1)
    if standing == "a denied pair":
        return findings.of_pair(pair, words.unsupported)
    basis = words.known if standing else ""
    if not traces:
        return findings.of_pair(pair, basis)
    [trace] = traces
    titles = findings.titles(catalog.session)
    quotations = [findings.of_row("", row, titles) for row in trace.quoted]
    basis = basis or words.inferred_by_rule.format(words.quoted.format(trace.evidence.bridge))
    return findings.of_pair(pair, basis)._replace(
        inferred=not standing,
        documents=len({quotation.document for quotation in quotations}),
        quotations=quotations,
    )
