"""What people state wins over what the name seems to say: an edit first, then a comment."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from kg.base.names import Name, key, split
from kg.loaders.dictionary import mark
from kg.schemas.dictionary import labels
from kg.schemas.dictionary.edits import Wording
from kg.schemas.dictionary.entries import GENERIC, LANGUAGES, OTHER, Entry, Read, Text, units
from kg.schemas.dictionary.labels import Label

SURE = 0.9  # the certainty from which a word that is spelt out is no guess
DOUBTFUL = 0.6  # under this confidence, a name gives way to the subject of a long comment
SUBJECT = 0.7  # the confidence in such a subject, by judgement


class Untranslated(NamedTuple):
    """A name that was stated in one language, where its tokens say something else."""

    name: int
    label: Label
    is_plain: bool  # it is spelt out in the other language, or the label bears its guesses out
    is_related: bool  # its tokens share something with the label


def applied(
    names: Sequence[Name],
    read: Read,
    edited: Mapping[int, Mapping[str, Wording]],
    define: Callable[[list[str]], list[Entry]],
) -> list[Entry]:
    """`define` reads texts as it would names, which translates them."""
    texts = {name.description for name in names}
    texts |= {wording.text for own in edited.values() for wording in own.values()}
    labelled = labels.of_comments(texts - {""})
    entries, waiting = list(read.entries), []
    for at, name in enumerate(names):
        own = edited.get(at, {})
        said = [x for x in labelled.get(name.description, ()) if _defines(x, name, read, at)]
        if not (own or said):
            continue
        entries[at] = _stated(entries[at], said, own)
        stated = {label.language for label in said} | own.keys()
        if len(stated) == 1:
            [language] = stated
            sources = labelled[own[language].text] if own else said
            waiting += _untranslated(read, at, [x for x in sources if x.language == language])

    for language in LANGUAGES:
        asked = [each for each in waiting if each.label.language == language]
        distinct = sorted({each.label.text for each in asked})
        bare = [re.sub(r"['’]s\b", "", text) for text in distinct]
        found = dict(zip(distinct, define(bare) if bare else [], strict=True))
        for each in asked:
            entries[each.name] = _translated(entries[each.name], each, found[each.label.text])
    return entries


def _defines(label: Label, name: Name, read: Read, at: int) -> bool:
    """Whether it says what the column is, better than the name does."""
    own = read.entries[at].text(label.language)
    ours, theirs = units(own.words, label.language), units(label.text, label.language)
    repeats = [t.word for t in split(label.text)] == [t.word for t in split(name.text)]
    if repeats and key(own.words) != key(label.text):
        return False  # "Cust No" says no more than CUST_NO
    is_plain = _is_plain(read, at, label, read.language)
    if not label.is_whole:
        return own.confidence < DOUBTFUL and not is_plain and bool(theirs.keys() - GENERIC)
    if is_plain and ours & theirs:  # "first name of the employee" only explains first_name
        return label.language == "japanese" or theirs.keys().isdisjoint(("the", "a", "an"))
    return not is_plain or theirs.total() > 1  # beside a plain weight, "kg" is a remark


def _stated(entry: Entry, said: Sequence[Label], edited: Mapping[str, Wording]) -> Entry:
    for label in said:
        entry = entry.saying(label.language, Text(label.text, 1.0 if label.is_whole else SUBJECT))
    for language, wording in edited.items():
        entry = entry.saying(language, Text(wording.text, 1.0))
    verified = mark(tuple(language for language, each in edited.items() if each.is_verified))
    return _with_unknown(entry._replace(basis="edit" if edited else "comment", verified=verified))


def _untranslated(read: Read, at: int, sources: Sequence[Label]) -> list[Untranslated]:
    found = []
    for label in sources:
        ours = units(read.entries[at].text(label.language).words, label.language)
        theirs = units(label.text, label.language)
        is_plain = _is_plain(read, at, label, OTHER[label.language])
        if ours != theirs or not is_plain:
            found.append(Untranslated(at, label, is_plain, bool(ours & theirs)))
    return found


def _translated(entry: Entry, asked: Untranslated, translation: Entry) -> Entry:
    """A plain name keeps its own words, unless the label is about something else."""
    language = OTHER[asked.label.language]
    own, new = entry.text(language), translation.text(language)
    is_related = asked.is_related or units(own.words, language) & units(new.words, language)
    if asked.is_plain and (is_related or translation.unknown):
        return entry
    stated = entry.text(asked.label.language)
    entry = entry.saying(language, Text(new.words, new.confidence * stated.confidence))
    return entry._replace(unknown="")


def _is_plain(read: Read, at: int, label: Label, language: str) -> bool:
    """Whether each token is a sure word of that language, or else the label bears it out.

    A wording that the token took from a comment bears out nothing.
    """
    said = units(label.text, label.language)
    parts = read.worded.english if label.language == "english" else read.worded.japanese
    for part in parts[at]:
        own = units(part.text, label.language)
        if 2 * (own & said).total() > own.total() and part.basis not in ("kept", "given"):
            continue
        if not all(_is_sure(read, read.first[at] + token, language) for token in part.tokens):
            return False
    return True


def _is_sure(read: Read, token: int, language: str) -> bool:
    kind, written_in, english, _ = read.answers.option[token].reading
    is_word = kind in ("word", "function", "name") and written_in == language[:2]
    is_certain = read.answers.certainty[token] >= SURE
    return kind in ("given", "number") or (is_certain and (is_word or english in GENERIC))


def _with_unknown(entry: Entry) -> Entry:
    """With only the unknown tokens that a guess still shows."""
    guesses = " ".join(
        text.words for text in (entry.english, entry.japanese) if text.confidence < 1
    )
    return entry._replace(unknown=" ".join(t for t in entry.unknown.split() if t in guesses))
