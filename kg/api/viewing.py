"""The scenes of the graph view. The results that one shows are made first, if they are missing."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from kg.api import results
from kg.api.querying import Queries
from kg.documents.relations.steps import HYPOTHESES, RULES
from kg.documents.terms import pairs
from kg.errors import InputError, check_text
from kg.graph.catalog import Catalog
from kg.graph.database import Database
from kg.graph.steps import answer
from kg.options import check_positive
from kg.output import export
from kg.schemas.steps import MATCHES, SENSES
from kg.view import (
    answers,
    arrange,
    column,
    files,
    hypothesis,
    matches,
    neighbours,
    overview,
    places,
    search,
)
from kg.view.scene import Scene


class Scenes:
    def __init__(self, database: Database, queries: Queries) -> None:
        self._database, self._queries = database, queries

    def scene(
        self,
        place: Sequence[str],
        opened: Sequence[str] = (),
        parameters: Mapping[str, Any] | None = None,
        top: int | None = None,
    ) -> Scene:
        check_positive("top", top)
        kind, names = places.checked(place)
        if kind == "query":
            limit = top or answers.ROWS
            rows = self._queries.run(names[0], parameters or {}, False, limit, answers.SECONDS)
            scene = answers.scene(names[0], rows)
        else:
            scene = answer(self._database, partial(_stored, kind, names, top))
        if scene.focus and kind in ("term", "node"):
            scene.boxes[scene.focus].always_open = True
            opened = [scene.focus, *opened]
        if opened:
            first = top if top and kind in ("term", "node") else neighbours.FIRST
            with self._database.reading() as session:
                neighbours.expand(session, scene, opened, first)
        arrange.arrange(scene)
        return scene

    def search(self, text: str) -> search.Found:
        def find(catalog: Catalog) -> search.Found:
            results.make(catalog, "dictionary", {})  # a column is found by its meaning too
            return search.search(catalog.session, text)

        check_text(text)
        return answer(self._database, find)

    def save(
        self,
        output: Path,
        place: Sequence[str],
        parameters: Mapping[str, Any] | None,
        top: int | None,
    ) -> None:
        if output.suffix[1:].lower() not in files.TYPES:
            raise InputError(f"{output}: end the name in .{', .'.join(files.TYPES)}.")
        form = export.form_for(output, None, list(files.TYPES))
        export.save(files.content(self.scene(place, (), parameters, top), form), output)


def _stored(kind: str, names: list[str], top: int | None, catalog: Catalog) -> Scene:
    limit: dict[str, Any] = {"top": top} if top else {}
    if kind == "overview":
        return overview.scene(catalog, **limit)
    if kind == "column":
        SENSES.ensure(catalog, names[0])
        return column.scene(catalog, *names, **limit)
    if kind == "match":
        MATCHES.ensure_pair(catalog, names[0], names[1])
        return matches.scene(catalog, *names, **limit)
    if kind == "hypothesis":
        HYPOTHESES.ensure(catalog, names[0])
        return hypothesis.scene(catalog, RULES.ensure(catalog, names[0]), names[1:], **limit)
    if kind == "term":
        names = ["Term", pairs.term(catalog, names[0])]
        results.make(catalog, "infer", {})
    return neighbours.scene(catalog.session, *names)
