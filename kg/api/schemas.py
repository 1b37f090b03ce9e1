"""The names of a schema: their senses, their dictionary, and corrections to both."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any, TypeVar

import pyarrow as pa
import pyarrow.compute as pc

from kg import records, sources
from kg.api.base import Base
from kg.errors import NotFoundError, check_text
from kg.graph.catalog import WORDNET, Catalog, Result
from kg.listing import Listing
from kg.options import LANGUAGES, SenseOptions, check_choice

T = TypeVar("T")


class Schemas(Base):
    def columns(self, name: str) -> Listing[records.Column]:
        """The columns of a schema, as loaded."""
        with self._database.reading() as session:
            Catalog(session).schema(name)
            return Listing(records.Column, session.run("names/columns", name=name))

    def disambiguate(self, name: str, **options: Any) -> records.Disambiguation:
        """Write sense probabilities onto a schema's tokens. See `SenseOptions` for the options."""
        result = self._with_senses(name, SenseOptions(**options), lambda _, result: result)
        fields = ("tokens", "size", "iterations", "converged", "likelihood")
        return records.Disambiguation(
            result.options["method"], *(result.summary[f] for f in fields)
        )

    def senses(self, name: str) -> Listing[records.TokenSense]:
        """The best sense of each token, by the method that the schema was last given."""
        return Listing(records.TokenSense, self._in_order(name, "names/senses"))

    def dictionary(self, name: str) -> Listing[records.Definition]:
        """Each column in English and Japanese, with the F1 to expect of it."""
        rows = self._in_order(name, "names/definitions")
        return Listing(records.Definition, rows.filter(pc.greater(rows["column_position"], 0)))

    def comments(self, name: str, language: str = "english") -> list[str]:
        """COMMENT ON statements for the tables and columns that have no comment yet."""
        from kg.dictionary.comments import statements

        check_choice("language", language, LANGUAGES)
        return list(statements(self._in_order(name, "names/definitions").to_pylist(), language))

    def doubts(self, name: str) -> Listing[records.Doubt]:
        """Unknown and doubtful tokens, by how many columns they affect."""
        from kg.dictionary import doubts

        return self._with_senses(
            name, None, lambda catalog, _: doubts.listed(catalog.session, name)
        )

    def lookup(self, word: str) -> Listing[records.Synset]:
        """The synsets of an English or Japanese word, from which to choose a pin."""
        from kg.senses import wordnets

        check_text(word)

        def stored(catalog: Catalog) -> Listing[records.Synset] | None:
            return wordnets.lookup(catalog, word) if WORDNET in catalog.sources else None

        synsets = self._cached(stored, lambda catalog: wordnets.lookup(catalog, word))
        if not synsets:
            raise NotFoundError(f"No lexicon has the word {word!r}; try its dictionary form.")
        return synsets

    def pin(
        self,
        name: str,
        token: str,
        *,
        english: str = "",
        japanese: str = "",
        synset: str = "",
        table: str = "",
        column: str = "",
    ) -> records.Pin:
        """Fix what a token means in a schema, or in only one of its tables or columns."""
        from kg.dictionary import decisions

        wanted = records.Pin(
            token, english.strip(), japanese.strip(), synset.lower(), table, column
        )
        check_text(*wanted)
        with self._database.writing() as session:
            catalog = Catalog(session)
            pin = decisions.pin(catalog, name, wanted)
            sources.retire(catalog)
        return pin

    def unpin(self, name: str, token: str, *, table: str = "", column: str = "") -> None:
        """Remove the pin of a token at exactly this place."""
        from kg.dictionary import decisions

        with self._database.writing() as session:
            decisions.unpin(Catalog(session), name, token, table, column)
            sources.retire(Catalog(session))

    def pins(self, name: str) -> Listing[records.Pin]:
        """A schema's pins. They stay when the schema is reloaded or dropped."""
        from kg.dictionary import decisions

        with self._database.reading() as session:
            catalog = Catalog(session)
            if name not in catalog.pins:
                catalog.schema(name)
            return Listing.of(records.Pin, decisions.pins(catalog, name))

    def _in_order(self, name: str, query: str) -> pa.Table:
        rows = self._with_senses(
            name, None, lambda catalog, _: catalog.session.run(query, name=name)
        )
        order = [field for field in rows.column_names if field.endswith("position")]
        return rows.sort_by([(field, "ascending") for field in order])

    def _with_senses(
        self, name: str, options: SenseOptions | None, read: Callable[[Catalog, Result], T]
    ) -> T:
        def chosen(catalog: Catalog) -> SenseOptions:
            catalog.schema(name)
            return options or SenseOptions(**catalog.last_options("senses", name))

        def stored(catalog: Catalog) -> T | None:
            result = catalog.current("senses", name, asdict(chosen(catalog)))
            return read(catalog, result) if result else None

        def compute(catalog: Catalog) -> T:
            from kg.senses.disambiguate import disambiguate

            return read(catalog, disambiguate(catalog, name, chosen(catalog)))

        return self._cached(stored, compute)
