"""The content words of Japanese sentences, in their dictionary forms."""

from collections.abc import Iterator, Sequence

from kg.documents.parsing.japanese import words
from kg.documents.parsing.japanese.words import Tag
from kg.loaders.all_words import Word

_UNIVERSAL = {Tag.NOUN: "NOUN", Tag.VERB: "VERB", Tag.ADJECTIVE: "ADJ", Tag.NA_ADJECTIVE: "ADJ"}


def read(texts: Sequence[str]) -> Iterator[list[tuple[Word, bool]]]:
    """The words of each sentence, and whether each is a content word."""
    for text in texts:
        found = words.read_words(text)
        yield [_word(word, before) for word, before in zip(found, [None, *found], strict=False)]


def _word(word: words.Word, before: words.Word | None) -> tuple[Word, bool]:
    pos = "ADV" if word.pos[0] == "副詞" else _UNIVERSAL.get(word.tag, "X")
    # いる in 読んでいる and する in 発表する only help the word before them.
    helps = (
        word.pos[1] == "非自立可能"
        and before is not None
        and (before.tag != Tag.PARTICLE or before.pos[1] == "接続助詞")
        and before.tag not in (Tag.COMMA, Tag.MARK, Tag.OTHER)
    )
    return Word(word.text, word.lemma, pos), pos != "X" and not helps
