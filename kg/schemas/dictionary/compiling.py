"""A schema's dictionary, from all that is known: tokens, foreign keys, comments and edits."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from kg.base.names import Name
from kg.schemas.dictionary import comments, doubts, entries, parents, stated
from kg.schemas.dictionary.edits import Wording
from kg.schemas.dictionary.entries import OTHER, Entry
from kg.schemas.senses.analysis import Analysis, Answers, answers


class Known(NamedTuple):
    """A schema's names, and by their indices what else is known of them."""

    names: Sequence[Name]
    edited: Mapping[int, Mapping[str, Wording]]
    parents: Mapping[int, int]


class Compiled(NamedTuple):
    definitions: pa.Table  # the properties of each name's Definition
    tokens: dict[str, pa.Array]  # further properties of each Token


def known(
    names: Sequence[Name], edited: Mapping[int, Mapping[str, Wording]], keys: Mapping[int, int]
) -> Known:
    """With the names as the decoder should see them: edited, and without kg's own guesses."""
    seen = list(names)
    for at, name in enumerate(names):
        if name.description and comments.is_guess(name.description):
            seen[at] = name._replace(description="")
    for at, own in edited.items():
        seen[at] = seen[at]._replace(edited=tuple(each.text for each in own.values()))
    return Known(seen, edited, keys)


def compiled(
    schema: Known,
    analysis: Analysis,
    chosen: Answers,
    analyse: Callable[[Sequence[Name]], Analysis],
    calibrated: bool,
) -> Compiled:
    """`analyse` is for the labels of comments, which are translated as names are."""

    def define(texts: list[str]) -> list[Entry]:
        labels = [Name("", text, 0) for text in ("", *texts)]
        found = analyse(labels)
        return entries.read(labels, found.tokens, answers(found, True), True).entries[1:]

    names = schema.names
    chosen = parents.with_their_words(names, analysis.tokens, chosen, schema.parents)
    read = entries.read(names, analysis.tokens, chosen, calibrated)
    final = stated.applied(names, read, schema.edited, define)
    final = parents.applied(names, read, final, schema.parents)

    columns = {
        "english": [entry.english.words for entry in final],
        "japanese": [entry.japanese.words for entry in final],
        "confidence": [entry.text(read.language).confidence for entry in final],
        "english_confidence": [entry.english.confidence for entry in final],
        "japanese_confidence": [entry.japanese.confidence for entry in final],
        "unknown": [entry.unknown for entry in final],
        "basis": [entry.basis for entry in final],
        "verified": [entry.verified for entry in final],
    }
    is_open = np.repeat([entry.basis == "name" for entry in final], np.diff(read.first))
    tokens = {
        "japanese": pa.array(read.worded.tokens, pa.string()),
        "confidence": pa.array(read.trust[read.language].tokens),
        "translation_confidence": pa.array(read.trust[OTHER[read.language]].tokens),
        "risk": pa.array(doubts.risks(read) * is_open),
    }
    return Compiled(pa.table(columns), tokens)
