"""A sentence for each table and column, and the sentences that people write in their place."""

from pathlib import Path

from kg import records
from kg.describe import edits, facts, sentences, sheet
from kg.describe.wording import Wording
from kg.graph.catalog import Catalog
from kg.graph.database import Database
from kg.graph.steps import answer
from kg.loaders.dictionary import LANGUAGES
from kg.loaders.files import line_error
from kg.options import check_choice
from kg.output.listing import Listing
from kg.schemas import tables


def describe(catalog: Catalog, name: str, language: str) -> Listing[records.Description]:
    check_choice("language", language, LANGUAGES)
    say, rows = Wording(language), []
    for own in facts.gather(catalog, name):
        table = own.table
        said = [("", sentences.of_table(own, say))]
        said += [(c.column.name, sentences.of_column(table, c, say)) for c in own.columns]
        for column, (text, basis) in said:
            stamp = sheet.stamp(table.name, column, language, text)
            rows.append(records.Description(table.name, column, text, basis, stamp))
    return Listing.of(records.Description, rows)


def load(database: Database, path: str | Path, name: str, encoding: str | None, save: bool) -> int:
    changes = sheet.read_changes(path, encoding)

    def apply(catalog: Catalog) -> int:
        catalog.schema(name)
        schema = tables.read(catalog.session, name)
        places, stored = edits.places_of(schema), edits.read(catalog.session, name, schema)
        decided: dict[tuple[tuple[str, str], str], str] = {}
        for line, table, column, language, text in changes:
            if not (place := places.find(table, column)):
                wanted = ".".join(filter(None, (table, column))) or "table without a name"
                problem = f"{name} has no {wanted}; check --schema, or delete the row."
                raise line_error(path, line, problem)
            if decided.setdefault((place, language), text) != text:
                raise line_error(path, line, "an earlier row edits this sentence too; keep one.")
        count = 0
        for (place, language), text in decided.items():
            own = stored.setdefault(place, {})
            count += own.pop(language, "") != text
            if text:
                own[language] = text
        if count and save:
            catalog.need_write()
            edits.replace(catalog.session, name, stored)
        return count

    return answer(database, apply)
