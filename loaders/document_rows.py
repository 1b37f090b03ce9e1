"""Files with a document in each row: tables, JSON Lines, and a JSON array."""

import json
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from kg.errors import InputError
from kg.loaders.files import decode, excerpt, line_error
from kg.loaders.tabular import Headings, read_grids

FIELDS = Headings(
    {
        "text": (
            *("text", "body", "content", "contents", "abstract", "sentence", "description"),
            *("本文", "テキスト", "内容"),
        ),
        "id": ("id", "doc id", "document id", "pmid", "issue key", "文書ID"),
        "title": ("title", "headline", "subject", "summary", "タイトル", "題名", "件名"),
    }
)


class Row(NamedTuple):
    line: int
    id: str
    title: str
    text: str


def table_rows(data: bytes, path: Path, encoding: str | None) -> Iterator[Row]:
    # One required heading is weak evidence: ",text" split at tabs has it, and so has a line
    # "Abstract" in a long cell. So the best header is taken, where read_table takes the first.
    grids = read_grids(data, path, encoding)
    headers = [
        ((len(found), -start, len(row)), grid, start)
        for grid in grids
        for start, row in enumerate(grid.head)
        if "text" in (found := FIELDS.positions(row))
    ]
    if not headers:
        raise FIELDS.missing(path, grids, ["text"])
    for sheet in dict.fromkeys(grid.sheet for _, grid, _ in headers):
        own = (header for header in headers if header[1].sheet == sheet)
        _, grid, start = max(own, key=lambda header: header[0])
        for row in grid.select(start, FIELDS.header(grid, start)).to_pylist():
            yield Row(**{"id": "", "title": ""} | row)


def json_rows(data: bytes, path: Path, encoding: str | None) -> Iterator[Row]:
    positions = lru_cache(FIELDS.positions)
    has_text, keys = False, ""
    for line, record in _records(decode(data, path, encoding), path):
        if not isinstance(record, dict):
            problem = 'this is not a JSON object; write one on each line, as {"text": "…"}.'
            raise line_error(path, line, problem)
        values = list(record.values())
        fields = {field: values[at] for field, at in positions(tuple(record)).items()}
        has_text = has_text or "text" in fields
        for field, value in fields.items():
            if not isinstance(value, str | float | None):  # a float is NaN, a data frame's null
                raise line_error(path, line, f"the {field} is not a string; write it as one.")
        strings = {field: value for field, value in fields.items() if isinstance(value, str)}
        yield Row(line, **{"id": "", "title": "", "text": ""} | strings)
        keys = excerpt(", ".join(record))
    if not has_text:
        raise InputError(f"{path}: no object has the key text (found: {keys}); rename the key.")


def _records(text: str, path: Path) -> Iterator[tuple[int, Any]]:
    """With their lines; in an array, with their numbers."""
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, strict=False)

    def value(line: int, source: str) -> Any:
        try:
            return decoder.decode(source)
        except RecursionError:
            raise line_error(path, line, "the JSON is nested too deeply; flatten it.") from None
        except ValueError:
            return None

    if text.lstrip().startswith("[") and isinstance(array := value(1, text), list):
        yield from enumerate(array, 1)
        return
    for line, source in enumerate(text.split("\n"), 1):
        # Files that were joined end to end keep their byte-order marks.
        if source := source.lstrip("\ufeff").strip():
            yield line, value(line, source)
