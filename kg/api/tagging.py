"""The senses of running text."""

from collections.abc import Sequence
from pathlib import Path

from kg.documents.tagging import scoring, texts
from kg.errors import check_text
from kg.graph.catalog import Catalog
from kg.graph.database import Database
from kg.lexicon import lexicon
from kg.loaders.all_words import Sentence
from kg.loaders.sentences import join_lines, split_sentences
from kg.options import SenseOptions
from kg.output.listing import Listing
from kg.records import Tag, TagScore


def tag_file(
    database: Database, path: str | Path, encoding: str | None, options: SenseOptions
) -> Listing[Tag]:
    return _tag(database, texts.read_file(path, encoding), options)


def tag_text(database: Database, text: str, options: SenseOptions) -> Listing[Tag]:
    check_text(text)
    paragraphs = join_lines(text.splitlines())
    sentences = [each for paragraph in paragraphs for each in split_sentences(paragraph.text)]
    return _tag(database, texts.parse([sentences]), options)


def score(
    database: Database,
    path: str | Path,
    methods: Sequence[str],
    key: str | Path | None,
    encoding: str | None,
) -> Listing[TagScore]:
    chosen = list(map(SenseOptions, dict.fromkeys(methods)))
    sentences, answers = scoring.read(path, key, encoding)
    rows: list[TagScore] = []
    with database.reading() as session:
        words = lexicon.of(Catalog(session))
        gold = scoring.Key(sentences, answers, words)
        for options in chosen:
            rows += gold.scores(options.method, texts.tag(sentences, words, options))
    return Listing.of(TagScore, [*rows, *gold.scores(scoring.FIRST_SENSE, gold.first)])


def _tag(database: Database, sentences: Sequence[Sentence], options: SenseOptions) -> Listing[Tag]:
    with database.reading() as session:
        return Listing.of(Tag, texts.tag(sentences, lexicon.of(Catalog(session)), options))
