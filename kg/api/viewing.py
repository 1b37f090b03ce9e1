"""The graph view, served or saved."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kg import export
from kg.api.checking import Checking
from kg.api.querying import Querying
from kg.api.review import Reviewing
from kg.api.schemas import Schemas
from kg.errors import InputError, check_text
from kg.graph.catalog import Catalog
from kg.options import check_positive
from kg.relations import pairs

if TYPE_CHECKING:
    from kg.view.scene import Scene
    from kg.view.search import Found
    from kg.view.server import Server


class Viewing(Schemas, Reviewing, Checking, Querying):
    def view(
        self,
        *place: str,
        parameters: Mapping[str, Any] | None = None,
        top: int | None = None,
        port: int = 0,
    ) -> "Server":
        """A server for the page at its `url`, which runs within a `with` block."""
        from kg.view import page, routes, server

        state: dict[str, Any] = {"place": place, "parameters": dict(parameters or {}), "top": top}
        self._scene(**state)  # so that the earlier steps are done, or a mistake is named, here
        start = {"state": state, "cookbook": [recipe._asdict() for recipe in self.cookbook()]}
        return server.Server(port, page.html("kg", start), routes.routes(self))

    def save_view(
        self,
        output: str | Path,
        *place: str,
        parameters: Mapping[str, Any] | None = None,
        top: int | None = None,
    ) -> None:
        """Write a view as one HTML file, SVG, PNG or GraphML, by the file's suffix."""
        from kg.view import files

        output = Path(output)
        if output.suffix[1:].lower() not in files.TYPES:
            raise InputError(f"{output}: end the name in .{', .'.join(files.TYPES)}.")
        self.check_output(output)
        form = export.form_for(output, None, list(files.TYPES))
        export.save(files.content(self._scene(place, (), parameters, top), form), output)

    def _scene(
        self,
        place: Sequence[str],
        opened: Sequence[str] = (),
        parameters: Mapping[str, Any] | None = None,
        top: int | None = None,
    ) -> "Scene":
        from kg.view import arrange, neighbours, places

        check_positive("top", top)
        kind, arguments = places.checked(place)
        scene = self._unexpanded(kind, arguments, parameters, {"top": top} if top else {})
        if scene.focus and kind in ("term", "node"):
            scene.boxes[scene.focus].always_open = True
            opened = [scene.focus, *opened]
        if opened:
            first = top if top and kind in ("term", "node") else neighbours.FIRST
            with self._database.reading() as session:
                neighbours.expand(session, scene, opened, first)
        arrange.arrange(scene)
        return scene

    def _unexpanded(
        self, kind: str, given: list[str], parameters: Mapping[str, Any] | None, top: dict[str, Any]
    ) -> "Scene":
        from kg.view import answers, column, hypothesis, matches, neighbours, overview

        name, *rest = given or [""]
        if kind == "query":
            limit = top.get("top", answers.ROWS)
            rows = self.query(name, parameters, top=limit, timeout=answers.SECONDS)
            return answers.scene(name, rows)
        if kind == "column":
            return self._with_senses(name, None, lambda c, _: column.scene(c, *given, **top))
        if kind == "match":
            return self._with_matches(name, rest[0], 1, lambda c: matches.scene(c, *given, **top))
        if kind == "hypothesis":
            with self._database.reading() as session:
                catalog = Catalog(session)
            options = catalog.last_options("rules", name)
            if not catalog.current("hypotheses", name, options):
                self.infer(name, top=1, **options)
            return self._with_rules(name, None, lambda c, r: hypothesis.scene(c, r, rest, **top))
        with self._database.reading() as session:
            if kind == "overview":
                return overview.scene(Catalog(session), **top)
            if kind == "term":
                given = ["Term", pairs.term(Catalog(session), name)]
            return neighbours.scene(session, *given)

    def _search(self, text: str) -> "Found":
        from kg.view.search import search

        check_text(text)
        with self._database.reading() as session:
            return search(session, text)
