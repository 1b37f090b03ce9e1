"""The senses of running text."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kg.api.base import Base
from kg.errors import check_text
from kg.graph.catalog import Catalog
from kg.listing import Listing
from kg.options import SENSE_METHODS, SenseOptions
from kg.records import Tag, TagScore

if TYPE_CHECKING:
    from kg.loaders.all_words import Sentence
    from kg.senses.lexicon import Lexicon


class Tagging(Base):
    def tag(self, path: str | Path, *, encoding: str | None = None, **options: Any) -> Listing[Tag]:
        """The sense of each content word in documents, or of each instance in all-words XML."""
        from kg.tagging import texts

        settings = SenseOptions(**options)
        return self._tag(texts.read_file(path, encoding), settings)

    def tag_text(self, text: str, **options: Any) -> Listing[Tag]:
        """As `tag`, for a string."""
        from kg.loaders.sentences import join_lines, split_sentences
        from kg.tagging import texts

        settings = SenseOptions(**options)
        check_text(text)
        paragraphs = join_lines(text.splitlines())
        sentences = [each for paragraph in paragraphs for each in split_sentences(paragraph.text)]
        return self._tag(texts.parse([sentences]), settings)

    def score_tags(
        self,
        path: str | Path,
        methods: Sequence[str] = SENSE_METHODS[:1],
        *,
        key: str | Path | None = None,
        encoding: str | None = None,
    ) -> Listing[TagScore]:
        """Each method's F1 on all-words XML, beside that of WordNet's first sense."""
        from kg.tagging import scoring, texts

        chosen = list(map(SenseOptions, dict.fromkeys(methods)))
        sentences, answers = scoring.read(path, key, encoding)
        rows: list[TagScore] = []
        with self._lexicon() as lexicon:
            gold = scoring.Key(sentences, answers, lexicon)
            for settings in chosen:
                rows += gold.scores(settings.method, texts.tag(sentences, lexicon, settings))
        return Listing.of(TagScore, [*rows, *gold.scores(scoring.FIRST_SENSE, gold.first)])

    def _tag(self, sentences: Sequence["Sentence"], settings: SenseOptions) -> Listing[Tag]:
        from kg.tagging import texts

        with self._lexicon() as lexicon:
            return Listing.of(Tag, texts.tag(sentences, lexicon, settings))

    @contextmanager
    def _lexicon(self) -> Iterator["Lexicon"]:
        from kg.senses import lexicon

        with self._database.reading() as session:
            yield lexicon.of(Catalog(session))
