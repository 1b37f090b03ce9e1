"""What is stored of a sentence's or a title's analysis: its parse and its reading, as JSON."""

import json
import logging
import re
from collections.abc import Sequence
from functools import partial

import pyarrow as pa

from kg.base import workers
from kg.base.tables import rows_of
from kg.documents.parsing.analysis import Analysis, Event, Phrase, Reading, Statement
from kg.documents.parsing.languages import LANGUAGES, front_end, language_of
from kg.loaders.sentences import ATTRIBUTES

log = logging.getLogger(__name__)

BATCH = 500
MAX_BETWEEN = 30  # characters of a pattern that is taken as written
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:[a-z]*ber|r?uary|ch|il|[ey]|ust)?"
_DAY = r"\d{1,4}(?:st|nd|rd|th)?\b"
# It says when, not what, and misleads the parser in a title, which has no verb to go by.
DATE = re.compile(
    rf"\b(?:(?:on|of|in) )?(?:(?:{_DAY} )?{_MONTH} {_DAY}(?:(?:,| ?[-–]) ?(?:{_MONTH} )?{_DAY})*"
    r"|\d{4}-\d\d(?:-\d\d)?)"
)


def of(texts: Sequence[str], what: str = "sentences") -> pa.Table:
    """Each text with its language, analysis and reading, in the order of the languages."""
    languages = list(map(language_of, texts))
    parts = [_analyse("", what, rows_of(text=pa.array([], pa.string())))[0]]
    for language in LANGUAGES:
        if own := [text for text, its in zip(texts, languages, strict=True) if its == language]:
            log.info("Parsing %s %s %s", f"{len(own):,}", language.title(), what)
            analyse = partial(_analyse, language, what)
            parts += workers.over_rows(analyse, rows_of(text=own), BATCH, "Parsed")
    return pa.concat_tables(parts)


def reading_from(stored: str | None) -> Reading:
    statements, events = json.loads(stored or "[[],[]]")
    return Reading(
        [Statement(relation, Event(*x), Event(*y), *rest) for relation, x, y, *rest in statements],
        [Event(*event) for event in events],
    )


def _analyse(language: str, what: str, rows: pa.Table) -> list[pa.Table]:
    texts = [ATTRIBUTES.sub(_blanked, text) for text in rows["text"].to_pylist()]
    if what == "titles":
        texts = [DATE.sub(_blanked, text) for text in texts]
    analyses = front_end(language).analyse(texts) if texts else []
    readings = []
    for text, analysis in zip(texts, analyses, strict=True):
        statements, events = analysis.reading
        if what == "titles" and not events:
            events = _asked_about(analysis.phrases, language)
        readings.append(([_with_pattern(each, text, analysis) for each in statements], events))
    parses = [(each.phrases, each.links, each.abbreviations) for each in analyses]
    columns = {"analysis": _encoded(parses), "reading": _encoded(readings)}
    return [rows_of(text=rows["text"], language=language, **columns)]


def _blanked(markup: re.Match[str]) -> str:
    return " " * len(markup[0])


def _encoded(values: Sequence[object]) -> pa.Array:
    texts = [json.dumps(each, ensure_ascii=False, separators=(",", ":")) for each in values]
    return pa.array(texts, pa.string())


def _asked_about(phrases: list[Phrase], language: str) -> list[Event]:
    """A title that is a question reports nothing, but has a topic: "What causes gout?"."""
    specific = [each for each in phrases if not front_end(language).is_vague(each.name)]
    return [Event(*each) for each in sorted(specific)[-1:]]


def _with_pattern(statement: Statement, text: str, analysis: Analysis) -> Statement:
    """The pattern of a link between its sides, or else the few words between them."""
    x, y = statement.x, statement.y
    linked = []
    for link in analysis.links:
        first, second = analysis.phrases[link.first], analysis.phrases[link.second]
        for x_slot, (of_x, of_y) in ((1, (first, second)), (2, (second, first))):
            if overlap(of_x, x) and overlap(of_y, y):
                renamed = (of_x.name != x.name) + (of_y.name != y.name)
                linked.append((renamed, len(link.pattern), link.pattern, x_slot))
    if linked:
        *_, pattern, x_slot = min(linked)
        return statement._replace(pattern=pattern, x_slot=x_slot)
    earlier, later = sorted([x, y])
    between = text[earlier.stop : later.start].lower().strip(" ,、")
    if earlier.stop and 0 < len(between) <= MAX_BETWEEN:
        gap = " " if between.isascii() else ""
        pattern = f"_{gap}{between}{gap}_"
        return statement._replace(pattern=pattern, x_slot=1 if earlier is x else 2)
    return statement


def overlap(one: Phrase | Event, other: Phrase | Event) -> int:
    """How many characters the two share."""
    return max(min(one.stop, other.stop) - max(one.start, other.start), 0)
