"""The first page: what is loaded, and what most needs a look. It computes nothing."""

from kg.documents.relations.steps import HYPOTHESES
from kg.documents.terms import pairs
from kg.graph.catalog import ARROW, WORDNET, Catalog, Source
from kg.schemas.steps import MATCHES, SENSES
from kg.view.hypothesis import lead_text
from kg.view.scene import Action, Box, Card, Entry, Line, Scene, counted

SHOWN = 6  # schemas, other sources, and relations
LEADS = 3  # hypotheses of a relation
_UNITS = {"schema": "column{s}", "text": "document{s}", "lexicon": "sense{s}"}


def scene(catalog: Catalog, top: int = SHOWN) -> Scene:
    sources = [source for source in catalog.sources.values() if source.name != WORDNET]
    if not sources:
        return Scene("The knowledge base is empty", "Run `kg demo` or `kg load`, then reload.")
    scene = Scene(
        "Overview", "What is loaded, each schema's least sure column, and the best hypotheses"
    )
    schemas = [source for source in sources if source.kind == "schema"]
    others = [source for source in sources if source.kind != "schema"]
    matched = MATCHES.subjects(catalog)
    relations = pairs.relations(catalog.session)
    inferred = HYPOTHESES.subjects(catalog)
    order = sorted(relations, key=lambda name: (name not in inferred, -relations[name]))
    scene.lists = {
        "Schemas": [Entry(s.name, _size(s), ["column", s.name]) for s in schemas],
        "Matches": [Entry(pair, "", ["match", *pair.split(ARROW)]) for pair in matched],
        "Relations": [
            Entry(name, counted(relations[name], "stated pair{s}"), ["hypothesis", name])
            for name in order
        ],
    }
    for schema in schemas[:top]:
        _add_schema(catalog, scene, schema, schemas)
    for entry in scene.lists["Matches"]:
        ends = [f"Source:{name}" for name in entry.go[1:]]
        if all(end in scene.boxes for end in ends):
            box = scene.add(Box(f"match {entry.text}", "Matches", entry.text, "", -1, go=entry.go))
            for end in ends:
                scene.join(Line(box.id, end, "leads to"))
    for source in others[:top]:
        _add_source(scene, source)
    for entry in scene.lists["Relations"][:top]:
        _add_relation(catalog, scene, entry, others[:top])
    scene.leave_out(len(schemas[top:]) + len(others[top:]), "more source{s}")
    scene.leave_out(len(relations) - top, "more relation{s}")
    return scene


def _size(source: Source) -> str:
    return counted(source.size, _UNITS.get(source.kind, f"row{{s}} of {source.kind}"))


def _add_source(scene: Scene, source: Source) -> Box:
    facts = {"kind": source.kind, "size": source.size}
    box = Box(f"Source:{source.name}", "Source", source.name, _size(source), facts=facts)
    box.key = source.name
    return scene.add(box)


def _add_schema(catalog: Catalog, scene: Scene, schema: Source, schemas: list[Source]) -> None:
    box, name = _add_source(scene, schema), schema.name
    box.go = ["column", name]
    offers = [Action(s.name, go=["match", name, s.name]) for s in schemas if s is not schema]
    box.cards = [Card("Match it with", actions=offers)] if offers else []
    if not SENSES.current(catalog, name):
        return
    for row in catalog.session.fetch("view/doubtful", name=name):
        column = scene.add(Box.of(row["c"], 1, note=row["english"], weight=row["confidence"]))
        column.facts["confidence"] = row["confidence"]
        scene.join(Line(box.id, column.id, "leads to"))


def _add_relation(catalog: Catalog, scene: Scene, entry: Entry, sources: list[Source]) -> None:
    name = entry.text
    box = scene.add(Box(f"relation {name}", "Relation", name, entry.note, 1, go=entry.go))
    for source in sources:
        if source.kind in ("text", "mentions", "triples") or source.relation == name:
            scene.join(Line(f"Source:{source.name}", box.id, "leads to"))
    if not HYPOTHESES.current(catalog, name):
        return
    for row in catalog.session.run("view/best", relation=name, first=1, last=LEADS).to_pylist():
        text, place = lead_text(row), [*entry.go, row["x"], row["y"]]
        lead = Box(f"{name} {row['rank']}", "Hypothesis", text, layer=2, go=place, facts=row)
        scene.join(Line(box.id, scene.add(lead).id, "leads to"))
