"""From a table's rows to the profile of each column."""

import logging
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kg.base.arrays import Floats
from kg.loaders.definitions import ColumnDefinition
from kg.loaders.rows.records import Rows
from kg.schemas.rows import formats, privacy
from kg.schemas.rows.hashing import hashed
from kg.schemas.rows.hints import column_hints, hints
from kg.schemas.rows.kinds import MOST_CODES, Seen, kind_of
from kg.schemas.rows.notation import (
    DAY_FIRST,
    DECIMAL_COMMA,
    DECIMAL_POINT,
    MONTH_FIRST,
    MOST,
    TEXT,
    Notation,
    notations,
)
from kg.schemas.rows.profile import Profile
from kg.schemas.rows.sketch import Signer
from kg.schemas.rows.tally import MISSING, MISSING_FIGURES, PROBE, Counted, Tally

log = logging.getLogger(__name__)

MOST_SHOWN = 200  # the longest code list that a user may ask for
THREADED_ROWS = 10_000  # for a smaller batch, threads cost more than they save
DOUBTS = {
    "date": "%s.%s has no range, as the day or the month may be first; write dates as 2024-12-31.",
    "number": "%s.%s has no range, as 1.234 may be thousands or decimals; write numbers as 1234.5.",
}


def profile_table(
    rows: Rows, signer: Signer, is_shown: Callable[[str], bool]
) -> dict[str, Profile]:
    """By the columns' names; nothing if there are no rows. `is_shown` is the user's word."""
    tallies = [Tally(len(rows.columns)) for _ in rows.columns]
    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        for batch in rows.batches:
            spread = pool.map if len(batch[0]) > THREADED_ROWS else map
            list(spread(Tally.add, tallies, batch))
    if not tallies or not tallies[0].rows:
        return {}
    declared = {column.name: column for column in rows.table.columns}
    columns = [_Column(declared[n], tally) for n, tally in zip(rows.columns, tallies, strict=True)]
    certain = {column.certain_style() for column in columns}
    for column in columns:
        column.settle(certain, rows)
    about_people = "people" in hints(rows.table.name) or any(c.is_private for c in columns)
    return {
        name: column.profile(signer, about_people, is_shown(name))._replace(sampled=rows.sampled)
        for name, column in zip(rows.columns, columns, strict=True)
    }


class _Column:
    """A column's values, while they are in memory."""

    def __init__(self, definition: ColumnDefinition, tally: Tally) -> None:
        self._definition, self._tally = definition, tally
        self._counted, self._nulls = tally.counted(), tally.nulls
        self._drop(MISSING)
        figures = self._counted.where(~self._counted.among(MISSING_FIGURES)).values
        self.choices = notations(_probe(figures))
        if len(self.choices) > 1:  # one value in thousands may settle it
            everything = pa.concat_arrays([figures, pa.array(tally.extremes, pa.string())])
            misfits = [choice.spell(everything).null_count for choice in self.choices]
            self.choices = [
                c for c, n in zip(self.choices, misfits, strict=True) if n == min(misfits)
            ]
        if (
            self.choices[0].sort == "number"
            and pc.any(pc.match_substring_regex(figures, r"^0\d+$")).as_py()
        ):
            self.choices = [TEXT]
        self.is_private = False

    def certain_style(self) -> str:
        """How the column writes dates or decimals, if its values leave no doubt."""
        if len(self.choices) > 1 or self.choices[0].sort not in ("number", "date"):
            return ""
        has_point = pc.any(pc.match_substring_regex(self._counted.values, r"\.\d")).as_py()
        return self.choices[0].style or (DECIMAL_POINT if has_point else "")

    def settle(self, certain: set[str], rows: Rows) -> None:
        """Choose the notation, given the styles of the other columns, and find the kind."""
        self._notation, self._is_doubtful = _chosen(self.choices, certain, rows.semicolons)
        if self._is_doubtful:
            log.warning(DOUBTS[self._notation.sort], rows.table.name, self._definition.name)
        spelled = self._notation.spell(self._counted.values)
        if self._notation != TEXT:
            fits = np.asarray(spelled.is_valid())
            given = ~self._counted.among(MISSING_FIGURES)
            if self._rows(self._counted.where(fits)) < MOST * self._rows(
                self._counted.where(given)
            ):
                self._notation, spelled = TEXT, TEXT.spell(self._counted.values)
            else:
                self._drop(MISSING_FIGURES)
                spelled = spelled.filter(given)
        self._figures = self._counted._replace(values=spelled).where(np.asarray(spelled.is_valid()))
        self._extremes = self._notation.spell(pa.array(self._tally.extremes, pa.string()))
        self._is_pure = not spelled.null_count and not self._extremes.null_count
        self._values = _merged(
            self._counted._replace(values=pc.coalesce(spelled, self._counted.values))
        )
        if not len(spelled):
            return
        filled = self._tally.rows - self._nulls
        self._is_unique = bool(self._values.counts.max() == 1)
        distinct = filled if self._is_unique else min(filled - 1, round(self._values.weights.sum()))
        self._seen = Seen(
            self._values.values[:PROBE].to_pylist(),
            self._sort(),
            self._notation.unit,
            filled,
            distinct,
            int(self._values.counts.min()),
            column_hints(rows.table.name, self._definition.name, self._definition.description),
            self._definition.type,
        )
        self._kind = kind_of(self._seen)
        self.is_private = privacy.is_private(self._seen, self._kind)

    def profile(self, signer: Signer, about_people: bool, is_shown: bool) -> Profile:
        rows, values = self._tally.rows, self._values
        if not len(values.values):
            return Profile("empty", "text", rows, rows, 0, False, False, False)
        seen, kind = self._seen, self._kind
        base = "binary" if kind == "binary" else seen.sort if self._is_pure else "text"
        is_private = self.is_private and not is_shown
        profile = Profile(
            kind, base, rows, self._nulls, seen.distinct, self._is_unique, False, is_private
        )
        if kind == "binary" or (kind == "secret" and not is_shown):
            return profile

        if is_shown:
            is_listed = seen.distinct <= (MOST_SHOWN if seen.sort == "text" else MOST_CODES)
        else:
            is_listed = not is_private and privacy.may_list(seen, kind, about_people)
        if is_listed:
            codes = zip(values.values.to_pylist(), map(int, values.counts), strict=True)
            profile = profile._replace(codes=tuple(sorted(codes, key=lambda c: (-c[1], c[0]))))
        if seen.sort != "text" and not is_private and not self._is_doubtful:
            profile = self._with_range(
                profile, coarse=about_people and not is_shown and not is_listed
            )
        lengths = pc.utf8_length(values.values).to_numpy()
        [median] = _quantiles(lengths, values.counts * values.weights, [0.5])
        compared = pc.unique(pc.utf8_lower(values.values.filter(values.in_sample)))
        is_plain = self._notation.style in ("", "%Y-%m-%d")
        return profile._replace(
            formats=formats.formats(seen.sample, values.counts[:PROBE].tolist(), shown=is_listed),
            characters=formats.characters(seen.sample),
            lengths=(int(lengths.min()), int(median), int(lengths.max())),
            notation="" if is_plain else self._notation.style,
            sketch=signer.sketch(compared, self._tally.rate),
        )

    def _with_range(self, profile: Profile, *, coarse: bool) -> Profile:
        """In a table of people, the least and the greatest are someone's, so they are rounded."""
        texts = pa.concat_arrays([self._figures.values, self._extremes.drop_null()])
        weights = np.zeros(len(texts))
        weights[: len(self._figures.values)] = self._figures.counts * self._figures.weights
        numbers = _as_numbers(texts, self._notation.sort)
        deciles = _quantiles(numbers, weights, np.linspace(0, 1, 11))
        deciles[0], deciles[-1] = numbers.min(), numbers.max()
        if not np.isfinite(deciles).all():
            return profile
        is_counter = profile.kind == "identifier" and deciles[0] in (0, 1)
        if self._notation.sort != "number":
            ends = [end.as_py() for end in pc.min_max(texts).values()]
            if coarse and self._notation.sort == "date":
                ends, deciles = [end[:4] for end in ends], np.floor(deciles)
            spread = [round(float(each), 2) for each in deciles]
        elif coarse and profile.kind != "year" and not is_counter:
            bounds = privacy.rounded(deciles[0], 2, -1), privacy.rounded(deciles[-1], 2, 1)
            ends = [np.format_float_positional(bound, trim="-") for bound in bounds]
            spread = [privacy.rounded(each, 2) for each in deciles]
        else:
            ends = [texts[int(at)].as_py() for at in (numbers.argmin(), numbers.argmax())]
            spread = [privacy.rounded(each, 4) for each in deciles]
        return profile._replace(minimum=ends[0], maximum=ends[1], deciles=tuple(spread))

    def _sort(self) -> str:
        if self._notation.sort not in ("number", "date"):
            return self._notation.sort
        texts = pa.concat_arrays([self._figures.values, self._extremes])
        if self._notation.sort == "date":
            return "timestamp" if pc.any(pc.match_substring(texts, " ")).as_py() else "date"
        return "decimal" if pc.any(pc.match_substring(texts, ".")).as_py() else "integer"

    def _drop(self, marks: list[str]) -> None:
        is_missing = self._counted.among(marks)
        self._nulls += int(self._counted.counts[is_missing].sum())
        self._counted = self._counted.where(~is_missing)

    @staticmethod
    def _rows(counted: Counted) -> float:
        return float(counted.counts @ counted.weights)


def _probe(values: pa.Array) -> list[str]:
    """A fair sample, and some of the rare values with marks, such as 1,000 among small numbers."""
    marked = values.filter(pc.match_substring_regex(values, r"^[^a-z]*\d[, '’]\d[^a-z]*$|^[$€£¥(]"))
    return list(
        values[:PROBE].to_pylist() + (marked[:10].to_pylist() if len(values) > PROBE else [])
    )


def _chosen(
    choices: Sequence[Notation], certain: set[str], semicolons: bool
) -> tuple[Notation, bool]:
    """One of the notations that fit, and whether the choice is a guess."""
    if len(choices) == 1:
        return choices[0], False
    if choices[0].sort == "date":
        orders = [order for order in (DAY_FIRST, MONTH_FIRST) if not certain.isdisjoint(order)]
        agreeing = [choice for choice in choices if len(orders) == 1 and choice.style in orders[0]]
        return (agreeing[0], False) if agreeing else (choices[0], True)
    with_comma = next((c for c in choices if c.style == DECIMAL_COMMA), choices[0])
    if DECIMAL_COMMA in certain:
        return with_comma, False
    is_doubtful = semicolons and DECIMAL_POINT not in certain
    return (with_comma if is_doubtful and choices[0].style else choices[0]), is_doubtful


def _merged(counted: Counted) -> Counted:
    """With one entry for values that are now spelled alike, in an order that is theirs alone."""
    coded = counted.values.dictionary_encode()
    order = np.argsort(hashed(coded.dictionary, seed=2), kind="stable")
    _, first = np.unique(coded.indices.to_numpy(), return_index=True)
    counts = np.bincount(coded.indices.to_numpy(), counted.counts, len(order))
    kept = first[order]
    return Counted(
        coded.dictionary.take(order), counts[order], counted.in_sample[kept], counted.weights[kept]
    )


def _as_numbers(texts: pa.Array, sort: str) -> Floats:
    """A date as a year with a fraction, and a time as hours."""

    def part(start: int, stop: int) -> Floats:
        return np.asarray(pc.utf8_slice_codeunits(texts, start, stop).cast(pa.float64()))

    if sort == "number":
        return np.asarray(texts.cast(pa.float64()))
    if sort == "time":
        return part(0, 2) + part(3, 5) / 60
    return part(0, 4) + (part(5, 7) - 1) / 12 + (part(8, 10) - 1) / 372


def _quantiles(numbers: Floats, weights: Floats, shares: Sequence[float] | Floats) -> Floats:
    return np.asarray(np.quantile(numbers, shares, weights=weights, method="inverted_cdf"), float)
