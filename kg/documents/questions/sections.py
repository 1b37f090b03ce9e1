"""Remedies that a page lists under a heading such as Mitigation, without saying what they cure."""

import re
from collections.abc import Iterator
from itertools import groupby
from textwrap import shorten
from typing import Any

from kg.documents.parsing.analysis import ASSERTED, DOWN, GAP, PREVENTION
from kg.documents.parsing.languages import language_of
from kg.documents.questions.links import Links
from kg.documents.questions.readings import REMEDY, STATED
from kg.graph.catalog import Catalog
from kg.records import Answer, Chain, Step

SCORE = 0.8  # if the question has all the words of the title; half of that if it has few
PAGES = 40  # those with the best titles are read
ONE_TOPIC = 150  # sentences; further on, a heading may be about something else than the title
QUOTED = 4  # sentences
NAME_LENGTH = 80
# Model-written from general usage.
_HEADING = re.compile(
    r"[\W\d]*(?:(?:mitigation|remediation|resolution|solution|workaround|treatment)s?(?: steps)?"
    r"|remed(?:y|ies)|(?:how to )?fix|(?:暫定|恒久)?(?:対策|対処法?|対処方法|対応方法|対応手順)"
    r"|解決策|解決方法|回避策|復旧手順|治療法?)\W*",
    re.IGNORECASE,
)
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")  # also those of DiskFillingUp
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|es|ies|s|e|y|ure|ures|ion|ions)$")
_FILLERS = frozenset(["a", "an", "the", "of", "in", "on", "is", "are"])
_POINTER = re.compile(r"see\b|refer to\b|https?:|\$", re.IGNORECASE)


def remedies(catalog: Catalog, links: Links, typed: str) -> list[Answer]:
    """One for each page whose title has all the words that were typed."""
    if not (words := _parts(typed)):
        return []
    rows = catalog.session.run("questions/titled", text=max(sorted(words), key=len)).to_pylist()
    pages = {
        row["key"]: row | {"score": SCORE * (1 + len(words) / len(own)) / 2}
        for row in rows
        if links.is_allowed(row["key"]) and words <= (own := _parts(row["title"]))
    }
    if not (keys := sorted(pages, key=lambda key: (-pages[key]["score"], key))[:PAGES]):
        return []
    lines = catalog.session.run("questions/lines", keys=keys, last=ONE_TOPIC).to_pylist()
    lines.sort(key=lambda line: (line["key"], line["position"]))
    found: dict[tuple[str, str], Answer] = {}
    for key, own_lines in groupby(lines, lambda line: line["key"]):
        if advice := list(_advice(list(own_lines)))[:QUOTED]:
            answer = _answer(pages[key], advice)
            if not catalog.rejects(PREVENTION, answer.x, answer.y):
                found.setdefault((answer.x, answer.y), answer)
    return list(found.values())


def _parts(text: str) -> set[str]:
    """The stems of its words; in Japanese, each two adjacent characters."""
    if language_of(text) == "japanese":
        text = re.sub(r"[の\s]", "", text.lower())
        return {text[at : at + 2] for at in range(len(text) - 1)}
    return {_ENDING.sub("", word.lower()) for word in _WORD.findall(text)} - _FILLERS


def _advice(lines: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """The sentences under the heading. Plain text marks no headings, so a short line ends it."""
    level = None
    for line in lines:
        text, opens = line["text"], line["opens"] or ""
        is_short = len(text.split()) < 3 if language_of(text) == "english" else len(text) < 6
        if level is None:
            if opens and _HEADING.fullmatch(text):
                level = opens if opens.startswith("h") else ""
        elif opens.startswith("h"):
            if not level or opens <= level:
                return
        elif is_short and not level and opens == "paragraph":
            return
        elif not is_short and not _POINTER.match(text):
            yield line


def _answer(page: dict[str, Any], advice: list[dict[str, Any]]) -> Answer:
    first, y, score = advice[0], page["title"], round(page["score"], 6)
    x = first["text"].rstrip(".:。：")
    if len(x) > NAME_LENGTH:
        x = shorten(x, NAME_LENGTH, placeholder="…") if " " in x else x[:NAME_LENGTH] + "…"
    quotation = GAP.join(line["text"] for line in advice)
    place = (page["name"], y, first["page"], first["position"])
    step = Step(x, "", y, DOWN, -1, ASSERTED, 1, quotation, *place)
    chain = Chain(f"{x} → {y} ↓", -1, score, (step,))
    return Answer(x, "", y, DOWN, STATED, score, 1, chain.path, REMEDY, False, (chain,), ())
