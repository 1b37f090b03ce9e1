"""One name for each term: abbreviations, synonyms and the spellings of loaded pairs merged."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from kg.base.tables import rows_of, tuples_of
from kg.documents.parsing.languages import front_end, language_of
from kg.documents.terms import variants
from kg.graph.catalog import Catalog, Source
from kg.graph.session import Session

SEPARATOR = "|"  # between a term's other spellings
AGREEMENT = 0.75  # of an abbreviation's definitions, for it to hold in other documents too
MERGES = "(merges)"  # the source of the synonyms that the user accepted one by one
MERGE = "merge"  # the kind of a rejection that keeps two terms apart


def term_name(typed: str) -> str:
    return front_end(language_of(typed)).term_name(typed) or typed


class Names:
    def __init__(self, session: Session, defined: Mapping[str, Mapping[str, str]]) -> None:
        """`defined` has each document's abbreviations."""
        self._defined = defined
        meanings: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._preferred = _preferred(session)
        self._apart = set(map(frozenset, refused(session)))
        # A synonym takes its other spellings with it.
        self._by_key = {variants.key(name): self._preferred[name] for name in _groups(session)}
        for abbreviations in defined.values():
            for short, long in abbreviations.items():
                meanings[short][self._preferred.get(long, long)] += 1
        self._everywhere = {
            short: long
            for short, counts in meanings.items()
            for long, count in counts.items()
            if count >= AGREEMENT * counts.total()
        }

    def of(self, name: str, written: str, document: str) -> str:
        """Capitals tell ALL, the leukaemia, from the word."""
        if not written[1:].islower():
            long = self._defined.get(document, {}).get(name)
            if not long and name not in self._preferred:
                long = self._everywhere.get(name)
            if long and frozenset([name, long]) not in self._apart:
                name = long
        if name in self._preferred or not self._by_key:
            return self._preferred.get(name, name)
        leader = self._by_key.get(variants.key(name), name)
        return name if frozenset([name, leader]) in self._apart else leader


def stored_names(session: Session, typed: Sequence[str]) -> list[str]:
    """The names under which the graph holds terms that a user types, such as "CKD"."""
    preferred = _preferred(session)
    terms = session.run("text/terms").sort_by([("frequency", "ascending"), ("name", "ascending")])
    names, spellings = terms["name"].to_pylist(), terms["spellings"].to_pylist()
    written = {
        spelling.casefold(): name
        for name, others in zip(names, spellings, strict=True)
        if others
        for spelling in others.split(SEPARATOR)
    }
    known, found = set(names), []
    for each in typed:
        name = preferred.get(each) or preferred.get(term_name(each), term_name(each))
        if name not in known:
            other = written.get(each.casefold()) or written.get(name)
            name = other or min(variants.among(name, known), default=name)
        found.append(name)
    return found


def chosen_names(session: Session) -> set[str]:
    """Those that a user's synonyms or pairs give terms, and those that the user keeps apart."""
    loaded = session.run("text/loaded_terms")["name"].to_pylist()
    return {*_preferred(session).values(), *loaded}.union(*refused(session))


def refused(session: Session) -> list[tuple[str, str]]:
    return list(tuples_of(session.run("derived/refused")))


def are_synonyms(session: Session, x: str, y: str) -> bool:
    """By the user's files and merges."""
    return y in _groups(session).get(x, ())


def _groups(session: Session) -> dict[str, list[str]]:
    """By each name. Rows of synonyms that share a name form one group, led by its first term."""
    exact = set(tuples_of(session.run("derived/merges", origin=MERGES)))
    groups: dict[str, list[str]] = {}
    for row in tuples_of(session.run("text/synonyms")):
        names = row if row in exact else map(term_name, row)
        term, synonym = (groups.setdefault(name, [name]) for name in names)
        if term is not synonym:
            term += synonym
            groups.update(dict.fromkeys(synonym, term))
    return groups


def _preferred(session: Session) -> dict[str, str]:
    """Each name's replacement."""
    groups = _groups(session)
    loaded = session.run("text/loaded_terms")["name"].to_pylist()
    # A file of pairs keeps its own spelling, so the text's terms take it.
    spelt = {term_name(name): name for name in sorted(loaded, key=lambda n: (n == term_name(n), n))}
    names = {name: spelling for name, spelling in spelt.items() if name != spelling}
    for name, group in groups.items():
        names[name] = next((spelt[each] for each in group if each in spelt), group[0])
    return names


def store_synonyms(catalog: Catalog, source: Source, rows: Sequence[tuple[str, str]]) -> None:
    terms, synonyms = zip(*rows, strict=True)
    keys = [f"{source.name}/{at:09}" for at in range(len(rows))]
    nodes = rows_of(kg_key=keys, term=terms, synonym=synonyms, origin=source.name)
    catalog.session.add_nodes("Synonym", nodes)
