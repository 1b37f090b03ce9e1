"""From a file or a string to its tags, in the order of the text."""

import logging
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

import numpy as np

from kg.base.arrays import blocks
from kg.documents.parsing.languages import LANGUAGES, language_of
from kg.documents.tagging.tagger import Tagger
from kg.lexicon.lexicon import Lexicon
from kg.loaders import all_words
from kg.loaders.all_words import Sentence
from kg.options import SenseOptions
from kg.records import Tag

log = logging.getLogger(__name__)

AT_ONCE = 100_000  # words; the density's cost grows faster than the text


def read_file(path: str | Path, encoding: str | None) -> list[Sentence]:
    if all_words.is_xml(path):
        return all_words.read_corpus(path, encoding=encoding)
    from kg.loaders.documents import read_documents

    documents, unread = read_documents(path, encoding=encoding)
    for message in unread:
        log.warning("%s", message)
    return parse([[sentence.text for sentence in each.sentences] for each in documents])


def parse(documents: Sequence[Sequence[str]]) -> list[Sentence]:
    """A content word's id counts documents, sentences and such words from 0, as in the XML."""
    places = [(d, s, text) for d, texts in enumerate(documents) for s, text in enumerate(texts)]
    sentences = {}
    for language in LANGUAGES:
        if not (chosen := [place for place in places if language_of(place[2]) == language]):
            continue
        if language == "english":
            from kg.documents.tagging.english import read
        else:
            from kg.documents.tagging.japanese import read
        log.info("Parsing %s %s sentences", f"{len(chosen):,}", language.title())
        for (d, s, _), words in zip(chosen, read([text for *_, text in chosen]), strict=True):
            ids = (f"d{d:03}.s{s:03}.t{t:03}" for t in count())
            named = [w._replace(id=next(ids)) if is_content else w for w, is_content in words]
            sentences[d, s] = Sentence(d, named)
    return [sentences[place[:2]] for place in places]


def tag(sentences: Sequence[Sentence], lexicon: Lexicon, settings: SenseOptions) -> Iterator[Tag]:
    lengths = np.array([len(sentence.words) for sentence in sentences], np.int64)
    for part in (sentences[block] for block in blocks(lengths, AT_ONCE)):
        languages = [language_of("".join(word.text for word in each.words)) for each in part]
        tags: dict[str, Tag] = {}
        for language in sorted({*languages}):
            chosen = [each for each, its in zip(part, languages, strict=True) if its == language]
            tagger = Tagger(chosen, language, lexicon)
            tags |= {each.id: each for each in tagger.tags(tagger.solve(settings))}
        yield from (tags[word.id] for sentence in part for word in sentence.words if word.id)
