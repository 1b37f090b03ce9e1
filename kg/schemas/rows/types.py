"""The SQL type that a column's values show."""

from kg.schemas.rows.profile import Profile

_BY_BASE = {
    "integer": "BIGINT",
    "decimal": "NUMERIC",
    "date": "DATE",
    "time": "TIME",
    "timestamp": "TIMESTAMP",
    "text": "TEXT",
    "binary": "BLOB",
}
_BY_KIND = {"flag": "BOOLEAN", "money": "MONEY"} | {
    k: k.upper() for k in ("date", "time", "timestamp")
}
_TELLING = ("email", "country", "year", "percent", "phone", "url", "postcode", "currency", "code")


def inferred(profile: Profile) -> str:
    """For a column that nothing declares."""
    if profile.kind == "empty":
        return ""
    if profile.kind == "flag" and profile.base == "text":
        return "BOOLEAN"
    if profile.base == "integer" and profile.lengths:
        return (
            "INTEGER"
            if profile.lengths[-1] < 10
            else "BIGINT"
            if profile.lengths[-1] < 19
            else "NUMERIC"
        )
    return _BY_BASE[profile.base]


def as_evidence(declared: str, kind: str | None) -> str:
    """The type for the decoder: yes and no make a flag even in a VARCHAR(3)."""
    if kind in _BY_KIND:
        return _BY_KIND[kind]
    return f"{declared} [{kind}]" if kind in (*_TELLING, "identifier") else declared
