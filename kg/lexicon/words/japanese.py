"""The Japanese half of the vocabulary: JMdict's words as records spell them."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa
import regex

from kg.lexicon.words import domain, lists, romaji
from kg.loaders.frequencies import read_frequencies
from kg.loaders.jmdict import Entry, Meaning, read_jmdict

COMMON, RARE = 1e-6, 3e-8  # frequencies of words that wordfreq lacks or splits
_UNFIT = regex.compile(
    "archaism|obscure|obsolete|slang|vulgar|derogatory|proverb|children|onomatopoeic|Buddhism|sumo"
    "|mahjong|hanafuda|shogi|Shinto|poetical|jocular"
)
_NOMINAL = regex.compile("noun|suffix|prefix|counter|numeric")
_VERB = regex.compile("Godan|Ichidan")
_STEM = dict(zip("うくぐすつぬぶむる", "いきぎしちにびみり", strict=True))
# Records leave out the kana of a verbal noun: 振り込み is written 振込.
_OKURIGANA = regex.compile(
    r"(?<=\p{Han})[あかがさたなばまらわ]?[いきぎしちにびみりえけげせてねべめれ](?=\p{Han}|$)"
)
ASIDE = regex.compile(r"\s*\((?:[^()]|(?R))*\)")


def words() -> list[dict[str, Any]]:
    frequencies = read_frequencies("ja")
    entries = [entry._replace(meanings=fit) for entry in read_jmdict() if (fit := _fit(entry))]
    glosses = [ASIDE.sub("", "; ".join(m.glosses[:4])) for e in entries for m in e.meanings]
    affinities = iter(domain.affinity(glosses).tolist())
    rows: list[dict[str, Any]] = []
    at = 0
    for entry in entries:
        # The first sense is the commonest, but a later one may be the one that records use.
        scores = [next(affinities) - 0.5 * order for order in range(len(entry.meanings))]
        best = max(range(len(scores)), key=scores.__getitem__)
        gloss, at = glosses[at + best], at + len(scores)
        for row in _spellings(entry, entry.meanings[best], frequencies):
            english = gloss.partition(";")[0].strip().removeprefix("to ")
            rows.append(row | {"english": english, "gloss": gloss, "affinity": scores[best]})
    for row, key in zip(rows, romaji.from_kana([row["spelling"] for row in rows]), strict=True):
        row["spelling"] = key.as_py()
    rows.sort(key=lambda row: -row["frequency"] * np.exp(row["affinity"]))
    distinct = {(row["text"], row["spelling"], False): row for row in reversed(rows)}
    _add_terms(distinct)
    return [distinct[key] for key in sorted(distinct)]


def _fit(entry: Entry) -> list[Meaning]:
    return [m for m in entry.meanings if m.glosses and not _UNFIT.search(" ".join(m.tags))][:5]


def _spellings(
    entry: Entry, meaning: Meaning, frequencies: dict[str, float]
) -> Iterator[dict[str, Any]]:
    """The word under each of its readings; a verb also as its stem, which serves as a noun."""
    tags = " ".join(meaning.tags)
    nominal, verb = bool(_NOMINAL.search(tags)), _VERB.search(tags)
    in_kana = "kana alone" in " ".join(entry.meanings[0].tags)
    readings = [kana for kana in entry.kana if not kana.irregular][:3]
    for order, kana in enumerate(readings):
        kanji = [k for k in entry.kanji if not kana.only_for or k.text in kana.only_for]
        head = kana if in_kana or not kanji else kanji[0]
        if not head.text.isalpha() or (order and head is kana):
            continue
        forms = [head.text, *(form.text for form in kanji if form is not head)]
        frequency = max(frequencies.get(head.text, 0), COMMON if kana.common else RARE)
        # A form's count is shared by its homographs, and mostly belongs to the common ones.
        frequency *= (1 if kana.common else 0.02 if len(head.text) == 1 else 0.3) / (1 + order)
        row = {"language": "ja", "kind": "word", "listed": 0, "lemmas": [head.text]}
        row |= {"spelling": kana.text, "forms": [*forms, kana.text], "frequency": frequency}
        if (
            verb
            and kana.text[-1] in _STEM
            and head.text[-1] == kana.text[-1]
            and len(head.text) > 1
        ):
            ending = "" if verb[0] == "Ichidan" else _STEM[kana.text[-1]]
            stem = head.text[:-1] + ending
            text = _OKURIGANA.sub("", stem)
            yield row | {
                "text": text, "forms": [text, stem], "spelling": kana.text[:-1] + ending,
                "nominal": 0.3,
            }  # fmt: skip
        text = _OKURIGANA.sub("", head.text) if "noun (common)" in tags else head.text
        yield row | {"text": text, "nominal": float(nominal), "forms": [text, *forms, kana.text]}


def _add_terms(words: dict[tuple[str, str, bool], dict[str, Any]]) -> None:
    """Mark the bundled terms, adding those that JMdict lacks or spells otherwise."""
    by_form: dict[str, list[dict[str, Any]]] = {}
    wanted = {term.japanese for term in lists.all_terms()}
    for row in words.values():
        for form in wanted.intersection(row["forms"]):
            by_form.setdefault(form, []).append(row)
    readings = romaji.key(pa.array([term.reading for term in lists.all_terms()])).to_pylist()
    for term, reading in zip(lists.all_terms(), readings, strict=True):
        rows = [row for row in by_form.get(term.japanese, []) if reading in ("", row["spelling"])]
        new = {"language": "ja", "kind": "word", "lemmas": [term.japanese], "frequency": COMMON}
        new |= {"spelling": reading, "forms": [term.japanese], "affinity": 2.0}
        frequency = max(row["frequency"] for row in by_form.get(term.japanese, [new]))
        if len(term.japanese) == 1:  # its other readings are other words
            rows = sorted(rows, key=lambda row: row["frequency"] * row["nominal"])[-1:]
        for row in rows or [new]:
            key = row.get("text", ""), row["spelling"], False
            if key in words and not words[key]["listed"]:
                del words[key]
        for row in sorted(rows, key=lambda row: row["frequency"]) or [new]:
            words[term.japanese, row["spelling"], term.suffix] = row | {
                "frequency": frequency if reading else row["frequency"],
                "suffix": term.suffix,
                "text": term.japanese,
                "english": term.english[0],
                "gloss": "; ".join(term.english),
                "nominal": 1.0,
                "listed": 1 + term.core,
            }
