"""Patterns that follow the schema, and whose matches stay few enough to compare."""

from typing import NamedTuple

from benchmarks.conformance import graph
from benchmarks.conformance.draft import Draft, Scope, Variable, fields, named, values

EDGES = list(graph.data().edges)
TERM_EDGES = ["SEED", "MENTION", "HYPOTHESIS"]
LABELS = ["Term"] * 12 + ["Synset", "Column", *graph.SIZES]
# Roughly how many edges a step finds at a node, allowing for the hub.
FAN_OUT = {"SEED": 3.0, "MENTION": 2.0}
USUAL_FAN_OUT, UNTYPED_FAN_OUT = 1.5, 7.0
LENGTHS = {"*1..2": 2, "*2": 2, "*..2": 2, "*0..1": 1, "*0..2": 2, "*1..3": 3, "*2..3": 3}


class Pattern(NamedTuple):
    text: str
    scope: Scope  # with the variables that it adds
    growth: float  # about how many matches it has for each row that reaches it


class Step(NamedTuple):
    types: str
    length: str
    direction: str  # out, in or both
    end: str  # the label at which it arrives
    growth: float


def pattern(
    draft: Draft, scope: Scope, room: float, *, steps: int, binds: bool = True, exact: bool = False
) -> Pattern:
    """A chain from a node in scope, if there is one, with about `room` matches at most.

    Without `binds` it names nothing new. With `exact` each variable is sure to have its label.
    """
    scope, growth = dict(scope), 1.0
    if bound := named(scope, "node"):
        start = draft.pick(bound)
        label, parts = scope[start].label, [f"({start})"]
    else:
        label = draft.pick(LABELS)
        labelled = exact or draft.chance(0.9)
        text, growth = _node(draft, scope, label, name=True, labelled=labelled, filtered=0.18)
        growth *= graph.SIZES[label]
        parts = [text]
    for number in range(steps):
        options = (_step(draft, label, exact) for _ in range(8))
        step = next((each for each in options if growth * each.growth <= room), None)
        if step is None and (number or not bound):
            break
        step = step or _step(draft, label, exact=True)
        label, growth = step.end, growth * step.growth
        parts.append(_edge(draft, scope, step, name=binds and draft.chance(0.55)))
        earlier = [name for name in named(scope, "node") if scope[name].label == label]
        if earlier and number == steps - 1 and draft.chance(0.25 if number else 0.06):
            parts.append(f"({draft.pick(earlier)})")
            continue
        name, labelled = binds and draft.chance(0.85), exact or draft.chance(0.55)
        parts.append(_node(draft, scope, label, name=name, labelled=labelled, filtered=0.025)[0])
    return Pattern("".join(parts), scope, growth)


def triangle(draft: Draft) -> Pattern:
    """Three terms, each joined to the others, written as one chain or in pieces."""
    a, b, c = (draft.name(stem) for stem in "abc")
    scope = dict.fromkeys((a, b, c), Variable("node", "Term"))
    edges = []
    for _ in range(3):
        types = draft.pick(["SEED", "SEED", "SEED", "MENTION", "SEED|MENTION"])
        step = Step(types, "", draft.pick(["out", "out", "in", "both"]), "Term", 1)
        edges.append(_edge(draft, scope, step, name=draft.chance(0.5)))
    chain = f"({a}:Term){edges[0]}({b}:Term){edges[1]}({c}:Term)"
    closing = draft.pick(["{edge}({a})", ", ({a}){edge}({c})", " MATCH ({a}){edge}({c})"])
    return Pattern(chain + closing.format(a=a, c=c, edge=edges[2]), scope, 150)


def shortest(draft: Draft) -> Pattern:
    """Of one shortest path only the length goes on, as an engine may choose any of them."""
    a, b, path, length = (draft.name(stem) for stem in ("a", "b", "p", "steps"))
    first, second = (draft.constant(name) for name in draft.random.sample(graph.TERMS[:25], 2))
    types = draft.pick([":SEED", ":SEED", ":SEED|MENTION", ":MENTION", ""])
    edge = f"-[{types}{draft.pick(['*', '*', '*..3', '*1..5'])}]-{draft.pick(['>', ''])}"
    start, end = f"({a}:Term {{name: {first}}})", f"({b}:Term {{name: {second}}})"
    function = draft.pick(["shortestPath", "allShortestPaths"])
    if draft.chance(0.5):
        text = f"{path} = {function}({start}{edge}{end})"
    else:
        ends = f"{start}, {end}" if draft.chance(0.5) else f"{start}, ({b}:Term) WHERE {a} <> {b}"
        match = draft.pick(["MATCH", "MATCH", "OPTIONAL MATCH"])
        text = f"{ends} {match} {path} = {function}(({a}){edge}({b}))"
    scope = dict.fromkeys((a, b), Variable("node", "Term"))
    if function == "allShortestPaths":
        return Pattern(text, scope | {path: Variable("path")}, 150)
    text += f" WITH {a}, {b}, length({path}) AS {length}"
    return Pattern(text, scope | {length: Variable("int")}, 50)


def _step(draft: Draft, label: str, exact: bool) -> Step:
    options = [(kind, "out", end) for start, kind, end in EDGES if start == label]
    options += [(kind, "in", start) for start, kind, end in EDGES if end == label]
    options += [option for option in options if option[0] == "SEED"] * 2
    types, direction, end = draft.pick(options)
    growth, length = FAN_OUT.get(types, USUAL_FAN_OUT), ""
    if not exact and draft.chance(0.12):
        types, growth = "", UNTYPED_FAN_OUT if label == "Term" else 2.5
    elif not exact and types in TERM_EDGES and draft.chance(0.15):
        types, growth = "|".join(draft.random.sample(TERM_EDGES, 2)), 5
    if draft.chance(0.22):
        direction, growth = "both", growth * 2
    if not exact and types == "HYPERNYM" and direction != "both" and draft.chance(0.5):
        length, growth = draft.pick(["*", "*0..", "*2.."]), 4
    elif not exact and end == label and draft.chance(0.18):
        length = draft.pick(list(LENGTHS))
        growth = sum(growth**power for power in range(1, LENGTHS[length] + 1))
    return Step(types, length, direction, end, growth)


def _edge(draft: Draft, scope: Scope, step: Step, *, name: bool) -> str:
    label = step.types.split("|")[0] or "SEED"
    inside = draft.name("r") if name else ""
    if name:
        scope[inside] = Variable("edges" if step.length else "edge", label)
    inside += (f":{step.types}" if step.types else "") + step.length
    if step.types and fields(label) and draft.chance(0.08):
        inside += f" {_filter(draft, label, draft.pick(list(fields(label))))}"
    line = f"-[{inside}]-" if inside else "--"
    return {"out": f"{line}>", "in": f"<{line}", "both": line}[step.direction]


def _node(
    draft: Draft, scope: Scope, label: str, *, name: bool, labelled: bool, filtered: float
) -> tuple[str, float]:
    """Its text, and roughly the share of the label's nodes that it matches."""
    inside, share = draft.name(label[0].lower()) if name else "", 1.0
    if name:
        scope[inside] = Variable("node", label)
    if labelled:
        inside += f":{label}"
    if draft.chance(filtered):
        field = "name" if label == "Term" else draft.pick(list(fields(label)))
        inside, share = f"{inside} {_filter(draft, label, field)}".strip(), 0.25
    return f"({inside})", share


def _filter(draft: Draft, label: str, field: str) -> str:
    common = values(label, field)[: draft.pick([2, 12, 50])]
    return f"{{{field}: {draft.constant(draft.pick(common))}}}"
