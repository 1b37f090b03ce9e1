"""An answer as a finding: its claim, what it rests on, and its quotations."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from kg.base.tables import tuples_of
from kg.brief.report import Finding, Quotation
from kg.brief.wording import Wording, counting
from kg.documents.parsing.analysis import ARROWS, CAUSATION, DENIED, DOWN, HEDGED, PREVENTION
from kg.graph.session import Session
from kg.records import Acceptance, Answer, Step


def named(term: str, change: str) -> str:
    """Such as "price ↑". No line breaks between the two."""
    return f"{term}\N{NO-BREAK SPACE}{ARROWS[change]}" if change else term


def claim(link: Answer | Step) -> str:
    return f"{named(link.x, link.x_change)} → {named(link.y, link.y_change)}"


def of_answer(answer: Answer, words: Wording, *, both_sides: bool = False) -> Finding:
    """With the best chain. Of a dispute, `both_sides` adds the best one against it."""
    best = answer.chains[0]
    inferred = answer.basis == "inferred"
    if inferred:
        basis = [counting(words.inferred, answer.sources, path=best.path)]
    elif best.steps[0].quotation:
        basis = [counting(words.stated, answer.sources)]
    else:
        basis = [words.known]
    if not inferred and all(step.polarity == HEDGED for step in best.steps):
        basis.append(words.hedged)
    if both_sides:
        quotations = _quoted(best.steps, words.supporting, words)
        differing = [step for step in answer.against[0].steps if step not in best.steps]
        quotations += _quoted(differing, words.opposing, words)
    else:
        quotations = _quoted(best.steps, "{}", words)
        if len(quotations) == 1 and quotations[0].claim == claim(answer):
            quotations = [quotations[0]._replace(claim="")]
        if answer.disputed:
            basis.append(words.disputed)
    return Finding(
        pair=pair_of(answer),
        cause=named(answer.x, answer.x_change),
        effect=named(answer.y, answer.y_change),
        claim=claim(answer),
        basis=words.space.join(basis),
        inferred=inferred,
        documents=answer.sources,
        quotations=quotations,
    )


def pair_of(answer: Answer) -> Acceptance:
    return Acceptance(CAUSATION if answer.chains[0].sign > 0 else PREVENTION, answer.x, answer.y)


def of_pair(pair: Acceptance, basis: str) -> Finding:
    """With no quotations yet. Only causes and preventions can be told by an arrow."""
    effect = named(pair.y, DOWN if pair.relation == PREVENTION else "")
    said = f"{pair.x} → {effect}"
    if pair.relation not in (CAUSATION, PREVENTION):
        said = f"{pair.relation}: {pair.x} — {pair.y}"
    return Finding(pair, pair.x, effect, said, basis, False, 0, [])


def of_row(label: str, row: dict[str, Any], titles: dict[str, str]) -> Quotation:
    """From a query's row for a sentence."""
    name = row["document"]
    return Quotation(label, row["text"], titles.get(name, ""), name, row["page"], row["position"])


def titles(session: Session) -> dict[str, str]:
    """By the documents' names, less any name that two sources have under different titles."""
    found: dict[str, str] = {}
    for name, title in tuples_of(session.run("brief/titles")):
        found[name] = title if title and found.get(name, title) == title else ""
    return found


def _quoted(steps: Sequence[Step], label: str, words: Wording) -> list[Quotation]:
    """A sentence that gives two steps is quoted once."""
    claims = defaultdict(list)
    for step in steps:
        place = (step.quotation, step.title, step.document, step.page, step.position)
        phrase = words.denying if step.polarity == DENIED else label
        claims[place].append(phrase.format(claim(step)))
    return [Quotation(words.comma.join(some), *place) for place, some in claims.items()]
