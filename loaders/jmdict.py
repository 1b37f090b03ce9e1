"""JMdict, the EDRDG's Japanese-English dictionary, from the database in jamdict-data."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from typing import NamedTuple

from kg.downloads import pins, store


class Form(NamedTuple):
    text: str
    common: bool
    irregular: bool
    only_for: list[str]  # of a reading: the kanji forms that it is limited to


class Meaning(NamedTuple):
    glosses: list[str]
    tags: list[str]  # parts of speech, usage notes and fields, spelt out


class Entry(NamedTuple):
    kanji: list[Form]
    kana: list[Form]
    meanings: list[Meaning]


def read_jmdict() -> Iterator[Entry]:
    path = store.folder(pins.JMDICT) / "jamdict.db"
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as database:

        def grouped(*queries: str) -> dict[int, list[str]]:
            groups = defaultdict(list)
            for query in queries:
                for key, text in database.execute(query):
                    groups[key].append(text)
            return groups

        def forms(table: str, prefix: str, limits: dict[int, list[str]]) -> dict[int, list[Form]]:
            common = grouped(f"SELECT kid, text FROM {prefix}P")
            odd = grouped(f"SELECT kid, text FROM {prefix}I WHERE text NOT GLOB '[ag]*'")
            found = defaultdict(list)
            for key, entry, text in database.execute(f"SELECT ID, idseq, text FROM {table}"):
                found[entry].append(Form(text, key in common, key in odd, limits.get(key, [])))
            return found

        kanji = forms("Kanji", "KJ", {})
        kana = forms("Kana", "KN", grouped("SELECT kid, text FROM KNR"))
        glosses = grouped("SELECT sid, text FROM SenseGloss")
        tags = grouped(*(f"SELECT sid, text FROM {table}" for table in ("pos", "misc", "field")))
        meanings = defaultdict(list)
        for key, entry in database.execute("SELECT ID, idseq FROM Sense"):
            meanings[entry].append(Meaning(glosses[key], tags[key]))
    for entry, each in meanings.items():
        yield Entry(kanji[entry], kana[entry], each)
