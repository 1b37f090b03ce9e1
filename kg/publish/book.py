"""What every format is written from: a schema's facts, in one language."""

import re
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence

from kg.base.names import fold
from kg.describe import sentences
from kg.describe.facts import ColumnFacts, Name, TableFacts
from kg.describe.wording import Wording
from kg.publish.labels import LABELS
from kg.schemas.keys.stored import ForeignKey

MOST_NEIGHBOURS = 12  # on each side of a diagram
LONGEST_SLUG = 50
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # no file may have these names on Windows


class Book:
    def __init__(self, schema: str, tables: Sequence[TableFacts], language: str) -> None:
        self.schema = schema
        self.by_name = _merged(tables)
        self.tables = [self.by_name[name] for name in sorted(sorted(self.by_name), key=fold)]
        self.slugs = slugs(self.by_name)
        self.language = language
        self.say = Wording(language)
        self.labels = {key: both[language == "japanese"] for key, both in LABELS.items()}

    def sentence(self, own: TableFacts, column: ColumnFacts | None = None) -> str:
        if column is None:
            return sentences.of_table(own, self.say).text
        return sentences.of_column(own.table, column, self.say).text

    def meaning(self, name: Name) -> str:
        meaning = name.meanings[self.language]
        return meaning.text + self.say("guess") * bool(meaning.text and meaning.is_guess)

    def trust(self, name: Name) -> str:
        """Who stands behind the meaning, or else kg's confidence in it."""
        meaning = name.meanings[self.language]
        if meaning.is_verified:
            return self.labels["verified"]
        if meaning.confidence == 1 and name.basis in ("edit", "comment"):
            return self.labels[name.basis]
        return f"{meaning.confidence:.2f}"

    def basis(self, key: ForeignKey) -> str:
        return self.labels[key.basis].format(key.score)

    def summary(self) -> str:
        meanings = [c.name.meanings[self.language] for own in self.tables for c in own.columns]
        return self.labels["summary"].format(
            len(self.tables),
            len(meanings),
            sum(meaning.is_verified for meaning in meanings),
            sum(meaning.is_guess for meaning in meanings),
        )


def _merged(tables: Sequence[TableFacts]) -> dict[str, TableFacts]:
    """A schema may repeat a table's or a column's name, which no format allows."""
    found: dict[str, TableFacts] = {}
    for own in tables:
        first = found.setdefault(own.table.name, own)
        columns: dict[str, ColumnFacts] = {}
        for each in (*first.columns, *own.columns):
            columns.setdefault(each.column.name, each)
        found[own.table.name] = first._replace(columns=list(columns.values()))
    return found


def slugs(names: Iterable[str]) -> dict[str, str]:
    """For each name, a word that is safe as a file's name and differs in more than letter case."""
    plain = {name: re.sub(r"\W+", "_", fold(name))[:LONGEST_SLUG].strip("_") for name in names}
    uses = Counter(plain.values())
    return {
        name: slug
        if slug and uses[slug] == 1 and not _DEVICES.fullmatch(slug)
        else f"{slug or 'x'}_{zlib.crc32(name.encode()):08x}"
        for name, slug in plain.items()
    }


def nearest(keys: Sequence[ForeignKey]) -> list[ForeignKey]:
    """Those that a diagram has room for: the declared ones first, then the likeliest."""
    return sorted(keys, key=lambda key: (key.basis != "declared", -key.score))[:MOST_NEIGHBOURS]
