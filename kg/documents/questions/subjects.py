"""The terms that a question is about, from the words that a user types."""

import difflib
import json
import re
from typing import NamedTuple

from kg.base.names import fold
from kg.base.tables import tuples_of
from kg.documents.parsing.languages import language_of
from kg.documents.terms.kinds import is_kind
from kg.documents.terms.naming import SEPARATOR, stored_names, term_name
from kg.errors import InputError, NotFoundError, check_text
from kg.graph.catalog import Catalog
from kg.graph.session import Session

# What is left of an answer's score, by how its term fits the question.
SAME = 1.0
NARROWER = 0.8  # "checkout outage" for "outage"
RELATED = 0.4  # "outage report"; these are asked only if the others give no answer
SUGGESTED = 3


class Subject(NamedTuple):
    change: str  # as typed, such as down for "falling sales"
    fit: float


def find(catalog: Catalog, typed: str) -> dict[str, Subject]:
    """By the terms' names."""
    check_text(typed)
    if not (typed := " ".join(typed.split())):
        raise InputError("The term is empty; give a word or a phrase of the text.")
    if not catalog.has_text:
        found = _named(catalog.session, typed, typed, "")
    else:
        found = _in_any_form(catalog.session, typed)
    if not found:
        names = near(catalog.session, typed)
        repair = f"did you mean {either(names)}?" if names else "no document or seed holds it."
        raise NotFoundError(f"There is no term {typed!r}; {repair}")
    return found


def closest(catalog: Catalog, typed: str) -> list[str]:
    """The terms that the words name, with their kinds; or else those that hold the words."""
    about = find(catalog, typed)
    return sorted(fitting(about, NARROWER) or about)


def fitting(about: dict[str, Subject], least: float) -> set[str]:
    return {name for name, subject in about.items() if subject.fit >= least}


def near(session: Session, typed: str) -> list[str]:
    """Terms with causes or effects, that are spelt much alike or share a word."""
    rows = tuples_of(session.run("questions/sides"))
    names = [name for name, weight, _ in sorted(rows, key=lambda r: (-r[2], r[0])) if weight]
    names += session.run("text/loaded_terms")["name"].to_pylist()
    words = {word for word in fold(typed).split() if len(word) > 3}
    alike = difflib.get_close_matches(fold(typed), names, SUGGESTED, cutoff=0.65)
    sharing = [name for name in names if not words.isdisjoint(name.split())]
    return [name for name in dict.fromkeys(alike + sharing) if name != typed][:SUGGESTED]


def either(names: list[str]) -> str:
    return " or ".join(map(repr, names))


def _in_any_form(session: Session, typed: str) -> dict[str, Subject]:
    """Both readings count: "high blood pressure" is a term, and is `blood pressure` going up."""
    thing, change = _without_change(typed)
    found = _named(session, thing, term_name(thing), change) if change else {}
    found = _named(session, typed, term_name(typed), "") | found
    if not any(subject.fit == SAME for subject in found.values()):
        for name in sorted(_other_names(session, thing)):
            found |= _named(session, name, name, change)
    return found


def _other_names(session: Session, typed: str) -> set[str]:
    """By a user's synonym, or an abbreviation that the text defines and then never uses."""
    name, longer = term_name(typed), []
    if " " not in typed:
        parses = session.run("text/abbreviations")["analysis"].to_pylist()
        defined = (json.loads(parse)[2] for parse in parses if name in parse)
        longer = [long for pairs in defined for short, long in pairs if short == name]
    return set(stored_names(session, [typed, *longer])) - {name}


def _named(session: Session, typed: str, name: str, change: str) -> dict[str, Subject]:
    """The terms that have this name or spelling, and those that hold it."""
    forms = {typed.lower(), name.lower()}
    rows = _holding(session, forms)
    same = {term for term in rows if term in (typed, name)}
    same = same or {term for term in rows if term.lower() in forms}
    same |= {term for term, spellings in rows.items() if not forms.isdisjoint(spellings)}
    if others := {term.lower() for term in same} - forms:  # such as an abbreviation's long form
        rows |= _holding(session, others)
    found = {}
    for term, spellings in rows.items():
        if term in same:
            found[term] = Subject(change, SAME)
        elif any(is_kind(term.lower(), wider) for wider in forms | others):
            found[term] = Subject(change, NARROWER)
        elif any(_holds(each, form) for each in (term.lower(), *spellings) for form in forms):
            found[term] = Subject(change, RELATED)
    return found


def _holding(session: Session, forms: set[str]) -> dict[str, list[str]]:
    """With their spellings. The longest word finds the others in any order."""
    found = {}
    for word in sorted({max(form.split() or [form], key=len) for form in forms}):
        for name, spellings in tuples_of(session.run("questions/holding", text=word)):
            found[name] = spellings.lower().split(SEPARATOR) if spellings else []
    return found


def _holds(name: str, form: str) -> bool:
    if language_of(form) == "japanese":
        return form in name
    return set(form.split()) <= set(re.split(r"[\s/-]", name)) | set(name.split())


def _without_change(typed: str) -> tuple[str, str]:
    """Each of "higher rates", "a rise in rates" and "rates rise" gives "rates" and up."""
    if language_of(typed) == "japanese":
        return _without_japanese_change(typed)
    from kg.documents.parsing.english import changes

    words = re.sub(r"^(?:an?|the) ", "", typed, flags=re.IGNORECASE).split()
    if len(words) < 2:
        return typed, ""
    first, last = words[0].lower(), words[-1].lower().removesuffix("s")
    if len(words) > 2 and words[1] in ("in", "of"):
        change = changes.NOUNS.get(first.removesuffix("s"), "")
        return (" ".join(words[2:]), change) if change else (typed, "")
    if first in changes.ADJECTIVES:
        return " ".join(words[1:]), changes.ADJECTIVES[first]
    if last in changes.NOUNS:
        return " ".join(words[:-1]), changes.NOUNS[last]
    return typed, ""


def _without_japanese_change(typed: str) -> tuple[str, str]:
    from kg.documents.parsing.japanese.causes.vocabulary import CHANGED, CHANGES

    if typed in CHANGED:
        return CHANGED[typed]
    for at in range(1, len(typed) - 1):
        if change := CHANGES.get(re.sub("(?:する|した)$", "", typed[at:])):
            return typed[:at].rstrip("のが") or typed, change
    return typed, ""
