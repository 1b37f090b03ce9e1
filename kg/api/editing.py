"""Taking an edited dictionary back in, listing its edits, and undoing them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from kg import records
from kg.api import results
from kg.base.names import fold
from kg.errors import InputError, NotFoundError
from kg.graph.catalog import Catalog, unknown
from kg.graph.database import Database
from kg.graph.steps import answer
from kg.loaders.dictionary import LANGUAGES, Row, mark, plain, read_dictionary
from kg.output.listing import Listing
from kg.schemas import store
from kg.schemas.dictionary import edits
from kg.schemas.dictionary.edits import Place, Places, Wording
from kg.schemas.steps import SENSES

ROUNDING = 0.006  # of a confidence that a spreadsheet saved with two decimals


def load(
    database: Database, path: str | Path, name: str, encoding: str | None, save: bool
) -> records.Edited:
    rows = read_dictionary(path, encoding=encoding)
    return answer(database, lambda catalog: _load(catalog, name, rows, save))


def listed(catalog: Catalog, name: str) -> Listing[records.Edit]:
    if not (wordings := edits.stored(catalog.session, name)):
        catalog.schema(name)
    rows = []
    for (table, column), own in edits.by_place(wordings, Places([])).items():
        english, japanese = (own[each].text if each in own else "" for each in LANGUAGES)
        verified = mark(tuple(each for each in LANGUAGES if each in own and own[each].is_verified))
        rows.append(records.Edit(table, column, english, japanese, verified))
    return Listing.of(records.Edit, rows)


def undo(catalog: Catalog, name: str, table: str, column: str, everything: bool) -> int:
    if everything == bool(table or column):
        raise InputError("Say which edits to undo: --table, --column or both, or else --all.")
    wordings = edits.stored(catalog.session, name)
    undone = {
        each[:2]
        for each in wordings
        if fold(table) in ("", fold(each.table)) and fold(column) in ("", fold(each.column))
    }
    if not undone:
        raise NotFoundError(f"{name} has no edit there; `kg edits {name}` lists them.")
    _save(catalog, name, [each for each in wordings if each[:2] not in undone])
    return len(undone)


def _load(catalog: Catalog, name: str, rows: Sequence[Row], save: bool) -> records.Edited:
    catalog.schema(name)
    known = edits.places_of(store.names(catalog.session, name))
    places = Places(known)
    if not any(places.find(row.table, row.column) for row in rows):
        raise _absent(name, rows[0], known)
    before = edits.by_place(edits.stored(catalog.session, name), places)
    decided: dict[tuple[Place, str], Wording | None] = {}
    behind = 0
    for row in _compared(catalog, name, rows, places):
        place = places.find(row.table, row.column)
        if place is None:
            if row.verified or (row.changed or set()) & {*LANGUAGES}:
                raise _absent(name, row, known)
            continue
        stored = before.get(place, {})
        behind += any(_is_behind(row, wording) for wording in stored.values())
        for language in row.texts:
            wording = _decided(row, place, language, stored.get(language))
            if wording == stored.get(language):
                continue
            if decided.setdefault((place, language), wording) != wording:
                raise InputError(f"{row.where}an earlier row edits this column too; keep one.")

    counts = Counter(_changes(before, decided))
    if save and decided:
        kept = {(place, w.language): w for place, own in before.items() for w in own.values()}
        _save(catalog, name, [wording for wording in (kept | decided).values() if wording])
    described = sum("description" in (row.changed or ()) for row in rows)
    return records.Edited(
        name, counts["edited"], counts["verified"], counts["undone"], behind, described
    )


def _compared(catalog: Catalog, name: str, rows: Sequence[Row], places: Places) -> Iterator[Row]:
    """A row with no stamp has changed where it differs from today's dictionary."""
    today: dict[Place | None, list[dict[str, str]]] = {}
    if any(row.changed is None for row in rows):
        SENSES.ensure(catalog, name)
        for entry in catalog.session.run("names/definitions", name=name).to_pylist():
            today.setdefault((entry["table"], entry["column"]), []).append(entry)
    for row in rows:
        if row.changed is None:
            entries = today.get(places.find(row.table, row.column), [])
            changed = frozenset(
                language
                for language, text in row.texts.items()
                if text and all(text != plain(entry[language]) for entry in entries)
            )
            if changed and entries and _is_older(row, float(entries[0]["confidence"])):
                raise InputError(
                    f"{row.where}the row is from an older export and has no stamp, so kg cannot "
                    "tell an edit from an old guess; keep only the rows that you edited, "
                    "and delete the column confidence."
                )
            row = row._replace(changed=changed)
        yield row


def _is_older(row: Row, confidence: float) -> bool:
    try:
        return abs(float(row.confidence.replace(",", ".")) - confidence) > ROUNDING
    except ValueError:
        return False


def _is_behind(row: Row, stored: Wording) -> bool:
    """Whether someone decided on another text after the row was exported."""
    text = row.texts.get(stored.language)
    return bool(text) and text != stored.text and stored.language not in (row.changed or ())


def _decided(row: Row, place: Place, language: str, stored: Wording | None) -> Wording | None:
    text = row.texts[language]
    if language in (row.changed or ()):
        is_verified = language in row.vouched
        if stored and stored.text == text and row.verified is None:
            is_verified = stored.is_verified
        return Wording(*place, language, text, True, is_verified) if text else None
    if row.verified is None or (stored and _is_behind(row, stored)):
        return stored
    is_typed = bool(stored and stored.is_typed)
    if language in row.verified:
        return Wording(*place, language, text, is_typed, True) if text else stored
    return stored._replace(is_verified=False) if stored and is_typed else None


def _changes(
    before: Mapping[Place, Mapping[str, Wording]],
    decided: Mapping[tuple[Place, str], Wording | None],
) -> list[str]:
    """Each kind of change, once for each name that has it."""
    found = set()
    for (place, language), new in decided.items():
        old = before.get(place, {}).get(language)
        if new and new.is_typed and not (old and old.is_typed and old.text == new.text):
            found.add((place, "edited"))
        elif not (new and new.is_verified):
            found.add((place, "undone"))
        if new and new.is_verified:
            found.add((place, "verified"))
    return [kind for _, kind in found]


def _save(catalog: Catalog, name: str, wordings: Sequence[Wording]) -> None:
    catalog.need_write()
    edits.replace(catalog.session, name, wordings)
    results.retire(catalog)


def _absent(name: str, row: Row, known: Sequence[Place]) -> InputError:
    wanted = ".".join(filter(None, (row.table, row.column)))
    names = (".".join(filter(None, each)) for each in known)
    error = unknown(f"name in {name} like", wanted, names, "check --schema, or delete the row.", 0)
    return InputError(f"{row.where}{error}")
