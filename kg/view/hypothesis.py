"""A hypothesis: its rules, its bridging terms, and the sentences on each side of them."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from kg.documents.parsing.analysis import ARROWS
from kg.documents.relations import explanations
from kg.documents.relations.explanations import Traced
from kg.documents.terms import acceptances, pairs
from kg.graph.catalog import Catalog, Result
from kg.records import Acceptance, Rejection
from kg.view.scene import Action, Box, Card, Entry, Line, Quote, Scene, around, counted

PATHS = 8
_IMPLICIT = {
    "S": "some sentence has both terms",
    "NS": "no sentence has both terms",
    "N4S": "the terms never come within four sentences",
}


def scene(catalog: Catalog, rules: Result, terms: list[str], top: int = PATHS) -> Scene:
    """With no terms, the best hypothesis."""
    session, relation = catalog.session, rules.subject
    if not terms:
        best = pairs.tuples(session.run("view/best", relation=relation, first=1, last=1))
        if not best:
            return Scene(relation, "The rules generate no pair that is not stated already.")
    x, y = [pairs.term(catalog, term) for term in terms] or best[0]
    pair, accepted = Acceptance(relation, x, y), set(acceptances.stored(catalog).values())
    found = session.run("hypotheses/find", **pair._asdict()).to_pylist()
    facts = found[0] if found else {}

    scene = Scene(lead_text({"x": x, "y": y} | facts))
    start, end = scene.add(_term(x, 0)), scene.add(_term(y, 2))
    claim = scene.add(Box("claim", "Hypothesis", f"{relation}?", layer=1, facts=facts))
    scene.focus = claim.id
    scene.join(Line(start.id, claim.id, "HYPOTHESIS"))
    scene.join(Line(claim.id, end.id, "HYPOTHESIS"))
    entries = _nearby(catalog, pair, facts.get("rank", 1), accepted)
    scene.lists = {f"Hypotheses of {relation}": entries}

    if Rejection("pair", *pair) in catalog.rejections:
        claim.state, scene.subtitle = "rejected", f"Rejected as {relation}"
        claim.cards = [_verdict(pair, claim.state, entries)]
        return scene
    standing, traces, total = explanations.explain(catalog, rules, x, y, top)
    claim.state = "accepted" if pair in accepted else ""
    claim.text = relation if standing else claim.text
    claim.note = standing or (
        f"score {facts['score']:.3g}, rank {facts['rank']:,}" if facts else ""
    )
    scene.subtitle = f"{(standing or 'a hypothesis').capitalize()} of {relation}"
    if facts:
        scene.subtitle += f", by {counted(total, 'path{s}')}; {_IMPLICIT[facts['implicit']]}"
    claim.cards = [_verdict(pair, claim.state, entries)]
    for trace in traces:
        claim.cards.append(card := _card(trace, relation))
        if trace.evidence.type:
            _add_path(scene, trace, card, start, end, relation)
    scene.leave_out(total - len(traces), "weaker path{s}")
    return scene


def lead_text(lead: Mapping[str, Any]) -> str:
    """As "salt ↑ → stroke". The paper's methods give no changes."""
    x, y = (f"{lead[side]} {ARROWS.get(lead.get(f'{side}_change', ''), '')}" for side in "xy")
    return f"{x.rstrip()} → {y.rstrip()}"


def _term(name: str, layer: int) -> Box:
    return Box(f"Term:{name}", "Term", name, layer=layer, key=name, go=["node", "Term", name])


def _verdict(pair: Acceptance, state: str, entries: list[Entry]) -> Card:
    """After a decision the page goes on to the next hypothesis."""
    then = next((later.go for entry, later in pairwise(entries) if entry.current), None)
    card = Card(f"{pair.x} → {pair.y}", state=state)
    for word in ("accept", "reject"):
        undo = [f"undo {word}", *pair]
        if state == f"{word}ed":
            card.actions.append(Action("Undo", "u", undo))
        else:
            here = ["hypothesis", *pair]
            card.actions.append(Action(word.title(), word[0], [word, *pair], then or here, undo))
    return card


def _card(trace: Traced, relation: str) -> Card:
    path = trace.evidence
    mention = _quote(path.mention, path.mention_sentence, trace.mention_spans, path.mention_source)
    if not path.type:
        how = f"In the pattern “{path.pattern}”" if path.pattern else "In its context"
        return Card(path.seed.title(), how, path.score, "", [mention])
    seed = _quote(
        f"{path.seed} ({relation})", path.seed_sentence, trace.seed_spans, path.seed_source
    )
    quotes = [mention, seed] if path.type == 1 else [seed, mention]
    rule = f"By the type {path.type} rule “{path.pattern}”"
    for sense in path.senses:
        rule += f". Sense {sense}"
    return Card(f"Through {path.bridge}", rule, path.score, "", quotes)


def _quote(claim: str, sentence: str, spans: list[int], source: str) -> Quote:
    cuts = [0, *sorted(spans), len(sentence)]
    return Quote(claim, [sentence[start:stop] for start, stop in pairwise(cuts)], source)


def _add_path(scene: Scene, trace: Traced, card: Card, start: Box, end: Box, relation: str) -> None:
    path = trace.evidence
    bridge = scene.add(_term(path.bridge, 1))
    bridge.cards.append(card)
    legs = [(start.id, bridge.id), (bridge.id, end.id)]
    by_rule, by_seed = legs if path.type == 1 else reversed(legs)
    rule = {"pattern": path.pattern, "type": path.type, "x_slot": path.x_slot, "score": path.score}
    scene.join(Line(*by_rule, "rule", path.pattern, min(max(path.score, 0), 1), rule, [card]))
    scene.join(Line(*by_seed, "SEED", relation, None, {"relation": relation}, [card]))


def _nearby(
    catalog: Catalog, pair: Acceptance, rank: int, accepted: set[Acceptance]
) -> list[Entry]:
    relation = pair.relation
    ranks = around(rank - 1, catalog.results["hypotheses", relation].summary["size"])
    rows = catalog.session.run(
        "view/best", relation=relation, first=ranks.start + 1, last=ranks.stop
    )
    entries = []
    for row in rows.to_pylist():
        each = Acceptance(relation, row["x"], row["y"])
        state = "accepted" if each in accepted else ""
        note = f"{row['rank']:,} · {row['score']:.3g}"
        entries.append(Entry(lead_text(row), note, ["hypothesis", *each], state, each == pair))
    return entries
