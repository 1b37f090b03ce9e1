"""Glossaries and pins in the graph. They name tokens and places, so they outlive reloads."""

from collections.abc import Sequence

from kg.decoding.given import Given
from kg.errors import InputError, NotFoundError
from kg.graph.catalog import Catalog, Source, digest, unknown
from kg.graph.session import Session
from kg.loaders.glossary import Entry
from kg.names import key
from kg.records import Pin
from kg.senses import lexicon, schemas
from kg.tables import rows_of


def given(catalog: Catalog, name: str) -> list[Given]:
    """What the user has said of a schema's tokens. Pins come last, and so override glossaries."""
    glossary = [Given(**row) for row in catalog.session.run("decisions/glossary").to_pylist()]
    return glossary + [Given(*pin) for pin in catalog.pins.get(name, [])]


def store_glossary(catalog: Catalog, source: Source, entries: Sequence[Entry]) -> None:
    session, name = catalog.session, source.name
    [last] = session.run("decisions/last_position")["position"].to_pylist()
    completed = _completed(catalog, entries)
    session.add_nodes(
        "GlossaryEntry",
        rows_of(
            kg_key=[f"{entry.token}@{name}" for entry in completed],
            **{field: [getattr(e, field) for e in completed] for field in Entry._fields[:4]},
            position=range(last + 1, last + 1 + len(completed)),
            origin=name,
        ),
    )


def pin(catalog: Catalog, name: str, wanted: Pin) -> Pin:
    catalog.schema(name)
    if not (wanted.english or wanted.japanese or wanted.synset):
        raise InputError("Say what the token means, with --english, --japanese or --synset.")
    wanted = _placed(catalog.session, name, wanted)
    for earlier in catalog.pins.get(name, []):
        adds = not any(old and new for old, new in zip(earlier[1:4], wanted[1:4], strict=True))
        if adds and _key(name, earlier) == _key(name, wanted):
            wanted = Pin(*(new or old for old, new in zip(earlier, wanted, strict=True)))
    [entry] = _completed(catalog, [Entry(*wanted[:4], "")])
    wanted = wanted._replace(english=entry.english)
    catalog.session.run("decisions/remove_pin", key=_key(name, wanted))
    place = {"source": name, "table_name": wanted.table, "column_name": wanted.column}
    meaning = dict(zip(Pin._fields[:4], wanted, strict=False))
    catalog.session.add_nodes("Pin", rows_of(kg_key=_key(name, wanted), **place, **meaning))
    return wanted


def unpin(catalog: Catalog, name: str, token: str, table: str, column: str) -> None:
    place = (key(token), table.casefold(), column.casefold())
    pins = catalog.pins.get(name, [])
    found = [p for p in pins if (p.token, p.table.casefold(), p.column.casefold()) == place]
    if not found:
        raise NotFoundError(f"{name} has no such pin on {token!r}; `kg pins {name}` lists them.")
    catalog.session.run("decisions/remove_pin", key=_key(name, found[0]))


def _key(name: str, pin: Pin) -> str:
    return digest(name, pin.token, pin.table.casefold(), pin.column.casefold())


def _placed(session: Session, name: str, wanted: Pin) -> Pin:
    """The pin with its token as a key, once its place is known to hold that token."""
    everything = schemas.names(session, name)
    places = [
        (everything[each.table].text, "" if each.table == at else each.text)
        for at, each in enumerate(everything)
    ]
    for side, what in enumerate(("table", "column")):
        if text := getattr(wanted, what):
            within = [place for place in places if place[side].casefold() == text.casefold()]
            if not within:
                known = {place[side] for place in places} - {""}
                raise unknown(what, text, known, f"`kg columns {name}` lists them.")
            places = within
    token = key(wanted.token)
    if not token or not any(token in key(column or table) for table, column in places):
        raise NotFoundError(
            f"No name there holds {wanted.token!r}; `kg senses {name}` lists tokens."
        )
    return wanted._replace(token=token)


def _completed(catalog: Catalog, entries: Sequence[Entry]) -> list[Entry]:
    """Check the synsets, and word an entry that has nothing else."""
    if not any(entry.synset for entry in entries):
        return list(entries)
    lexicon.load_wordnet(catalog)
    synsets = {entry.synset for entry in entries}
    senses = lexicon.of(catalog).senses_by("synset", synsets, "en")
    completed = []
    for entry in entries:
        lemmas = [sense.lemma for sense in senses.get(entry.synset, [])]
        if entry.synset and not lemmas:
            raise InputError(
                f"{entry.where}WordNet 3.0 has no synset {entry.synset!r}; "
                "`kg lookup WORD` lists a word's synsets."
            )
        own = [lemma for lemma in lemmas if key(lemma) == entry.token]
        completed.append(entry._replace(english=entry.english or [*own, *lemmas, ""][0]))
    return completed
