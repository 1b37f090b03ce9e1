"""A dictionary as COMMENT ON statements, in the SQL of PostgreSQL, Oracle, Db2 and Snowflake."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from kg.base.escaping import printable
from kg.schemas.sql import identifier, table_name

LEFT_OUT = 0.3  # the confidence under which a definition is not written
MARKED = 0.8  # and that under which the reading of a name is a guess
POOR_TRANSLATION = 0.5  # even a right translation often differs from its author's words
MARKS = {"english": " (guess)", "japanese": "（推定）"}


def statements(definitions: Iterable[Mapping[str, Any]], language: str) -> Iterator[str]:
    """A name that has a comment is skipped, since COMMENT ON would overwrite it."""
    for row in definitions:
        languages = ("japanese", "english") if language == "both" else (language,)
        texts = {row[each]: _marked(row, each) for each in languages}
        text = " / ".join(filter(None, texts.values()))
        if not text or (row["description"] and not is_guess(row["description"])):
            continue
        path = [table_name(row["namespace"], row["table"], row["table_bare"], row["sql_namespace"])]
        if row["column_position"]:
            path.append(identifier(row["column"], row["column_bare"]))
        kind = "COLUMN" if row["column_position"] else "TABLE"
        # Some dialects read a backslash as an escape, which could end the string early.
        literal = printable(text).replace("\\", "＼").replace("'", "''")
        yield f"COMMENT ON {kind} {'.'.join(path)} IS '{literal}';"


def is_guess(comment: str) -> bool:
    """Whether kg wrote it and marked it, so that it must not come back as the schema's word."""
    return any(half.endswith(tuple(MARKS.values())) for half in comment.split(" / "))


def _marked(row: Mapping[str, Any], language: str) -> str:
    text, confidence = row[language], row[f"{language}_confidence"]
    if not text or confidence < LEFT_OUT:
        return ""
    is_doubtful = row["confidence"] < MARKED or confidence < POOR_TRANSLATION or row["unknown"]
    return str(text + MARKS[language] if is_doubtful and confidence < 1 else text)
