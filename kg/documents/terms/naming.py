"""One name for each term: abbreviations, synonyms and the spellings of loaded pairs merged."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from kg.base.tables import rows_of, tuples_of
from kg.documents.parsing.languages import front_end, language_of
from kg.graph.catalog import Catalog, Source
from kg.graph.session import Session

SEPARATOR = "|"  # between a term's other spellings
AGREEMENT = 0.75  # of an abbreviation's definitions, for it to hold in other documents too


def term_name(typed: str) -> str:
    return front_end(language_of(typed)).term_name(typed) or typed


class Names:
    def __init__(self, session: Session, defined: Mapping[str, Mapping[str, str]]) -> None:
        """`defined` has each document's abbreviations."""
        self._defined = defined
        meanings: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._preferred = _preferred(session)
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
            name = long or name
        return self._preferred.get(name, name)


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
        name = preferred.get(term_name(each), term_name(each))
        found.append(name if name in known else written.get(each.casefold(), name))
    return found


def chosen_names(session: Session) -> set[str]:
    """Those that a user's synonyms or pairs give terms."""
    return {*_preferred(session).values(), *session.run("text/loaded_terms")["name"].to_pylist()}


def _preferred(session: Session) -> dict[str, str]:
    """Each name's replacement. Rows that share a name form one group, led by its first term."""
    synonyms = tuples_of(session.run("text/synonyms"))
    loaded = session.run("text/loaded_terms")["name"].to_pylist()
    groups: dict[str, list[str]] = {}
    for row in synonyms:
        term, synonym = (groups.setdefault(name, [name]) for name in map(term_name, row))
        if term is not synonym:
            term += synonym
            groups.update(dict.fromkeys(synonym, term))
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
