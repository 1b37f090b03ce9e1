"""Glossaries and pins in the graph. They name tokens and places, so they outlive reloads."""

from collections.abc import Sequence

from kg.base.names import key
from kg.base.tables import rows_of
from kg.errors import InputError, NotFoundError
from kg.graph.catalog import Catalog, Source, digest, unknown
from kg.graph.session import Session
from kg.lexicon import lexicon
from kg.loaders.glossary import Entry
from kg.records import Pin
from kg.schemas import store
from kg.schemas.decoding.given import Given

# Opens the key of an entry whose English is the user's own. Databases also hold entries without
# it, in which a synset that was given alone has one of its lemmas filled in as the English.
AS_GIVEN = "="


def given(catalog: Catalog, name: str) -> list[Given]:
    """What the user has said of a schema's tokens. Pins come last, and so override glossaries."""
    rows = catalog.session.run("decisions/glossary", name=name).to_pylist()
    keys = [row.pop("key") for row in rows]
    glossary = _as_given(catalog, [Given(**row) for row in rows], keys)
    return glossary + [Given(*pin, is_pin=True) for pin in pins(catalog, name)]


def pins(catalog: Catalog, name: str) -> list[Pin]:
    stored = catalog.pins.get(name, [])
    keys = set(catalog.session.run("decisions/pin_keys", name=name)["key"].to_pylist())
    plain = (_key(name, pin) for pin in stored)
    return _as_given(catalog, stored, [each if each in keys else AS_GIVEN for each in plain])


def store_glossary(
    catalog: Catalog, source: Source, entries: Sequence[Entry], schema: str | None = None
) -> None:
    """For one schema, or else for all."""
    session, name = catalog.session, source.name
    scope = {} if schema is None else {"source": catalog.schema(schema).name}
    [last] = session.run("decisions/last_position")["position"].to_pylist()
    _check_synsets(catalog, entries)
    session.add_nodes(
        "GlossaryEntry",
        rows_of(
            kg_key=[f"{AS_GIVEN}{entry.token}@{name}" for entry in entries],
            **{field: [getattr(e, field) for e in entries] for field in Entry._fields[:4]},
            position=range(last + 1, last + 1 + len(entries)),
            origin=name,
            **scope,
        ),
    )


def pin(catalog: Catalog, name: str, wanted: Pin) -> Pin:
    catalog.schema(name)
    if not (wanted.english or wanted.japanese or wanted.synset):
        raise InputError("Say what the token means, with --english, --japanese or --synset.")
    wanted = _placed(catalog.session, name, wanted)
    _check_synsets(catalog, [Entry(*wanted[:4], "")])
    for earlier in pins(catalog, name):
        adds = not any(old and new for old, new in zip(earlier[1:4], wanted[1:4], strict=True))
        only_sense = not (wanted.english or wanted.japanese)
        if (adds or only_sense) and _key(name, earlier) == _key(name, wanted):
            wanted = Pin(*(new or old for old, new in zip(earlier, wanted, strict=True)))
    _remove(catalog.session, name, wanted)
    place = {"source": name, "table_name": wanted.table, "column_name": wanted.column}
    meaning = dict(zip(Pin._fields[:4], wanted, strict=False))
    row = rows_of(kg_key=AS_GIVEN + _key(name, wanted), **place, **meaning)
    catalog.session.add_nodes("Pin", row)
    catalog.pins.setdefault(name, []).append(wanted)  # outdates results, even if only a key is new
    return wanted


def unpin(catalog: Catalog, name: str, token: str, table: str, column: str) -> None:
    place = (key(token), table.casefold(), column.casefold())
    stored = catalog.pins.get(name, [])
    found = [p for p in stored if (p.token, p.table.casefold(), p.column.casefold()) == place]
    if not found:
        raise NotFoundError(f"{name} has no such pin on {token!r}; `kg pins {name}` lists them.")
    _remove(catalog.session, name, found[0])
    catalog.pins[name] = [each for each in stored if each != found[0]]


def _remove(session: Session, name: str, pin: Pin) -> None:
    for mark in ("", AS_GIVEN):
        session.run("decisions/remove_pin", key=mark + _key(name, pin))


def _key(name: str, pin: Pin) -> str:
    return digest(name, pin.token, pin.table.casefold(), pin.column.casefold())


def _placed(session: Session, name: str, wanted: Pin) -> Pin:
    """The pin with its token as a key, once its place is known to hold that token."""
    everything = store.names(session, name)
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


def _check_synsets(catalog: Catalog, entries: Sequence[Entry]) -> None:
    if not (synsets := {entry.synset for entry in entries} - {""}):
        return
    lexicon.load_wordnet(catalog)
    senses = lexicon.of(catalog).senses_by("synset", synsets, "en")
    for entry in entries:
        if entry.synset and entry.synset not in senses:
            raise InputError(
                f"{entry.where}WordNet 3.0 has no synset {entry.synset!r}; "
                "`kg lookup WORD` lists a word's synsets."
            )


def _as_given[Stored: (Given, Pin)](
    catalog: Catalog, entries: Sequence[Stored], keys: Sequence[str]
) -> list[Stored]:
    """The entries without the English that was filled in; see `AS_GIVEN`."""
    result = list(entries)
    unmarked = [at for at, e in enumerate(entries) if e.synset and keys[at][0] != AS_GIVEN]
    if unmarked:
        synsets = {entries[at].synset for at in unmarked}
        senses = lexicon.of(catalog).senses_by("synset", synsets, "en")
        for at in unmarked:
            entry = entries[at]
            lemmas = [sense.lemma for sense in senses[entry.synset]]
            own = [lemma for lemma in lemmas if key(lemma) == entry.token]
            if [entry.english] == (own or lemmas)[:1]:
                result[at] = entry._replace(english="")
    return result
