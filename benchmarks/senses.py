"""The share of ambiguous schema words that get an accepted sense, and what each part adds.

python -m benchmarks.senses DATA
"""

from collections.abc import Sequence
from contextlib import ExitStack
from unittest.mock import patch

from benchmarks.measure import read, shared_folder
from kg.base.names import Name, fold
from kg.lexicon import usages
from kg.lexicon.lexicon import Installed
from kg.options import SenseOptions
from kg.schemas.decoding.given import Given
from kg.schemas.senses import by_decoding
from kg.schemas.senses.analysis import answers
from kg.senses import adaptive

SCHEMAS = ["chinook", "pagila", "adventureworks", "attendance_mosp", "mimic"]  # two were studied
Item = dict[str, str]
Change = tuple[object, str, object]

NO_DENSITY: list[Change] = [(adaptive, "STRENGTH", 0), (by_decoding, "SURE_ELSEWHERE", 0)]
VARIANTS: dict[str, list[Change]] = {
    "adaptive": [],
    "without the density": NO_DENSITY,
    "without the words' own usages": [(usages, "of", lambda word: [])],
    "without either": [*NO_DENSITY, (usages, "of", lambda word: [])],
}
WITH_PINS: dict[str, list[Change]] = {
    "every other item, the rest being pinned": [],
    "the same, if pins do not spread": [(by_decoding, "PINNED_ELSEWHERE", 0)],
}


def names_of(columns: Sequence[Item]) -> list[Name]:
    tables = {table: at for at, table in enumerate(dict.fromkeys(c["table"] for c in columns))}
    return [Name("", table, at) for table, at in tables.items()] + [
        Name("", each["column"], tables[each["table"]], each.get("type", "")) for each in columns
    ]


def right(names: Sequence[Name], items: Sequence[Item], pinned: Sequence[Item]) -> int:
    pins = [
        Given(fold(each["token"]), "", synset=each["synsets"].split()[0], is_pin=True)._replace(
            table=each["table"], column=each["column"]
        )
        for each in pinned
    ]
    analysis = by_decoding.analyse(names, Installed(), pins, SenseOptions())
    places = [
        (names[name.table].text, name.text, token.word)
        for name, tokens in zip(names, analysis.tokens, strict=True)
        for token in tokens
    ]
    options = answers(analysis, by_reading=True).option
    chosen = {place: option.synset for place, option in zip(places, options, strict=True)}
    return sum(
        chosen.get((each["table"], each["column"], fold(each["token"]))) in each["synsets"].split()
        for each in items
    )


def main() -> None:
    folder = shared_folder() / "data/schema/senses"
    sets = [
        (names_of(read(folder / f"{name}.schema.csv")), read(folder / f"{name}.csv"))
        for name in SCHEMAS
    ]
    print(f"| | {' | '.join(SCHEMAS)} | all |\n|---|" + "--:|" * (len(SCHEMAS) + 1))
    for title, changes in (VARIANTS | WITH_PINS).items():
        counts = []
        with ExitStack() as stack:
            for change in changes:
                stack.enter_context(patch.object(*change))
            for names, items in sets:
                asked, pinned = (items[::2], items[1::2]) if title in WITH_PINS else (items, [])
                counts.append((right(names, asked, pinned), len(asked)))
        counts.append((sum(good for good, _ in counts), sum(size for _, size in counts)))
        print(f"| {title} | {' | '.join(f'{a / b:.1%}' for a, b in counts)} |", flush=True)


if __name__ == "__main__":
    main()
