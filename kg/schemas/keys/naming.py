"""How strongly the name of a column points at a table's key."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kg.base.names import fold, split
from kg.loaders.definitions import own_name
from kg.schemas.tables import Column, Table

KEY_WORDS = frozenset("id key code cd no nr num nbr number sk pk fk ref uuid guid".split())  # noqa: SIM905
KEY_ENDING = re.compile(r"(.{3,}?)(?:id|key|code|no|num|ref)|(.+?)(?:コード|番号)")
TABLE_WORDS = frozenset("t tb tbl table m mst master dim fact lkp lookup list info".split())  # noqa: SIM905
TABLE_ENDING = re.compile(r"(?<=...)(?:master|table)$|(?<=.)(?:マスター?|テーブル)$")
COMMON_NAMES = frozenset(["name", "type", "description", "title", "date", "value", "version"])
# A column that points at a row of its own table: of any table, and of a table of people.
ABOVE, SUPERIOR = ("parent", "predecessor"), ("manager", "report", "supervisor", "boss")

# The chance that a column refers to a key, from their names alone. Set by hand.
NAMES_TABLE = 0.9  # customer_id → customers.id
SAME_NAME = 0.7  # debtorno → clients.debtorno
WITH_ROLE = 0.75  # ship_address_id → address.id
BARE_TABLE = 0.6  # customer → customers.id
SHORTENED = 0.6  # addr_id → address.id
WEAK = 0.35  # needs values to agree


class Wording(NamedTuple):
    """A column's name, less the prefix that the columns of its table share."""

    text: str
    words: tuple[str, ...]  # without those that only say "key"
    is_keyed: bool  # it had such a word

    @property
    def stem(self) -> str:
        return "".join(self.words)


def wordings(table: Table) -> dict[str, Wording]:
    """By the keys of its columns."""
    tokens = [[token.word for token in split(column.name)] for column in table.columns]
    firsts = Counter(words[0] for words in tokens if len(words) > 1)
    prefix, count = firsts.most_common(1)[0] if firsts else ("", 0)
    is_prefix = len(prefix) <= 4 and count == len(tokens) > 2
    return {
        column.key: _wording(words[1:] if is_prefix else words)
        for column, words in zip(table.columns, tokens, strict=True)
    }


def table_words(table: Table) -> tuple[str, ...]:
    name = own_name(table.namespace, table.name)
    words = [token.word for token in split(name) if not token.word.isdigit()]
    words = [word for word in words if word not in TABLE_WORDS] or words
    return tuple(_singular(TABLE_ENDING.sub("", word)) for word in words)


class Target(NamedTuple):
    """A column that others could refer to."""

    table: Table
    column: Column
    wording: Wording
    table_words: tuple[str, ...]
    is_main: bool  # the table's own key, rather than a further unique column

    @property
    def table_stem(self) -> str:
        return "".join(self.table_words)

    @property
    def ownership(self) -> int:
        """How plainly the key is this table's own: 2 for customers.customer_id and customers.id."""
        stem, table = self.wording.stem, self.table_stem
        if stem in ("", table) or self.wording.text == table:
            return 2
        return int(_has_part(self.table_words, stem) or is_short_for(stem, self.table_words))

    def labels(self) -> set[str]:
        """What a name must hold, or start with, to be worth comparing with this key."""
        return {self.wording.stem, self.table_stem, *self.table_words[-1:]} - {""}


def parts(wording: Wording) -> Iterator[str]:
    """The starts and the ends of a name."""
    stem = wording.stem
    yield from (stem[at:] for at in range(len(stem)))
    yield from (stem[:at] for at in range(1, len(stem)))


def likeness(own: Wording, target: Target) -> tuple[float, str]:
    """A chance, and its reason."""
    key, table = target.wording, target.table_stem
    if not own.stem:
        return 0, ""
    if own.text == key.text:
        if target.ownership == 2:
            return NAMES_TABLE, "the same name"
        if own.is_keyed or target.ownership:
            return SAME_NAME, "the same name"
        is_particular = target.column.primary_key and own.stem not in COMMON_NAMES
        return (BARE_TABLE if is_particular else WEAK), "the same name"
    if not target.is_main:
        return (WEAK, "a like name") if own.stem == key.stem and own.is_keyed else (0, "")
    if own.stem == table:
        return (NAMES_TABLE if own.is_keyed else BARE_TABLE), "named after the table"
    if own.stem == key.stem:
        return (SAME_NAME if own.is_keyed and target.ownership else WEAK), "a like name"
    names = [name for name in (table, key.stem if target.ownership else "") if len(name) > 2]
    for name in names:
        if _ends_with(own.words, name):
            # Of two names that fit, the longer says more: sales_order_id is no order_id.
            chance = WITH_ROLE if own.is_keyed else WEAK
            return chance + min(len(name), 30) / 1000, "the table's name, after a role"
    if own.is_keyed:
        if any(own.stem.startswith(name) for name in names) and key.text in own.text:
            return SHORTENED, "the key's name, before a role"
        for at in range(len(own.words)):
            short = "".join(own.words[at:])
            if is_short_for(short, target.table_words) or (
                target.ownership and is_short_for(short, key.words)
            ):
                return SHORTENED - at / 100, "short for the table's name"
        if _has_part(target.table_words, own.stem):
            return WEAK, "a part of the table's name"
    return 0, ""


def is_short_for(short: str, words: Sequence[str]) -> bool:
    """Whether it is the start of each word in turn, or one word without its vowels."""
    if len(short) < 3 or not words:
        return False
    if len(words) == 1:
        [word] = words
        consonants = word[:1] + re.sub("[aeiou]", "", word[1:])
        return (word.startswith(short) and 5 * len(short) >= 2 * len(word)) or consonants == short
    return _starts_each(short, words)


def _starts_each(short: str, words: Sequence[str]) -> bool:
    if not short or not words:
        return not short and not words
    return len(words) < 6 and any(
        _starts_each(short[length:], words[1:])
        for length in range(1, len(short) + 1)
        if words[0].startswith(short[:length])
    )


def _wording(tokens: list[str]) -> Wording:
    words = [token for token in tokens if token not in KEY_WORDS]
    is_keyed = len(words) < len(tokens)
    if words and not is_keyed and (joined := KEY_ENDING.fullmatch(words[-1])):
        words[-1], is_keyed = joined[1] or joined[2], True
    while len(words) > 1 and words[-1].isdigit():  # address_id_2
        words.pop()
    return Wording(fold("".join(tokens)), tuple(map(_singular, words)), is_keyed)


def _singular(word: str) -> str:
    for plural, singular in (
        ("ies$", "y"),
        ("(?<=ss|ch|sh|us)es$|(?<=x)es$", ""),
        ("(?<=..[^su])s$", ""),
    ):
        if re.search(plural, word):
            return re.sub(plural, singular, word)
    return word


def _ends_with(words: Sequence[str], name: str) -> bool:
    """At the start of a word; a long name may also end a word that was written solid."""
    if len(name) > 4:
        return "".join(words).endswith(name)
    return any("".join(words[at:]) == name for at in range(len(words)))


def _has_part(words: Sequence[str], stem: str) -> bool:
    whole = "".join(words)
    return stem in words or (len(stem) > 3 and (whole.startswith(stem) or whole.endswith(stem)))
